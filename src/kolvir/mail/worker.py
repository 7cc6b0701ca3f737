"""The e-mail channel's loop: it reads the replies and sends the letters, for every seat."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kolvir.base.errors import NoSeat
from kolvir.mail import inbox, incoming, letters, servers
from kolvir.mail.account import Account
from kolvir.mail.correspondent import Correspondent, Send
from kolvir.mail.records import Recipient
from kolvir.store.errors import Deleted, StoreError
from kolvir.table.channels import Shift, Trouble

ROUND = 5
"""Seconds between looks for letters that are due."""
PATIENCE = 600
"""Seconds for which a server may be out of reach before the GM is told."""

_log = logging.getLogger(__name__)

_Job = Callable[[Shift[Account]], None]


def run(shift: Shift[Account]) -> None:
    """Sending and reading each go on while the other's server is failing."""
    pauses: dict[_Job, float] = {
        read_replies: shift.setup.poll,
        send_letters: min(ROUND, shift.setup.poll),
    }
    next_at = dict.fromkeys(pauses, 0.0)
    failing: dict[_Job, tuple[float, Trouble]] = {}
    while not shift.over.is_set():
        for job, pause in pauses.items():
            if (now := time.monotonic()) >= next_at[job]:
                try:
                    job(shift)
                    failing.pop(job, None)
                except Trouble as trouble:
                    failing[job] = (failing.get(job, (now,))[0], trouble)
                    # A provider locks an account that is sent a wrong password again and again.
                    pause = shift.setup.poll * (2 if _is_temporary(trouble) else 10)
                next_at[job] = time.monotonic() + pause
        lasting = [e for at, e in failing.values() if not _is_temporary(e) or now - at > PATIENCE]
        if lasting:
            shift.in_trouble(str(lasting[0]))
        elif not failing:
            shift.is_working()
        shift.over.wait(max(0, min(next_at.values()) - time.monotonic()))


def _is_temporary(trouble: Trouble) -> bool:
    return isinstance(trouble, servers.Unreachable)


def send_letters(shift: Shift[Account], send: Send = servers.send) -> None:
    for key, recipient in shift.records.all(Recipient).items():
        if shift.over.is_set():
            return
        words = f"Kolvir met a fault of its own in a letter to {recipient.address}. It waits."
        with _isolated(shift, recipient, words, f"fault/{key}"):
            if seat := shift.campaigns.seat(recipient.token):
                Correspondent(shift, seat, recipient).send_due(send)
            else:
                words = (
                    f"Letters to {recipient.address} have ended with that seat’s link, and its "
                    "replies no longer count. To go on, give the address again under Seats."
                )
                shift.report(recipient.campaign, words, f"ended/{key}/{recipient.saved}")


def read_replies(shift: Shift[Account]) -> None:
    secrets = {one.secret for one in shift.records.all(Recipient).values()}
    now = shift.campaigns.clock()
    inbox.read_new(shift.setup, shift.records, secrets, now, lambda mail: take(shift, mail))


def take(shift: Shift[Account], content: bytes) -> None:
    mail = incoming.parse(content.partition(b"\r\n\r\n")[0])
    codes = incoming.answered(mail)
    if incoming.is_bounce(mail):
        codes += incoming.codes_in(content.decode("ascii", "replace"))
    by_secret = {one.secret: one for one in shift.records.all(Recipient).values()}
    if code := next((code for code in codes if code.secret in by_secret), None):
        recipient, key = by_secret[code.secret], incoming.key_of(mail, content)
        words = (
            f"A reply to a letter for {recipient.address} could not be read. It is in your mail."
        )
        with _isolated(shift, recipient, words, f"unread/{key}"):
            if seat := shift.campaigns.seat(recipient.token):
                Correspondent(shift, seat, recipient).take(incoming.parse(content), code, key)


@contextmanager
def _isolated(shift: Shift[Account], recipient: Recipient, words: str, key: str) -> Iterator[None]:
    """A fault with one seat or one mail holds up no other. The GM is told `words`."""
    try:
        yield
    except (NoSeat, Deleted):
        pass
    except (Trouble, StoreError):
        raise
    except Exception:
        _log.exception("E-mail met a fault")
        shift.report(recipient.campaign, words, key)


def try_out(account: Account, now: float) -> None:
    """Signs in to both servers, and sends the GM a letter. Raises `Trouble`."""
    with servers.mailbox(account) as box:
        box.folder.set("INBOX", readonly=True)
    code = incoming.Code("test", str(int(now)))
    text = "Kolvir can send letters from this mailbox, and can read their replies.\n"
    mail = letters.as_mail(account.address, account.address, "A test", "it works", text, code, now)
    try:
        servers.send(account, mail, account.address)
    except servers.Undelivered as error:
        words = f"A letter to {account.address} was refused ({error}). Check the address."
        raise Trouble(words) from None
