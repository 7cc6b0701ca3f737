"""What a draft lists, beside the words, when a fact of play is about to be shown."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kolvir.base.words import capitalised, counted, listed
from kolvir.books.fudge.rules.combat import Tactics
from kolvir.books.fudge.rules.dice import Throw
from kolvir.books.fudge.rules.initiative import acts_in
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import Fighter
from kolvir.books.fudge.rules.wounds import Wounds, a_wound
from kolvir.core.shown import Shown, Update

if TYPE_CHECKING:
    from kolvir.books.fudge.play.shelves import Challenge, KnownBlow, Spent


def fighter(update: Update[Fighter]) -> Iterator[Shown]:
    name, now = update.view.name(update.key), update.after
    if now is None:
        yield Shown(f"{name} is out of the order of play", needed=True)
        return
    if now.precedence is None:
        place = f"{name} is in round {now.round}, with initiative still to lock in"
    else:
        left = f"still {acts_in(now.left, now.precedence)}"
        done = f"has no action left (precedence {now.precedence})"
        place = f"{name} {left if now.left else done}"
    yield Shown(place, needed=True)
    if update.changed("stance"):
        yield Shown(f"{name}’s stance: {now.stance}", ("stance",))
    # Everyone's turns are worked out from these two.
    if update.changed("down"):
        yield Shown(f"{name} is {'down' if now.down else 'up again'}", ("down",), needed=True)
    if update.changed("answering"):
        waits = "Play waits" if now.answering else "Play has stopped waiting"
        yield Shown(f"{waits} for {name}’s answer", ("answering",), needed=True)


def tactics(update: Update[Tactics]) -> Iterator[Shown]:
    now, name = update.after, update.view.name
    if now is None:
        yield Shown("Their initiative and stunts end with the fight", needed=True)
        return
    sacrificed = (f"{s.phase} to {s.stunt} against {name(s.against)}" for s in now.sacrifices)
    own = {
        "faces": f"their initiative dice {Throw(now.faces)}",
        "paid": f"{listed(now.paid) or 'nothing'} paid for plusses",
        "temporary": counted(now.temporary, "temporary FUDGE point"),
        "sacrifices": f"{listed(sacrificed) or 'no phase'} sacrificed",
        "defends_with": f"that they defend with {now.defends_with or 'the usual skill'}",
        "foe": f"that they are fighting {name(now.foe)}",
        "power": str(now.power) if now.power else "that their power is used up",
    }
    if changed := [words for field, words in own.items() if update.changed(field)]:
        yield Shown(capitalised("; ".join(changed)), needed=True)
    if update.changed("feinted"):
        opened = f"worked on {name(now.feinted)}" if now.feinted else "is used up"
        yield Shown(f"Their feint {opened}", ("feinted",))


def wounds(update: Update[Wounds]) -> Iterator[Shown]:
    now = update.after or Wounds()
    taken = listed(wound.level + " (stun)" * wound.stun for wound in now.taken)
    # Their copy is changed apart from the truth, so a later wound gives no earlier one away.
    yield Shown(f"Their wounds: {taken or 'none'}", cumulative=False)
    if update.changed("dead"):
        yield Shown(
            f"That they are {'dead' if now.dead else 'alive again'}", ("dead",), cumulative=False
        )


def spent(update: "Update[Spent]") -> Iterator[Shown]:
    """Spent FUDGE points cannot be kept back, since a character has those that they know of."""
    before, after = (one.fudge_points if one else 0 for one in (update.before, update.after))
    change = counted(abs(after - before), "FUDGE point")
    yield Shown(f"They have {change} {'fewer' if after >= before else 'more'}", needed=True)


def known_blow(update: "Update[KnownBlow]") -> Iterator[Shown]:
    now = update.after
    if now is None:
        yield Shown("No blow waits for their answer", needed=True)
        return
    blow = a_wound(now.wound) if now.wound else "an attack"
    yield Shown(f"They must answer {blow}", needed=True)
    if now.attacker and update.changed("attacker"):
        attacker = update.view.name(now.attacker)
        yield Shown(f"That it comes from {attacker}", ("attacker",), cumulative=False)
    if now.modifier and update.changed("modifier"):
        words = f"That their defence is at {signed(now.modifier)}"
        yield Shown(words, ("modifier",), cumulative=False)


def challenge(update: "Update[Challenge]") -> Iterator[Shown]:
    now = update.after
    if now is None:
        yield Shown("No roll waits for their answer", needed=True)
        return
    yield Shown("They are asked to oppose a roll", needed=True)
    if now.roller:
        yield Shown(f"That it is {update.view.name(now.roller)}’s", ("roller",), worded=True)
    yield Shown(f"That it is with {now.skill}", ("skill",), worded=True)
