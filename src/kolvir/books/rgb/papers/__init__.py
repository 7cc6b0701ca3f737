"""A live game on paper."""
