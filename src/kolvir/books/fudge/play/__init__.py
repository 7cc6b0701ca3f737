"""FUDGE at the table: what is stored, and the commands that change it."""
