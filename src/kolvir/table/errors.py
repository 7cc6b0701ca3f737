"""How the table says no."""


class Refused(Exception):
    """Nothing was changed, and the message says why in words fit for the seat that asked."""
