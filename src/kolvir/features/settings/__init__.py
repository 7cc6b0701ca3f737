"""The campaign’s settings, and the open rules that follow from them."""
