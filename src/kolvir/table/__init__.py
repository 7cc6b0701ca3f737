"""A running campaign: submit, amend, approve, undo and view."""
