"""The rules at the table: what is stored, what each seat is shown, and the commands."""
