"""Plain words between the GM and the players."""
