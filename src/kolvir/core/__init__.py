"""What every rulebook is made of: facts, views, commands, drafts and the Rulebook itself."""
