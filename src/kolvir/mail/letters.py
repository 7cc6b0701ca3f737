"""Writing a letter: a seat's news, what it is asked, and what a reply will do."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime

from kolvir.core.events import Event
from kolvir.core.pictures import media_type
from kolvir.features.post.commands import SendOrders, due_by
from kolvir.features.talk.speech import Whisper
from kolvir.mail import choices
from kolvir.mail.incoming import OWN_HEADER, Code
from kolvir.mail.news import News
from kolvir.mail.records import Letter, Progress, Way
from kolvir.mail.reply_text import FIRST_LINE, LAST_LINE
from kolvir.mail.ways import TOO_LATE, place_of, usual_way, ways_for
from kolvir.table.referee import summary_of
from kolvir.table.seat import Seat

MOVES, STOP = "Moves", "Stop the letters"

_POLICY = SMTP.clone(cte_type="7bit")


def greeting(seat: Seat, sender: str, number: int) -> Letter:
    """It may reach a stranger or another player, so it does not even name the character."""
    paragraphs = [
        f"{sender} runs the role-playing game “{seat.title}”, and this address was given for one "
        "of its players.",
        "If you are that player, reply with your character’s name alone. Your letters then begin.",
        "If you are not, do nothing. You will be sent nothing more.",
    ]
    return Letter(number=number, text=_framed(paragraphs))


def write(seat: Seat, news: News, progress: Progress) -> Letter:
    view, ways = seat.view, ways_for(seat)
    asked = [one for one in news.questions if one.verb != SendOrders.verb()]
    prompts = list(asked)
    if progress.wants_moves:
        moves = (one for one in seat.prompts() if not one.asked and not one.command.talk)
        prompts += [one for one in moves if one.verb != SendOrders.verb()]
    lines, options = choices.numbered(list(filter(choices.can_be_written, prompts)), view)
    standing = [event for event in news.events if event.stands]
    # A letter with no news carries on the conversation of the last line that was heard.
    last_heard = [one for one in seat.recent_story if not one.by][:1]
    is_about_moves = bool(prompts or news.returned or any(n.urgent for n in progress.notices))
    usual = usual_way(seat, ways, news.fresh or last_heard, is_about_moves)
    private = [notice.words for notice in progress.notices]
    for one in news.returned:
        note = f"\nThe GM says: {one.note}" if one.note else ""
        private.append(f"This came back to you: {summary_of(one.command, view)}{note}")
    events = [one for one in news.events if not _is_in_a_notice(one, progress)]
    paragraphs = [*private, *_story(events, progress)]
    if turn := news.unanswered:
        due = due_by(turn.deadline) if turn.deadline else ""
        due = "" if any(one.endswith(due) for one in paragraphs[-1:]) else due
        paragraphs.append(f"Turn {turn.number} waits for your orders. {due}".strip())
    paragraphs += [
        f"This waits at your seat on the web, since a letter cannot answer it: {one.label}."
        for one in asked
        if not choices.can_be_written(one)
    ]
    if options:
        paragraphs.append("\n".join(["YOUR MOVE" if asked else "YOUR MOVES", *lines]))
    paragraphs += _instructions(usual, ways, bool(options))
    secrets = [(place_of(one), one.words) for one in standing if one.private and not one.by]
    secrets += [("", one.words) for one in standing if one.private and one.manner == "note"]
    secrets += [("", one.note) for one in news.returned]
    return Letter(
        number=progress.sent + 1,
        text=_framed(paragraphs),
        after=progress.after,
        secrets=tuple(secrets),
        ways=(usual, *(way for way in ways if way != usual)),
        options=tuple(options),
    )


def first_words(event: Event) -> str:
    words = " ".join(event.quoted.split()) or "A picture"
    return words if len(words) <= 60 else f"{words[:60]}…"


def _is_in_a_notice(event: Event, progress: Progress) -> bool:
    """Their own note, whose words the letter gives back already."""
    words = event.words.removeprefix(TOO_LATE)
    is_own_note = event.stands and event.by and event.manner == "note" and not event.picture
    return bool(is_own_note) and any(one.words.endswith(f": {words}") for one in progress.notices)


def _story(events: Sequence[Event], progress: Progress) -> Iterator[str]:
    place, pictures = "", 0
    for event in events:
        if event.retracts:
            known = progress.told.get(event.retracts)
            yield "Taken back, from an earlier letter: " + (f"“{known}”" if known else "one item.")
            continue
        here = f"{event.scene}/{event.context}" if event.scene else ""
        if event.kind == "said" and here != place:
            place = here
            if here or not event.private:
                yield f"({event.context if here else 'To the whole table'})"
        pictures += bool(event.picture)
        picture = f"\n(Picture {pictures} is attached.)" * bool(event.picture)
        yield f"{'Corrected: ' * event.is_corrected}{event.quoted}{picture}".strip()


def _instructions(usual: Way, ways: Sequence[Way], has_options: bool) -> Iterator[str]:
    if has_options:
        yield (
            "IF YOU REPLY\nTo choose, put the number alone on the first line. Under it, give each "
            "detail a line, with its name and a colon as above.\n"
            f"A reply with no number {usual.says}."
        )
    else:
        yield f"IF YOU REPLY\nWhat you write {usual.says}."
    others = [way for way in ways if way != usual and way.verb != Whisper.verb()]
    lines = [f"    {way.keyword}: … {way.says}" for way in others]
    if whisper := next((way for way in ways if way.verb == Whisper.verb()), None):
        lines.append(f"    {whisper.keyword}: … {whisper.says}, and likewise for other names")
    yield "\n".join(["Or begin a line with one of these, and what follows it:", *lines])
    yield (
        f"Reply “{MOVES}” for all else that you can do, or “{STOP}”. Do not forward this letter: "
        "whoever has it can answer as you."
    )


def _framed(paragraphs: Sequence[str]) -> str:
    return "\n\n".join([FIRST_LINE, *paragraphs, LAST_LINE]) + "\n"


def as_mail(
    sender: str,
    to: str,
    title: str,
    about: str,
    text: str,
    code: Code,
    now: float,
    pictures: Sequence[bytes] = (),
) -> EmailMessage:
    mail = EmailMessage(_POLICY)
    name = re.sub(r'[@<>"\\]', " ", title)
    mail["From"] = Address(_one_line(f"{name[:40]} (Kolvir)"), addr_spec=sender)
    mail["To"] = Address(addr_spec=to)
    mail["Subject"] = _one_line(f"{title[:60]}: {about} [{code}]")
    mail["Date"] = format_datetime(datetime.fromtimestamp(now, UTC))
    mail["Message-ID"] = f"<{code}@{sender.partition('@')[2]}>"
    mail["Auto-Submitted"] = "auto-generated"
    mail["X-Auto-Response-Suppress"] = "OOF, AutoReply, RN, NRN"
    mail[OWN_HEADER] = "yes"
    mail.set_content(text, cte="quoted-printable")
    for number, picture in enumerate(pictures, 1):
        kind = media_type(picture).removeprefix("image/")
        file = f"picture-{number}.{kind}"
        mail.add_attachment(picture, "image", kind, filename=file, disposition="inline")
    if pictures:
        # Neither encoding of the parts can hold "=_".
        mail.set_boundary("=_kolvir")
    return mail


def _one_line(text: str) -> str:
    """A header would read `=?…?=` as an encoding of other text, line ends included."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(printable.replace("=?", "= ?").split())
