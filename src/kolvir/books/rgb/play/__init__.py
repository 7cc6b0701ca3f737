"""The game in play: what the table remembers, and the commands that change it."""
