"""What a GM can do now. The game asks her for a fate, a ready spell and a journey's end."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from kolvir.base.words import counted
from kolvir.books.rgb.play.concentration import StopConcentration
from kolvir.books.rgb.play.fights import StopFight, party_names
from kolvir.books.rgb.play.gm_commands import ABLE, DealRatings, SetFate, TakeDownAnnouncement
from kolvir.books.rgb.play.gm_contests import PitPowers, RuleContest
from kolvir.books.rgb.play.items import MoveItem
from kolvir.books.rgb.play.presence import why_apart
from kolvir.books.rgb.play.prompts import open_victories
from kolvir.books.rgb.play.queries import AWAY, allows, card_holders, is_paused, is_waiting
from kolvir.books.rgb.play.shelves import BELONGINGS, FIGHTS, FOCUSES, HANDS, TIMERS, VICTORIES
from kolvir.books.rgb.play.sorcery import CountRound, LooseSpell
from kolvir.books.rgb.play.timed_powers import SendToShadow
from kolvir.books.rgb.play.timers import (
    CancelTimer,
    ExtendTimer,
    FinishTimer,
    OnTimer,
    PauseClocks,
    ResumeClocks,
    TimeIsUp,
)
from kolvir.books.rgb.play.wounds import full_tracks
from kolvir.books.rgb.rules.cards import lacks_a_rating
from kolvir.books.rgb.rules.wounds import FATES, Fate
from kolvir.core.commands import Command
from kolvir.core.prompts import Choice, Prompt, Prompter, choices, one_tap
from kolvir.core.time import AMBER, CLOCKS, place_of
from kolvir.core.views import View


def _between_two(kind: type[Command], view: View) -> list[Prompt]:
    return [Prompt(kind)] if len(card_holders(view)) > 1 else []


def _set_fate(view: View) -> Iterator[Prompt]:
    """She is asked what a last wound does when no victor can say."""
    yield Prompt(SetFate)
    at_mercy = {
        victory.loser
        for key, victory in view.facts.all(VICTORIES).items()
        if victory.felled and key in open_victories(view.of(victory.victor))
    }
    for who, name in card_holders(view).items():
        if view.facts.need(HANDS, who).fate is Fate.HELPLESS and who not in at_mercy:
            possible = {fate for track in full_tracks(view.facts, who) for fate in FATES[track]}
            yield Prompt(
                SetFate,
                words=f"{name} has lost their last hit point",
                asked=not is_waiting(view, SetFate, who=who),
                settled={"who": who, "seen": SetFate(who=who, fate=ABLE).stamp_in(view)},
                choices={"fate": [Choice(f.value, f.capitalize()) for f in Fate if f in possible]},
            )


def _deal(view: View) -> Iterator[Prompt]:
    hands = (view.facts.need(HANDS, who) for who in card_holders(view))
    undealt = sum(lacks_a_rating(hand.cards) for hand in hands)
    yield Prompt(DealRatings, suggested={"keep": bool(undealt)}, only=None if undealt else ["seed"])
    if undealt:
        words = f"{counted(undealt, 'character')} still without ratings."
        yield one_tap(view, DealRatings(keep=True), "Deal them", words)


def _stop_fight(view: View) -> Iterator[Prompt]:
    for key, fight in sorted(view.facts.all(FIGHTS).items(), key=lambda pair: pair[1].began):
        sides = " against ".join(party_names(view, party) for party in fight.parties)
        apart = why_apart(view, *fight.captains) or ""
        words = f"{sides}: {fight.attribute.title()}, round {fight.round}. {apart}".strip()
        yield one_tap(view, StopFight(fight=key), words=words)


def _focus_prompts(kind: type[Command], view: View) -> Iterator[Prompt]:
    for who, focus in view.facts.all(FOCUSES).items():
        words = f"{view.name(who)} is {focus.progress(view)}."
        if kind is StopConcentration:
            yield one_tap(view, StopConcentration(who=who), words=words)
        elif kind is CountRound and focus.rounds:
            yield one_tap(view, CountRound(caster=who), words=words)
        elif kind is LooseSpell and allows(view, command := LooseSpell(caster=who)):
            yield one_tap(view, command, "", words, not is_waiting(view, LooseSpell, caster=who))


def _send_to_shadow(view: View) -> Iterator[Prompt]:
    """A party of her choosing, one through each open gate, and each party abroad back to Amber."""
    away = {who for t in view.facts.all(TIMERS).values() if t.kind in AWAY for who in t.who}
    free = {who: name for who, name in card_holders(view).items() if who not in away}
    anyone = Prompt(SendToShadow, choices={"party": choices(free)})
    yield anyone
    for focus in view.facts.all(FOCUSES).values():
        if focus.kind == "gate":
            words = f"A Trump gate is open to {focus.what}."
            through = {"to": focus.what, "minutes": 0}
            yield replace(anyone, label="Send people through", words=words, settled=through)
    abroad = defaultdict(list)
    for who, clock in view.facts.all(CLOCKS).items():
        if clock.place and who in free:
            abroad[place_of(view.facts, who).name].append(who)
    for shadow, party in abroad.items():
        words = f"In {shadow}: {', '.join(map(view.name, party))}"
        yield one_tap(view, SendToShadow(party=tuple(party), to=AMBER), "Send to Amber", words)


def _move_item(view: View) -> Iterator[Prompt]:
    yield Prompt(MoveItem)
    for key, thing in view.facts.all(BELONGINGS).items():
        if thing.custody != "carried":
            words = f"{view.name(thing.owner)}’s {thing.item.name}"
            yield one_tap(view, MoveItem(item=key, custody="carried"), "Give back", words)


def _timer_prompts(kind: type[OnTimer], labels: Mapping[str, str], view: View) -> Iterator[Prompt]:
    """`labels` are by the kind of timer, where the command's own will not do."""
    for key, timer in view.facts.all(TIMERS).items():
        words = timer.label(view)
        prompt = one_tap(view, kind(timer=key), labels.get(timer.kind, ""), words, timer.rung)
        yield replace(prompt, only=None)


PROMPTS: Mapping[type[Command], Prompter] = {
    SetFate: _set_fate,
    DealRatings: _deal,
    StopFight: _stop_fight,
    SendToShadow: _send_to_shadow,
    MoveItem: _move_item,
    TakeDownAnnouncement: lambda view: [one_tap(view, TakeDownAnnouncement())],
    PauseClocks: lambda view: [] if is_paused(view) else [Prompt(PauseClocks)],
    ResumeClocks: lambda view: [Prompt(ResumeClocks)] if is_paused(view) else [],
    FinishTimer: partial(
        _timer_prompts, FinishTimer, {"healing": "Heal now"} | dict.fromkeys(AWAY, "Call out")
    ),
    ExtendTimer: partial(_timer_prompts, ExtendTimer, {}),
    CancelTimer: partial(_timer_prompts, CancelTimer, {"healing": "Restart the timer"}),
    # The clock sends it.
    TimeIsUp: lambda view: [],
    **{kind: partial(_between_two, kind) for kind in (RuleContest, PitPowers)},
    **{kind: partial(_focus_prompts, kind) for kind in (StopConcentration, CountRound, LooseSpell)},
}
