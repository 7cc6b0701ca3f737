"""The characters: adding them, their sheets, and who knows of them."""
