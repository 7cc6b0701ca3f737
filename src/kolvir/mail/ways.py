"""Where a reply's words can go: into a conversation, or to the GM as orders, a try or a note."""

import re
from collections.abc import Iterator, Sequence

from kolvir.base.words import fold, listed
from kolvir.core.events import Event
from kolvir.features.post.commands import SendOrders, running
from kolvir.features.talk.commands import NoteToGm, SayWhatYouTry
from kolvir.features.talk.speech import TABLE, Say, Whisper
from kolvir.mail.records import Way
from kolvir.table.addressees import aloud, in_a_whisper, takes_orders
from kolvir.table.seat import Seat

NOTE = Way(keyword="GM", verb=NoteToGm.verb(), says="goes to the GM alone, as a note")
TRY = Way(keyword="Try", verb=SayWhatYouTry.verb(), says="is what you try, for the GM alone")
TOO_LATE = "Read too late to count: "

_KEYWORDS = {"scene": "Say", "call": "Trump", "talk": "Talk"}
_HEAD = re.compile(r"[*(\[]*([^:：\n]{1,60})[:：]\**\s*")
_SEEMS_PRIVATE = re.compile(
    r"\W*((to|whisper\w*|private\w*|secret\w*|note|aside|talk|trump|try|orders?)\b[^:\n]{0,40}:"
    r"|((to|for) (the )?)?gm\b)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"[(\[]\s*((to|for) (the )?)?gm\b|\b((to|for) (the )?)?gm\s*:", re.IGNORECASE)
SPEECH = (Say.verb(), Whisper.verb())


def ways_for(seat: Seat) -> list[Way]:
    view, ways = seat.view, []
    turn = running(view.facts)
    if turn and takes_orders(view, seat.book):
        says = f"is your sealed orders for turn {turn.number}, which only the GM reads"
        ways.append(Way(keyword="Orders", verb=SendOrders.verb(), says=says))
    ways += _aloud(seat)
    if not turn:
        ways.append(TRY)
    ways.append(NOTE)
    for one in in_a_whisper(view, seat.book):
        says = f"is whispered to {one.name}" + f", in your guise as {one.guise}" * bool(one.guise)
        whisper = Way(keyword=f"To {one.name}", verb=one.verb, says=says, fields={"to": (one.key,)})
        ways.append(whisper.but(place=f"whisper/{one.name}"))
    return ways


def _aloud(seat: Seat) -> Iterator[Way]:
    used = list[str]()
    for one in aloud(seat.view, seat.book):
        scene = one.scene
        word = _KEYWORDS[scene.kind] if scene else "Table" if "Say" in used else "Say"
        used.append(word)
        if scene is None or scene.public:
            says = "is said aloud, and the whole table hears it"
        else:
            says = f"is said in “{scene.title}”, to {listed(scene.others) or 'nobody else'}"
        if scene and scene.me != seat.name:
            says += f", as {scene.me}"
        keyword = f"{word} {used.count(word)}".removesuffix(" 1")
        yield Way(
            keyword=keyword, verb=one.verb, says=says, fields={"scene": one.key}, place=one.key
        )
    says = "is said out of character, to the whole table"
    yield Way(keyword="OOC", verb=Say.verb(), says=says, fields={"scene": TABLE, "manner": "ooc"})


def place_of(event: Event) -> str:
    """The conversation that an event belongs to. A telling belongs to none."""
    if event.kind != "said":
        return ""
    if event.manner in ("whisper", "overheard", "note") or (event.private and not event.scene):
        return f"{event.manner}/{event.speaker}"
    return event.scene or TABLE


def usual_way(
    seat: Seat, ways: Sequence[Way], events: Sequence[Event], is_about_moves: bool
) -> Way:
    """Where plain words go. If they could be meant for fewer ears, that is the GM.

    A letter `is_about_moves` if it asks for one, or says what came of one.
    """
    if running(seat.view.facts):
        return ways[0] if ways[0].verb == SendOrders.verb() else NOTE
    heard = [one for one in events if one.kind == "said" and not one.by and one.manner != "ooc"]
    places = {place_of(one) for one in heard}
    # An answer to what the GM told them in private is as private. A call or a private talk
    # begins with such a telling, so there only what follows its last line counts.
    since = heard[-1].number if heard and heard[-1].private and heard[-1].scene else 0
    told = (one for one in events if one.kind != "said" and one.number > since)
    is_confided = any(one.private and not one.scene for one in told)
    if is_about_moves or is_confided or len(places) > 1:
        return NOTE
    fitting = [way for way in ways if way.place in places] if places else ways[:1]
    return fitting[0] if len(fitting) == 1 else NOTE


def parts_of(words: str, ways: Sequence[Way]) -> list[tuple[Way | None, str]]:
    """A reply, split at each line that begins with a keyword. Its first part may have none."""
    named: dict[str, Way] = {}
    for way in ways:
        name = way.keyword.removeprefix("To ")
        spellings = [f"Whisper to {name}", f"Whisper {name}"] * (way.verb == Whisper.verb())
        for spelling in map(fold, [way.keyword, *spellings]):
            # Of two who go by one name, the GM must say which is meant.
            named[spelling] = way if named.get(spelling, way) == way else NOTE
    parts: list[tuple[Way | None, list[str]]] = [(None, [])]
    for line in words.split("\n"):
        head = _HEAD.match(line)
        if head and fold(head[1]) in named:
            parts.append((named[fold(head[1])], [line[head.end() :]]))
        elif _SEEMS_PRIVATE.match(line) or (head and fold(f"To {head[1]}") in named):
            is_sealed = (parts[-1][0] or ways[0]).verb not in SPEECH
            if is_sealed:
                parts[-1][1].append(line)
            else:
                parts.append((NOTE.but(keyword=""), [line]))
        else:
            parts[-1][1].append(line)
    texts: list[tuple[Way | None, str]] = []
    for chosen, lines in parts:
        text = "\n".join(lines)
        aside = _ASIDE.search(text) if (chosen or ways[0]).verb in SPEECH else None
        cut = aside.start() if aside else len(text)
        texts += [(chosen, text[:cut].strip()), (NOTE.but(keyword=""), text[cut:].strip())]
    return [(way, text) for way, text in texts if text]
