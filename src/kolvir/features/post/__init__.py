"""Play by post: turns, deadlines and sealed orders."""
