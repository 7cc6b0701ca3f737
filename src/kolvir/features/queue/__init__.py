"""The queue of players who need a GM."""
