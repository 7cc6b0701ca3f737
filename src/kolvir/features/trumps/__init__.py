"""Trumps: each character's deck, and the calls that are made with it."""
