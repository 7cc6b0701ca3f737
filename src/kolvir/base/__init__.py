"""Errors and English wording, which every other package uses."""
