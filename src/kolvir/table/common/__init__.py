"""The commands and screens that every rulebook gets."""
