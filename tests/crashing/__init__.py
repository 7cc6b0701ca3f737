"""Kills a server outright at its work, over and over. Run `python -m tests.crashing KILLS`."""
