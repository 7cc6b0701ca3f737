"""Nobles at the table: what is remembered, and the commands that change it."""
