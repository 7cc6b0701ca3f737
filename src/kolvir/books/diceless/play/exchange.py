"""The one draft for an exchange. Each part of it is a call that the GM can change."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kolvir.base.words import counted
from kolvir.books.diceless.play import defeat, move_results
from kolvir.books.diceless.play.condition import PREPARED, Fate, mind_of
from kolvir.books.diceless.play.defeat import Aftermath
from kolvir.books.diceless.play.disclosures import (
    save_duel,
    tell,
    tell_all,
    tell_around,
    with_words,
)
from kolvir.books.diceless.play.factors import lead_reason, wounds_of
from kolvir.books.diceless.play.harm import fell_followers, who_is_hit, wound_side
from kolvir.books.diceless.play.impressions import size_up
from kolvir.books.diceless.play.move_inputs import ExchangeInputs, exchange_inputs
from kolvir.books.diceless.play.shelves import CONTACT_BREAKS, Duel, Mark
from kolvir.books.diceless.rules.contest import SIDES
from kolvir.books.diceless.rules.measure import SLIGHT, Arena
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.clash import THROUGH, Result, clash, question
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import If, Then
from kolvir.books.diceless.rules.wounds import HARMS, WEIGHT_TO_FALL, Harm, Wound, weight
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE

_NOTHING = "nothing"
_BROKEN_BY: dict[Aim | None, Fate] = {Aim.BODY: Fate.DEAD, Aim.MIND: Fate.COMA}
_UNSAID = (*THROUGH, *move_results.OWN_FATE, *move_results.FOE_FATE)


def proceed(draft: Draft, key: str, duel: Duel) -> None:
    """Waits for the other declaration, asks about a ruse, or drafts the exchange."""
    if defeat.leaderless(draft.view, duel):
        defeat.clear_the_fallen(draft, key, duel)
        return
    first, second = (side.order for side in duel.sides)
    if first is None or second is None:
        save_duel(draft, key, duel)
        return
    inputs = exchange_inputs(draft, duel, (first, second))
    moves = inputs.moves
    for index, side in enumerate(duel.sides):
        # Nobody is asked about mere words until the GM has said what they amount to.
        draft.held = draft.held or not (inputs.orders[index].move or side.read_as)
        asks = question(moves[index], moves[1 - index])
        if asks and side.bites is None and not side.asked:
            side = side.but(asked=asks.name)
            words = asks.words.replace("{foe}", "{me}") + " What do you do?"
            tell_around(draft, duel, 1 - index, "", words, "")
            draft.headline += f" {draft.name(side.who)} must judge what it means."
        duel = duel.with_side(index, side.but(read_as=moves[index].name))
    if any(side.asked for side in duel.sides):
        save_duel(draft, key, duel)
        return
    draft.held = True
    _draft_exchange(draft, key, duel, inputs)


def _draft_exchange(draft: Draft, key: str, duel: Duel, inputs: ExchangeInputs) -> None:
    opening, names = duel, [draft.name(side.who) for side in duel.sides]
    advised = _advised(duel.arena, inputs)
    _explain(draft, duel, inputs, advised, names)
    results = [_as_gm_calls_it(draft, duel, index, inputs, advised[index]) for index in SIDES]
    if any(r.then is Then.BREAKS_CONTACT or r.achieves is Aim.LEAVE for r in results):
        # A possession lasts no longer than its contact.
        results = [replace(r, achieves=None) if r.achieves is Aim.POSSESS else r for r in results]
    struck = [who_is_hit(draft, duel, index, results[index].suffers) for index in SIDES]
    duel = _use_up(draft, duel, inputs)
    duel, seen_hurt, losses = _deal_harm(draft, duel, results, struck)
    duel, aftermath = _apply_effects(draft, duel, results)
    if duel.arena is not opening.arena and any(side.factors for side in duel.sides):
        draft.cue("It is another kind of fight now. Remove any factor that no longer counts.")
    wait, brief = defeat.minutes_taken(opening, inputs, results)
    duel, minutes = defeat.pass_minutes(draft, duel, wait, brief)
    size_up(draft, opening, inputs, results)
    fates = _advised_fates(draft, opening, duel, inputs, results)
    if not (fates or aftermath.gone or aftermath.ending) and duel.arena is opening.arena:
        fates = defeat.felled(draft, opening, duel, inputs, results, minutes)
    if defeat.is_quiet(results) and not (fates or losses or any(r.suffers for r in results)):
        tell_all(draft, duel, "Neither gains anything.")
    elif duel.public and not (fates or draft.ruling().tellings.get(EVERYONE)):
        draft.tell(EVERYONE, "The fight goes on.")
    news = defeat.settle(draft, key, duel, fates, replace(aftermath, hurt=seen_hurt))
    if minutes > brief:
        news.insert(0, f"It goes on for {counted(minutes, 'minute')}.")
    summary = _summary(opening, results, names, [draft.name(who) for who in struck])
    draft.headline = " ".join([summary, *losses, *news]).strip() or "Nobody is hurt."


def _advised(arena: Arena, inputs: ExchangeInputs, shift: int = 0) -> list[Result]:
    """What the tables give each side, with `shift` more steps to the first."""
    a, b = inputs.combatants
    results = clash(arena, replace(a, steps=a.steps + shift), replace(b, steps=b.steps - shift))
    return [
        replace(result, suffers=max(result.suffers, Harm.SERIOUS))
        if index in inputs.run_through
        else result
        for index, result in enumerate(results)
    ]


def _explain(
    draft: Draft,
    duel: Duel,
    inputs: ExchangeInputs,
    advised: Sequence[Result],
    names: Sequence[str],
) -> None:
    for name, order, combatant in zip(names, inputs.orders, inputs.combatants, strict=True):
        parts = [combatant.move.name]
        parts += [f"to {combatant.aim}"] if combatant.move.aimed else []
        parts += [f"pretending to be {order.feign.words}"] if order.feign is not Feign.NONE else []
        draft.reason(with_words(f"{name}: {', '.join(parts)}.", order.words))
    draft.reason(lead_reason(draft.view, duel, inputs.contest, inputs.factors), *inputs.notes)
    if abs(inputs.contest.steps) == SLIGHT:
        draft.reason("For most moves, a slight lead is as good as none.")
    said = (s.format(me=names[i], foe=names[1 - i]) for i in SIDES for s in advised[i].says)
    draft.reason(" ".join(said))
    for index, shift in ((0, 1), (1, -1)):
        other = _summary(duel, _advised(duel.arena, inputs, shift), names, names)
        if other != _summary(duel, advised, names, names):
            draft.otherwise(f"With a factor for {names[index]}: {other or 'Nobody is hurt.'}")
    for index, move in enumerate(inputs.moves):
        if move.guards and advised[index].suffers and not inputs.holds(index, If.SPENT):
            draft.cue(f"Hurt while defending, {names[index]} should feel that it is time to run.")


def _as_gm_calls_it(
    draft: Draft, duel: Duel, index: int, inputs: ExchangeInputs, advised: Result
) -> Result:
    name = draft.name(duel.sides[index].who)
    losses = {harm.name: harm.losses.capitalize() for harm in Harm}
    label, harms = (f"{name}’s army takes", losses) if duel.by_armies else (f"{name} takes", HARMS)
    suffers = Harm[draft.call(f"harm-{index}", label, advised.suffers.name, harms)]
    move, then, achieves = inputs.combatants[index].move, advised.then, advised.achieves
    if move.aimed:
        aims = {_NOTHING: "Nothing"} | {aim.value: aim.capitalize() for aim in Aim}
        aim = draft.call(f"aim-{index}", f"What {name} manages to do", achieves or _NOTHING, aims)
        achieves = None if aim == _NOTHING else Aim(aim)
    elif move.outcomes:
        possible = [*move.outcomes, *([then] if then else [])]
        thens = {_NOTHING: "Nothing"} | {each.value: each.capitalize() for each in possible}
        chosen = draft.call(
            f"then-{index}", f"What else comes of {name}’s move", then or _NOTHING, thens
        )
        then = None if chosen == _NOTHING else Then(chosen)
    return replace(advised, suffers=suffers, then=then, achieves=achieves)


def _use_up(draft: Draft, duel: Duel, inputs: ExchangeInputs) -> Duel:
    """Uses up the declarations, the passing advantages and any spell."""
    for index, side in enumerate(duel.sides):
        move, power = inputs.combatants[index].move.name, inputs.orders[index].power
        tried = tuple(dict.fromkeys(filter(None, (*side.tried, move, power))))
        side = side.without(Mark.ROOM, Mark.OPENING, Mark.DISTRACTED).undeclared(move)
        duel = duel.with_side(index, side.but(tried=tried))
        if power:
            prepared = draft.truth.one(PREPARED, side.who)
            left = tuple(p for p in prepared.powers if not (p.spell and p.name == power))
            draft.keep_own(PREPARED, prepared.but(powers=left), side.who)
            draft.tell(mind_of(draft.truth, side.who), f"You use {power}.")
            tell(draft, duel.sides[1 - index].who, "{me} calls on a power.", me=side.who)
    return duel.but(exchanges=duel.exchanges + 1)


def _deal_harm(
    draft: Draft, duel: Duel, results: Sequence[Result], struck: Sequence[str]
) -> tuple[Duel, tuple[str, ...], list[str]]:
    """The wounded duel, those whom onlookers see hurt, and which allies and followers fall."""
    seen_hurt, news = [], []
    for index, (result, who) in enumerate(zip(results, struck, strict=True)):
        if result.suffers:
            wound = Wound(harm=result.suffers, mind=result.in_mind)
            duel, fallen = wound_side(draft, duel, who, wound)
            seen_hurt += [] if wound.mind else [who]
            news += fallen
        duel, fallen = fell_followers(draft, duel, index, result.suffers)
        news += fallen
    return duel, tuple(seen_hurt), news


def _apply_effects(draft: Draft, duel: Duel, results: Sequence[Result]) -> tuple[Duel, Aftermath]:
    """The duel after what each side's move brings besides harm, and who has left it."""
    gone, already = {}, None
    thens = [Then.BREAKS_CONTACT if r.achieves is Aim.LEAVE else r.then for r in results]
    for index, (result, then) in enumerate(zip(results, thens, strict=True)):
        if result.achieves:
            duel = move_results.apply_aim(draft, duel, index, result.achieves)
        if then:
            duel, already = move_results.apply_effect(draft, duel, index, then, already), then
        if then in move_results.ENDINGS:
            gone[index] = move_results.ENDINGS[then]
    if Then.BREAKS_CONTACT not in thens:
        return duel, Aftermath(gone=gone)
    if duel.before:
        return duel.moved(duel.before), Aftermath()
    return duel, Aftermath(ending=CONTACT_BREAKS)


def _advised_fates(
    draft: Draft, opening: Duel, duel: Duel, inputs: ExchangeInputs, results: Sequence[Result]
) -> dict[int, Fate]:
    fates = {}
    broken = _too_hurt(draft, duel.but(arena=opening.arena), inputs, results)
    for index in SIDES:
        own, foe = results[index], results[1 - index]
        if index in broken:
            fates[index] = _BROKEN_BY.get(foe.achieves, Fate.BEATEN)
            draft.reason(f"{inputs.contest.sheets[index].name} is too badly hurt to go on.")
        if own.then in move_results.OWN_FATE:
            fates[index] = move_results.OWN_FATE[own.then]
        if foe.then in move_results.FOE_FATE:
            fates[index] = move_results.FOE_FATE[foe.then]
        # A mind that breaks in the same exchange keeps no hold on another.
        if foe.achieves is Aim.POSSESS and 1 - index not in broken:
            fates[index] = Fate.POSSESSED
    return fates


def _too_hurt(
    draft: Draft, duel: Duel, inputs: ExchangeInputs, results: Sequence[Result]
) -> list[int]:
    """Where two minds would break together, Endurance says which can take more."""
    broken = [
        index
        for index, side in enumerate(duel.sides)
        if results[index].suffers
        and weight(wounds_of(draft.view, duel, side.who)) >= WEIGHT_TO_FALL
    ]
    if duel.arena is Arena.PSYCHE and len(broken) == len(SIDES):
        for index in (index for index in SIDES if inputs.holds(index, If.OUTLASTS)):
            draft.reason(f"{inputs.contest.sheets[index].name} has the Endurance to take more.")
            broken.remove(index)
    return broken


def _summary(
    duel: Duel, results: Sequence[Result], names: Sequence[str], struck: Sequence[str]
) -> str:
    sentences = []
    for result, name, foe, wounded in zip(results, names, names[::-1], struck, strict=True):
        if result.suffers and duel.by_armies:
            sentences.append(f"{name}’s army takes {result.suffers.losses}.")
        elif result.suffers:
            wound = Wound(harm=result.suffers, mind=result.in_mind)
            sentences.append(f"{wounded} takes {wound.words}.")
        if result.achieves:
            sentences.append(f"{name} manages to {_naming(foe, result.achieves)}.")
        if result.then and result.then not in _UNSAID:
            sentences.append(f"{name} {_naming(foe, result.then)}.")
    return " ".join(sentences)


def _naming(foe: str, deed: Aim | Then) -> str:
    """`drives Mirelle back` for `drives the foe back`."""
    return re.sub(
        r"\b(the foe|them|their)\b", lambda m: f"{foe}’s" if m[0] == "their" else foe, deed
    )
