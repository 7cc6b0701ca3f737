"""Finding replies in the GM's own mailbox. Folders are opened read-only, so nothing is marked."""

import imaplib
import logging
import re
from collections.abc import Callable, Collection, Iterator
from datetime import UTC, datetime

from imap_tools.mailbox import BaseMailBox
from imap_tools.query import AND

from kolvir.mail import incoming
from kolvir.mail.account import Account
from kolvir.mail.records import DAY, Place
from kolvir.mail.servers import mailbox
from kolvir.store.channels import ChannelStore

LARGEST = 2_000_000
"""Bytes that are read of one reply. Its words come before its attachments."""

_HEADERS = "SUBJECT IN-REPLY-TO REFERENCES FROM CONTENT-TYPE X-FAILED-RECIPIENTS "
_HEADERS += incoming.OWN_HEADER
# She may have put a reply away, or her provider may have, while Kolvir was off.
_ALSO_READ = {"\\Junk", "\\Archive", "\\All"}
_AT_ONCE = 200

_log = logging.getLogger(__name__)


class _Withheld(imaplib.IMAP4.error):
    """The server will not give out a mail just now."""


def read_new(
    account: Account,
    records: ChannelStore,
    secrets: Collection[str],
    now: float,
    take: Callable[[bytes], None],
) -> None:
    """Gives `take` each new mail that holds one of the secrets. A crash may repeat some."""
    with mailbox(account) as box:
        others = [one.name for one in box.folder.list() if _ALSO_READ.intersection(one.flags)]
        for folder in ("INBOX", *others):
            key = f"{account.user}/{account.imap.host}/{folder}"
            known, status = records.get(Place, key), box.folder.status(folder)
            place = Place(validity=status["UIDVALIDITY"], uid=status["UIDNEXT"] - 1, at=now)
            if known and known.but(at=now) == place and now - known.at < DAY:
                continue
            box.folder.set(folder, readonly=True)
            uids = _new(box, known, place) if secrets else []
            for uid in _replies(box, uids, secrets):
                try:
                    fetched = _fetch(box, [uid], f"BODY.PEEK[]<0.{LARGEST}>")
                except _Withheld:
                    # The others go ahead, and the next look starts from this one.
                    fetched, place = [], place.but(uid=min(place.uid, uid - 1))
                for _, content in fetched:
                    take(content)
            records.put(place, key)


def _new(box: BaseMailBox, known: Place | None, place: Place) -> list[int]:
    if known and known.validity == place.validity:
        least, query = known.uid + 1, f"UID {known.uid + 1}:*"
    else:
        # The numbers mean nothing, so the dates decide. They are whole days in the server's zone.
        since = datetime.fromtimestamp((known or place).at - DAY, UTC).date()
        least, query = 1, str(AND(date_gte=since))
    found = map(int, box.uids(f"UNDRAFT {query}"))
    return sorted(uid for uid in found if least <= uid <= place.uid)


def _replies(box: BaseMailBox, uids: list[int], secrets: Collection[str]) -> Iterator[int]:
    """Judged by a few headers, since providers search them each in their own way."""
    for start in range(0, len(uids), _AT_ONCE):
        some = uids[start : start + _AT_ONCE]
        for uid, content in _fetch(box, some, f"BODY.PEEK[HEADER.FIELDS ({_HEADERS})]"):
            try:
                headers = incoming.parse(content)
                is_ours = any(code.secret in secrets for code in incoming.answered(headers))
                is_bounce = incoming.is_bounce(headers)
            except Exception:  # The parser raises errors of every kind on damaged headers.
                _log.warning("A mail with unreadable headers was passed over")
                continue
            if incoming.OWN_HEADER in headers:
                continue
            if is_ours or (is_bounce and box.uids(f"UID {uid} TEXT kolvir")):
                yield uid


def _fetch(box: BaseMailBox, uids: list[int], part: str) -> list[tuple[int, bytes]]:
    """imap-tools can fetch only all of the headers, or all of a mail."""
    status, items = box.client.uid("FETCH", ",".join(map(str, uids)), f"(UID {part})")
    if status != "OK":
        raise _Withheld
    found = []
    for item, following in zip(items, [*items[1:], b""], strict=True):
        if isinstance(item, tuple):
            # A server may give the number before the content or after it.
            around = item[0] + (following if isinstance(following, bytes) else b"")
            if uid := re.search(rb"UID (\d+)", around):
                found.append((int(uid[1]), item[1]))
    return sorted(found)
