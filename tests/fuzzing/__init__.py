"""Feeds the readers spoiled copies of sample files. Run `python -m tests.fuzzing SECONDS`."""
