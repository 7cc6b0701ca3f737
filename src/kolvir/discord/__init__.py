"""Play in Discord, where a seat is its player's direct messages with the host's own bot.

`assembly` lists the bot's parts. `channel` and `claims` work without discord.py, which is an extra.
The name and the fields of each `Value` in this package are stored, so they must not be renamed.
"""
