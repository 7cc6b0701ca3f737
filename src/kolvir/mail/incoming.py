"""What kind of mail has come, and which of Kolvir's letters it answers."""

import hashlib
import re
from email import message_from_bytes, policy
from email.headerregistry import BaseHeader, HeaderRegistry
from email.message import EmailMessage, Message
from email.utils import parseaddr
from typing import Any, NamedTuple

OWN_HEADER = "X-Kolvir-Letter"
CODE = re.compile(r"kolvir-([0-9a-f]{16})-([0-9]{1,9}x[0-9a-f]{4})")

_AUTOMATIC_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Auto-Reply", "List-Id")
_AUTOMATIC_SUBJECT = re.compile(
    r"\s*(auto(matic|mated)?[ -]?(reply|response)|auto|out of (the )?office|abwesen\w+|(not )?read"
    r"|automatische antwort|réponse automatique|respuesta automática|risposta automatica)"
    r"( ?auto ?reply)? ?:",
    re.IGNORECASE,
)
_FORWARDED = re.compile(r"\s*(fwd?|wg|tr|rv)\s*:", re.IGNORECASE)
_LONGEST_HEADER = 2000


class _ShortHeaders(HeaderRegistry):
    """The time that the parser takes grows with the square of a header's length."""

    def __call__(self, name: str, value: Any) -> BaseHeader:
        return super().__call__(name, value[:_LONGEST_HEADER])


POLICY = policy.default.clone(header_factory=_ShortHeaders())


class Code(NamedTuple):
    secret: str
    letter: str

    def __str__(self) -> str:
        return f"kolvir-{self.secret}-{self.letter}"


def parse(content: bytes) -> EmailMessage:
    return message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=POLICY)


def header(message: Message, name: str) -> str:
    """As it came. The parsers of ids and addresses raise errors on some that real programs send."""
    found = (str(value) for key, value in message.raw_items() if key.lower() == name.lower())
    return " ".join(next(found, "").split())


def codes_in(text: str) -> list[Code]:
    return [Code(*found) for found in CODE.findall(text)]


def answered(message: EmailMessage) -> list[Code]:
    """The letters that it names, the likeliest first."""
    earlier = codes_in(header(message, "References"))[::-1]
    return [*codes_in(header(message, "In-Reply-To")), *earlier, *codes_in(_subject(message))]


def is_direct(message: EmailMessage, code: Code) -> bool:
    """False for a forward, and for an answer to some later mail in the letter's thread."""
    if _FORWARDED.match(_subject(message)):
        return False
    if str(code) in header(message, "In-Reply-To"):
        return True
    # Some providers replace a letter's id, which leaves only the subject.
    thread = header(message, "References")
    return thread.count("<") <= 1 and not (str(code) in thread and header(message, "In-Reply-To"))


def sender(message: EmailMessage) -> str:
    return parseaddr(header(message, "From"))[1].casefold()


def is_bounce(message: EmailMessage) -> bool:
    return (
        "delivery-status" in header(message, "Content-Type").lower()
        or sender(message).partition("@")[0] in ("mailer-daemon", "postmaster")
        or "X-Failed-Recipients" in message
    )


def why_bounced(message: EmailMessage) -> str | None:
    """None if it only tells of a delay or a delivery."""
    reports = [part for part in message.walk() if "Action" in part]
    failed = [part for part in reports if header(part, "Action").lower().startswith("failed")]
    if reports and not failed:
        return None
    why = failed and (header(failed[0], "Diagnostic-Code") or header(failed[0], "Status"))
    return (why or "it came back").encode(errors="replace").decode()[:200]


def is_automatic(message: EmailMessage) -> bool:
    return (
        not (header(message, "Auto-Submitted").lower() or "no").startswith("no")
        or header(message, "Precedence").lower() in ("bulk", "junk", "list", "auto_reply")
        or header(message, "Return-Path") == "<>"
        or message.get_content_type() == "multipart/report"
        or any(name in message for name in _AUTOMATIC_HEADERS)
        or bool(_AUTOMATIC_SUBJECT.match(_subject(message)))
    )


def key_of(message: EmailMessage, content: bytes) -> str:
    """The same for a mail that is moved, numbered anew or delivered twice."""
    own = header(message, "Message-ID").encode(errors="replace")
    unnamed = header(message, "Date").encode(errors="replace") + content.partition(b"\r\n\r\n")[2]
    return hashlib.sha256(own or unnamed).hexdigest()[:32]


def _subject(message: EmailMessage) -> str:
    return str(message.get("Subject", ""))
