"""Loading, recognising and saving characters, for any rulebook."""
