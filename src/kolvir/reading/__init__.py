"""Files as people save them, turned into plain data that knows its line numbers."""
