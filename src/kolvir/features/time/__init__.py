"""Time in Shadow: places, their speeds, and each character’s own clock."""
