"""The web table, with a private seat for each player."""
