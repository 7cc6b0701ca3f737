"""Advancement: secret wish lists, and points awarded without a number."""
