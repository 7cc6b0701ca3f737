"""What surrounds the numbers: a letter's greetings, and pages of biography."""

import re
from collections.abc import Sequence

from kolvir.books.diceless.typed.figures import has_digit
from kolvir.books.diceless.typed.markup import Line
from kolvir.books.diceless.typed.tally import Tally

_COURTESY = re.compile(
    r"(?:from|to|cc|date|sent|subject|re|rule ?book|system) *:.*|on .{5,100} wrote:|sent from my .*"
    r"|(?:hi|hello|hey|dear)\b[^\d]{0,30}|see you\b.{0,30}"
    r"|(?:thanks|thank you|cheers|regards|best|best wishes|yours|love)(?:[,!.] ?[^\d]{0,20})?"
    r"|(?:amber )?(?:diceless )?(?:rpg |drpg )?(?:character(?: sheet)?)?",
    re.IGNORECASE,
)
_POINTS = re.compile(r"\d ?(?:points?|pts?)\b|[(\[][-+]?\d{1,3}[)\]]", re.IGNORECASE)
_GAME_WORD = re.compile(
    r"\b(?:psyche|strength|endurance|warfare|stuff|pattern|logrus|trump|sorcery|conjuration"
    r"|shape.?shift\w*|power words)\b",
    re.IGNORECASE,
)
_SHORTEST_STORY = 3
_BUYING = re.compile(r"\b(?:bought|buy|bid|sold|sell|spent|spend|rank|ranked)\b", re.IGNORECASE)


def is_courtesy(text: str) -> bool:
    """A mail's header, a greeting or a title that names nobody."""
    return bool(_COURTESY.fullmatch(text))


def is_sentence(text: str) -> bool:
    words = len(text.split())
    return words > 9 or (words > 3 and text.rstrip("\"”’')").endswith((".", "!", "?")))


def hints_at_points(text: str) -> bool:
    """Whether a line of the story may be saying what something cost."""
    if _POINTS.search(text):
        return True
    return bool(_GAME_WORD.search(text)) and (has_digit(text) or bool(_BUYING.search(text)))


def list_unread(unread: Sequence[Line], tally: Tally) -> None:
    """Each line gets a warning, but pages of story get one between them."""
    stories: list[list[Line]] = []
    for line in unread:
        gap = line.number - stories[-1][-1].number if stories else None
        ends_paragraph = gap == 1 and line.text.endswith((".", "!", "?", '"', "”"))
        if not (is_sentence(line.text) or ends_paragraph) or hints_at_points(line.text):
            _warn(line, tally)
        elif gap in (1, 2):
            stories[-1].append(line)
        else:
            stories.append([line])
    for lines in stories:
        if len(lines) < _SHORTEST_STORY:
            for line in lines:
                _warn(line, tally)
            continue
        span = f"Lines {lines[0].number} to {lines[-1].number}"
        tally.warn(lines[0].number, f"{span} are taken as story, and kept in the notes.")
        for line in lines:
            tally.say(line.number, "Kept in the notes")


def _warn(line: Line, tally: Tally) -> None:
    typed = line.typed.strip()
    shown = typed if len(typed) <= 120 else f"{typed[:100]}…"
    tally.warn(line.number, f"“{shown}” was not understood. It is kept in the notes.")
