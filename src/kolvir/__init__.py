"""Kolvir, the referee for role-playing games in Zelazny's Amber."""
