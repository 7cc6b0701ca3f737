"""What each move does. The tables are data, and `clash` reads two of them against each other."""
