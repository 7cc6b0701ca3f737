"""The chronicle: each seat’s story, and what really happened."""
