"""The command line."""

from kolvir.cli.app import main

__all__ = ["main"]
