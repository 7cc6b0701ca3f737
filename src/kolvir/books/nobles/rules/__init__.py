"""The arithmetic and the tables of the rules, as pure functions and data."""
