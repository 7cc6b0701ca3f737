"""The parts of the game that every rulebook gets, a folder each."""
