"""Secrets, lies, and who believes what."""
