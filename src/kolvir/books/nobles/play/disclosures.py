"""How a draft tells the GM what a player is about to be shown, shelf by shelf."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kolvir.base.words import counted, listed
from kolvir.core.shown import Shown, Update

if TYPE_CHECKING:
    from kolvir.books.nobles.play import shelves


def felt(update: "Update[shelves.Felt]") -> Iterator[Shown]:
    words, left = (update.after.words, update.after.left) if update.after else ({}, {})
    pools = [
        f"{name} {word}" + (f", {left[name]} left" if name in left else "")
        for name, word in words.items()
    ]
    yield Shown(f"How they feel: {'; '.join(pools) or 'fresh'}")


def piles(update: "Update[shelves.Piles]") -> Iterator[Shown]:
    before = update.before.cards if update.before else {}
    after = update.after.cards if update.after else {}
    changed = [
        f"{name}: {listed(after.get(name, ())) or 'none'}"
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    yield Shown(f"Their cards. {'; '.join(changed)}" if after else "That they have no cards")


def health(update: "Update[shelves.Health]") -> Iterator[Shown]:
    marked = update.after.marked if update.after else {}
    wounds = listed(f"{number} {kind}" for kind, number in marked.items() if number)
    yield Shown(f"Their wounds: {wounds or 'none'}", ("marked",))
    dead = update.after is not None and update.after.dead
    yield Shown("That they are dead" if dead else "That they are alive", ("dead",))


def lasting_spend(update: "Update[shelves.LastingSpend]") -> Iterator[Shown]:
    if kept := update.after:
        cards = f" of {counted(kept.points, 'card')}" if kept.points else ""
        yield Shown(f"That they keep up an effort{cards} in {kept.attribute}", cumulative=False)
    else:
        yield Shown("That their effort is over", cumulative=False)


def _spend_in_words(spend: int | None) -> str:
    return "as much as it takes" if spend is None else counted(spend, "Feat Point")


def guard(update: "Update[shelves.Guard]") -> Iterator[Shown]:
    if update.after is None:
        yield Shown("That their guard is down", cumulative=False)
        return
    now = update.after
    asked = "That they are asked how they defend" if now.asked else "That they have answered"
    yield Shown(asked, ("asked",), needed=True)
    spend = _spend_in_words(now.spend)
    yield Shown(f"Their own guard: {now.using}, {listed(now.cards) or spend}", needed=True)


def offer(update: "Update[shelves.Offer]") -> Iterator[Shown]:
    if now := update.after:
        does = "pretend to help" if now.sabotage else "help"
        spend = _spend_in_words(now.spend)
        whom = update.view.name(now.leader)
        yield Shown(f"Their own offer to {does} {whom}: {now.using}, {spend}", needed=True)
    else:
        yield Shown("That their offer of help is over", cumulative=False)


def contents(stray: "shelves.StrayFocus") -> str:
    held = [f"{gift.name} ({gift.terms()})" for gift in stray.gifts]
    held += [f"{name} {levels}" for name, levels in stray.levels.items()]
    held += [f"{number} of {name}’s Feat Points" for name, number in stray.points.items()]
    return listed(held) or "nothing"


def stray(update: "Update[shelves.StrayFocus]") -> Iterator[Shown]:
    if (now := update.after) and now.holder:
        words = f"That they have {now.name}, which holds {contents(now)}"
    elif now:
        words = f"That they are without {now.name}"
    elif was := update.before:
        words = f"That they {'no longer have' if was.holder else 'have'} {was.name}"
    yield Shown(words, cumulative=False)


def standing(update: "Update[shelves.StandingEffect]") -> Iterator[Shown]:
    if now := update.after:
        terms = f" ({now.gift.terms()})" if now.gift else ""
        tended = ", tended daily" if now.tended else ""
        words = f"That they have the {now.kind} “{now.name}”{terms}{tended}"
    elif was := update.before:
        words = f"That their {was.kind} “{was.name}” is gone"
    yield Shown(words, cumulative=False)


def known_project(update: "Update[shelves.KnownProject]") -> Iterator[Shown]:
    if now := update.after:
        yield Shown(f"That their work on “{now.name}” is {now.progress}", worded=True)
    elif was := update.before:
        yield Shown(f"That their work on “{was.name}” is put away", cumulative=False)


def experience(update: "Update[shelves.Experience]") -> Iterator[Shown]:
    points = update.after.points if update.after else 0
    yield Shown(f"That they have {counted(points, 'Experience Point')}", cumulative=False)


def stakes(update: "Update[shelves.Stakes]") -> Iterator[Shown]:
    pot = f"a pot of {update.after.total}" if update.after else "no pot of"
    yield Shown(f"That the session is played for {pot} Experience", cumulative=False)
