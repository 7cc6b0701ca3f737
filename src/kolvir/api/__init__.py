"""The JSON API: a client of `table/seat.py`, which decides all that a seat may see and do."""
