"""Storing a duel, and showing each audience its part. Nothing else writes these shelves."""

from kolvir.books.diceless.play.state import (
    BOUTS,
    DUELS,
    SPECTACLES,
    Bout,
    Duel,
    Mark,
    Spectacle,
)
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE


def tell(draft: Draft, audience: str, words: str, **named: str) -> None:
    """Words whose {fields} are characters, each named as this audience knows them."""
    told = words.format(**{field: draft.name_for(audience, who) for field, who in named.items()})
    if told:
        draft.tell(audience, told[0].upper() + told[1:] if words[0] == "{" else told)


def onlookers(duel: Duel) -> tuple[str, ...]:
    return (EVERYONE,) if duel.public else (*duel.sides[0].allies, *duel.sides[1].allies)


def tell_around(draft: Draft, duel: Duel, index: int, mine: str, theirs: str, seen: str) -> None:
    """One event in three wordings: for one fighter ({me}), the other ({foe}), and onlookers."""
    me, foe = duel.sides[index].who, duel.sides[1 - index].who
    for audience, words in ((me, mine), (foe, theirs), *((o, seen) for o in onlookers(duel))):
        tell(draft, audience, words, me=me, foe=foe)


def tell_all(draft: Draft, duel: Duel, words: str) -> None:
    """The same words once each, for fighters and onlookers alike."""
    for audience in (EVERYONE,) if duel.public else duel.members:
        draft.tell(audience, words)


def save(draft: Draft, key: str, duel: Duel, hurt: tuple[str, ...] = ()) -> None:
    """`hurt` are those whom onlookers have just been told are hurt."""
    _withdraw(draft, key, staying=duel.members)
    draft.put(DUELS, duel, key)
    for index, side in enumerate(duel.sides):
        foe = duel.sides[1 - index]
        bout = Bout(
            leader=side.who,
            rival=foe.who,
            arena=duel.arena,
            turn="",
            exchanges=0,
            armies=duel.armies,
        )
        for ally in side.allies:
            draft.show(ally, BOUTS, bout)
        own = bout.but(
            turn=duel.turn,
            exchanges=duel.exchanges,
            moves=tuple(move.name for move in duel.moves(index)),
            marks=tuple(mark for mark in side.marks if mark is not Mark.OPENING),
            visions=duel.visions,
            order=side.order,
            rival_ready=foe.order is not None,
            asked=side.asked,
        )
        draft.show(side.who, BOUTS, own)
    _show_spectacle(draft, key, duel, hurt)


def end(draft: Draft, key: str, duel: Duel, ending: str, hurt: tuple[str, ...] = ()) -> None:
    """`ending` is for the projector, with {me} for the first fighter and {foe} for the second."""
    _withdraw(draft, key, staying=())
    draft.put(DUELS, None, key)
    _show_spectacle(draft, key, duel, hurt, ending)
    tell_all(draft, duel, "The fight is over.")


def _withdraw(draft: Draft, key: str, staying: tuple[str, ...]) -> None:
    was = draft.truth.get(DUELS, key)
    for who in was.members if was else ():
        if who not in staying:
            draft.show(who, BOUTS, None)


def _show_spectacle(
    draft: Draft, key: str, duel: Duel, hurt: tuple[str, ...], ending: str = ""
) -> None:
    shown = draft.seen_by(EVERYONE).all(SPECTACLES)
    if not duel.public:
        draft.show(EVERYONE, SPECTACLES, None, key)
        return
    if key not in shown:
        # The last public fight stays on the projector until the next begins.
        for finished in (old for old, spectacle in shown.items() if spectacle.ending):
            draft.show(EVERYONE, SPECTACLES, None, finished)
    earlier = shown[key].hurt if key in shown else ()
    spectacle = Spectacle(
        fighters=(duel.sides[0].who, duel.sides[1].who),
        arena=duel.arena,
        armies=duel.armies,
        exchanges=duel.exchanges,
        hurt=tuple(sorted({*earlier, *hurt})),
        ending=ending,
    )
    draft.show(EVERYONE, SPECTACLES, spectacle, key)
