"""For each shelf, the lines in which a draft lists what an audience is about to be shown."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from kolvir.base.words import counted, listed
from kolvir.core.shown import Shown, Update

if TYPE_CHECKING:
    from kolvir.books.rgb.play import shelves


def badge(update: "Update[shelves.Badge]") -> Iterator[Shown]:
    whose = f"{update.view.name(update.key)}’s badge"
    if worn := update.after:
        bands = ", ".join(f"{a.title()} {band.title()}" for a, band in worn.bands.items())
        yield Shown(f"{whose}, {worn.code}: {bands}", cumulative=False)
    else:
        yield Shown(f"{whose} is no longer to be seen", cumulative=False)


def hand(update: "Update[shelves.Hand]") -> Iterator[Shown]:
    before, after = update.before, update.after
    if after is None:
        yield Shown("They have no cards", cumulative=False)
        return
    held = before.cards if before else {}
    new = [f"{card} in {a.title()}" for a, card in after.cards.items() if held.get(a) != card]
    cards = f"They hold {listed(new)}" if new else "Their cards are as dealt on their sheet"
    name = update.view.name
    spent = [f"{listed(words)} on {name(foe)}" for foe, words in after.spoken.items() if words]
    yield Shown(cards, ("cards", "dealt", "last_swap", "takes_usual_deck"), cumulative=False)
    yield Shown(f"They have {after.wounds}", ("wounds",), cumulative=False)
    yield Shown(f"They are {after.fate or 'able to act'}", ("fate",), cumulative=False)
    yield Shown(f"Power Words spent: {'; '.join(spent) or 'none'}", ("spoken",), needed=True)
    yield Shown(f"Trumps that they have drawn: {listed(after.drawn) or 'none'}", ("drawn",))
    yield Shown(f"Their form: {after.shape or 'their own'}", ("shape",), needed=True)
    yield Shown(f"Amber is {counted(after.journey, 'minute')} away", ("journey",))


def belonging(update: "Update[shelves.Belonging]") -> Iterator[Shown]:
    before, after = update.before, update.after
    if after and after.custody == "carried":
        where = f", which exists only in {after.shadow}" if after.shadow else ""
        yield Shown(f"They have {after.item}{where}", cumulative=False)
    elif after:
        yield Shown(f"{after.item} is taken from them", cumulative=False)
    elif before:
        yield Shown(f"They no longer have {before.item.name}", cumulative=False)


def focus(update: "Update[shelves.Focus]") -> Iterator[Shown]:
    view = update.view.of(update.audience)
    if update.after:
        yield Shown(f"They are {update.after.progress(view)}", needed=True)
    elif update.before:
        yield Shown(f"They are no longer {update.before.activity(view)}", cumulative=False)


def timer(update: "Update[shelves.Timer]") -> Iterator[Shown]:
    before, after = update.before, update.after
    if after is None:
        if before:
            # Until it is gone from their phone, any timer but healing keeps them from acting.
            needed = before.kind != "healing"
            yield Shown(f"They are no longer {before.activity}", needed=needed, cumulative=False)
        return
    time = counted(after.minutes, "minute")
    if after.kind == "healing":
        countdown = "Its countdown moves" if before else f"A countdown of {time}"
        yield Shown(
            f"They are {after.activity}. {countdown}", worded=bool(before), cumulative=False
        )
        return
    if after.kind == "travel":
        party = listed(map(update.view.name, after.who))
        yield Shown(f"In the Shadow box: {party}", needed=True)
        yield Shown(f"They are bound for {after.what}", ("what",), worded=True)
    else:
        yield Shown(f"They are {after.activity}", needed=True)
    yield Shown(f"Its bonus: {after.effect or 'none'}", ("effect",), cumulative=False)
    countdown = (
        f"The countdown while {after.activity} moves" if before else f"A countdown of {time}"
    )
    yield Shown(countdown, ("minutes", "ends", "rung"), worded=True)


def game_clock(update: "Update[shelves.GameClock]") -> Iterator[Shown]:
    paused = update.after and update.after.paused_at is not None
    yield Shown(f"Every clock is {'paused' if paused else 'running'}", needed=True)


def fight(update: "Update[shelves.Fight]") -> Iterator[Shown]:
    if (after := update.after) is None:
        yield Shown("Their fight is over", needed=True)
        return
    name = update.view.of(update.audience).name
    sides = " against ".join(_party(party, name) for party in after.parties)
    state = f"round {after.round}" if after.accepted else "not yet accepted"
    reach = ", begun out of arm’s reach" if after.apart else ""
    reach += ", through a Trump" if after.by_trump else ""
    missile = ", with a missile weapon" if after.missile else ""
    words = f"A fight in {after.attribute.title()}{reach}{missile}, {state}: {sides}"
    yield Shown(words, needed=True)


def _party(party: "shelves.Party", name: Callable[[str], str]) -> str:
    members = [" with ".join(filter(None, (name(e.who), e.skill, e.word))) for e in party.entries]
    return listed(members) + (" (ready)" if party.ready else "")


def victory(update: "Update[shelves.Victory]") -> Iterator[Shown]:
    before, after = update.before, update.after
    if after:
        loser = update.view.name(after.loser)
        choice = f"{loser} is at their mercy" if after.felled else f"They beat {loser}"
        dealt = counted(after.dealt, f"{after.track} wound")
        yield Shown(f"{choice}, and they may deal fewer than {dealt}", cumulative=False)
    elif before:
        loser = update.view.name(before.loser)
        choice = f"{loser}’s fate" if before.felled else f"an earlier blow on {loser}"
        yield Shown(f"They have no more say in {choice}", needed=True)


def announcement(update: "Update[shelves.Announcement]") -> Iterator[Shown]:
    if update.after:
        yield Shown(f"The announcement: {update.after.text}", worded=True)
    else:
        yield Shown("The announcement is taken down", cumulative=False)
