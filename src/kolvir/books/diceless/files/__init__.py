"""Sheets to and from files."""
