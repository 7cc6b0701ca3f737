"""Storing a duel, and what each audience is shown and told of it."""

from functools import partial

from kolvir.base.words import capitalised, listed
from kolvir.books.diceless.play.appearances import id_for, seen_as, with_guises
from kolvir.books.diceless.play.condition import mind_of
from kolvir.books.diceless.play.shelves import (
    BOUTS,
    DUELS,
    FIGHT_OVER,
    SPECTACLES,
    Bout,
    Duel,
    Mark,
    Spectacle,
    kind_of,
)
from kolvir.books.diceless.rules.measure import Arena
from kolvir.core.cast import CAST, UNSEEN
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE, View
from kolvir.features.talk.scenes import scene_with
from kolvir.features.trumps import contacts


def duel_title(view: View, duel: Duel) -> str:
    return " against ".join(view.name(side.who) for side in duel.sides)


def with_words(summary: str, words: str) -> str:
    """A command's summary, and then in quotation marks anything that its sender typed."""
    return f"{summary} “{words}”" if words else summary


def tell(draft: Draft, audience: str, words: str, **named: str) -> None:
    """Words whose {fields} are characters, each named as this audience knows them.

    What is meant for a possessed body goes to its possessor.
    """
    audience = mind_of(draft.truth, audience)
    told = words.format(**{field: seen_as(draft, audience, who) for field, who in named.items()})
    if told:
        draft.tell(audience, capitalised(told) if words[0] == "{" else told)


def witnesses(draft: Draft, duel: Duel) -> tuple[str, ...]:
    """The players in the fighters' scene, who would see swords or a wrestle but not minds."""
    # An NPC who is in no scene is wherever their foe is.
    found = ((side.who, scene_with(draft.truth, side.who)) for side in duel.sides)
    scenes = [scene for who, scene in found if scene or draft.view.is_played(who)]
    here = scenes[0] if scenes and scenes[0] == scenes[-1] else None
    if not here or duel.arena is Arena.PSYCHE:
        return ()
    fighting = {mind_of(draft.truth, who) for who in duel.members}
    minds = dict.fromkeys(mind_of(draft.truth, one.who) for one in here[1].present)
    return tuple(who for who in minds if who not in fighting and draft.view.is_played(who))


def onlookers(draft: Draft, duel: Duel) -> tuple[str, ...]:
    if duel.public:
        return (EVERYONE,)
    watching = witnesses(draft, duel) if duel.witnessed else ()
    return (*duel.sides[0].allies, *duel.sides[1].allies, *watching)


def tell_around(draft: Draft, duel: Duel, index: int, mine: str, theirs: str, seen: str) -> None:
    """One event in three wordings: for one fighter ({me}), the other ({foe}), and onlookers."""
    me, foe = duel.sides[index].who, duel.sides[1 - index].who
    others = ((audience, seen) for audience in onlookers(draft, duel))
    for audience, words in ((me, mine), (foe, theirs), *others):
        tell(draft, audience, words, me=me, foe=foe)


def tell_ally(draft: Draft, duel: Duel, ally: str) -> None:
    index = duel.side_of(ally)
    words = f"You are beside {{me}}, in {kind_of(duel)} against {{foe}}."
    tell(draft, ally, words, me=duel.sides[index].who, foe=duel.sides[1 - index].who)


def tell_left(draft: Draft, who: str) -> None:
    tell(draft, who, "You are out of the fight.")


def tell_allies(draft: Draft, duel: Duel, were: tuple[str, ...] = ()) -> None:
    """Tells each ally their place, and those of `were` who have none that they are out."""
    for side in duel.sides:
        for ally in side.allies:
            tell_ally(draft, duel, ally)
    for who in (who for who in were if who not in duel.members):
        tell_left(draft, who)


def tell_all(draft: Draft, duel: Duel, words: str) -> None:
    """The same words once each, for fighters and onlookers alike."""
    leaders = () if duel.public else (side.who for side in duel.sides)
    for audience in (*leaders, *onlookers(draft, duel)):
        tell(draft, audience, words)


def save_duel(draft: Draft, key: str, duel: Duel, hurt: tuple[str, ...] = ()) -> None:
    """`hurt` are those whom onlookers have just been told are hurt."""
    _withdraw(draft, key, staying=duel.members)
    _put(draft, key, with_guises(draft, duel, draft.truth.get(DUELS, key)))
    for who in duel.members:
        draft.show(mind_of(draft.truth, who), BOUTS, _bout(draft, duel, who))
    _show_spectacle(draft, key, duel, hurt)


def follow_unmasking(draft: Draft) -> None:
    """Shows a fighter under their own name as soon as their scene knows it."""
    for key, duel in draft.truth.all(DUELS).items():
        still = with_guises(draft, duel, duel).guises if duel.guises else ()
        for who, worn in (guise for guise in duel.guises if guise not in still):
            here = scene_with(draft.truth, who)
            watching = draft.view.players() if duel.public else duel.members
            apart = [draft.name(one) for one in watching if not (here and here[1].presence(one))]
            if apart:
                name = draft.name(who)
                draft.warn(f"The fight will show {listed(apart)} too that “{worn}” is {name}.")
        if still != duel.guises:
            save_duel(draft, key, duel)


def _put(draft: Draft, key: str, duel: Duel | None) -> None:
    """A battle of minds locks the Trump call that it runs through, and its end ends the call."""
    was = draft.truth.get(DUELS, key)
    draft.put(DUELS, duel, key)
    before, after = (one.by_trump if one else () for one in (was, duel))
    if before and before != after:
        contacts.end_between(draft, *before)
    if after:
        contacts.lock(draft, after[0], after[1])


def _bout(draft: Draft, duel: Duel, who: str) -> Bout:
    index, mind = duel.side_of(who), mind_of(draft.truth, who)
    side, foe = duel.sides[index], duel.sides[1 - index]
    known = partial(_known_as, draft, duel, mind)
    bout = Bout(
        leader=mind if who == side.who else known(side.who),
        rival=known(foe.who),
        arena=duel.arena,
        turn="",
        exchanges=0,
        armies=duel.by_armies,
    )
    if who != side.who:
        return bout
    return bout.but(
        turn=duel.turn,
        exchanges=duel.exchanges,
        moves=tuple(move.name for move in duel.moves(index)),
        marks=tuple(mark for mark in side.marks if mark is not Mark.OPENING),
        visions=tuple(v.but(of=v.of and known(v.of), by=known(v.by)) for v in duel.visions),
        order=side.order,
        rival_ready=foe.order is not None,
        asked=side.asked,
    )


def _known_as(draft: Draft, duel: Duel, audience: str, who: str) -> str:
    """Even an id would tell one hidden character from another."""
    name, member = seen_as(draft, audience, who), draft.seen_by(audience).get(CAST, who)
    if who == audience or (member and member.name == name):
        return who
    if name != UNSEEN:
        return id_for(draft.view.of(audience), name)
    # The room's two fighters must still be told apart, to say which of them is hurt.
    return f"unseen-{duel.side_of(who)}" if audience == EVERYONE else "unseen"


def end_duel(draft: Draft, key: str, duel: Duel, ending: str, hurt: tuple[str, ...] = ()) -> None:
    """`ending` is for the projector, with {me} for the first fighter and {foe} for the second."""
    _withdraw(draft, key, staying=())
    _show_spectacle(draft, key, duel, hurt, ending)
    _put(draft, key, None)
    tell_all(draft, duel, FIGHT_OVER)


def _withdraw(draft: Draft, key: str, staying: tuple[str, ...]) -> None:
    was = draft.truth.get(DUELS, key)
    for who in was.members if was else ():
        if who not in staying:
            draft.show(mind_of(draft.truth, who), BOUTS, None)


def _show_spectacle(
    draft: Draft, key: str, duel: Duel, hurt: tuple[str, ...], ending: str = ""
) -> None:
    shown = draft.seen_by(EVERYONE).all(SPECTACLES)
    if not duel.public:
        draft.show(EVERYONE, SPECTACLES, None, key)
        return
    if key not in shown:
        # The last public fight stays on the projector until the next begins.
        for finished in (old for old, spectacle in shown.items() if spectacle.is_over):
            draft.show(EVERYONE, SPECTACLES, None, finished)
    earlier = shown[key].hurt if key in shown else ()
    known = partial(_known_as, draft, duel, EVERYONE)
    spectacle = Spectacle(
        fighters=(known(duel.sides[0].who), known(duel.sides[1].who)),
        arena=duel.arena,
        armies=duel.by_armies,
        exchanges=duel.exchanges,
        hurt=tuple(sorted({*earlier, *(known(who) for who in hurt if who in duel.members)})),
        ending=ending,
        over=bool(ending),
    )
    draft.show(EVERYONE, SPECTACLES, spectacle, key)
