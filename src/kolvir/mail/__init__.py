"""Play by e-mail, through the GM's own mailbox.

`worker` runs a `Correspondent` for each seat. Going out, `news` says what is due and `letters`
writes it. Coming in, `inbox` finds a reply, `reply_text` reads it and `answers` acts on it.
"""
