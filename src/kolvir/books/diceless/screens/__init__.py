"""The hand-made screens."""
