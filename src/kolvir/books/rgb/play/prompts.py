"""What a character can do now, from their own view. The GM's moves are in `gm_prompts`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from kolvir.base.words import capitalised, counted, listed
from kolvir.books.rgb.book import BOOK
from kolvir.books.rgb.play.challenges import (
    Accept,
    BreakOff,
    Challenge,
    Join,
    ShowCard,
    SwitchAttribute,
    how_they_leave,
)
from kolvir.books.rgb.play.concentration import HoldInMind
from kolvir.books.rgb.play.fights import party_names
from kolvir.books.rgb.play.items import TakeItems
from kolvir.books.rgb.play.queries import (
    allows,
    fighting_with,
    fights_of,
    in_mind,
    is_by_phone,
    is_waiting,
    own_skills,
    power_words_of,
    why_absent,
    why_busy,
    within_reach,
)
from kolvir.books.rgb.play.shelves import BADGES, HANDS, VICTORIES, Fight, Victory
from kolvir.books.rgb.play.sorcery import CastSpell
from kolvir.books.rgb.play.timed_powers import AutoShift, Conjure, DrawTrump, ShiftShape, WalkShadow
from kolvir.books.rgb.play.trumps import OpenGate
from kolvir.books.rgb.play.victories import MOST_PULLED, ChooseFate, PullBlow
from kolvir.books.rgb.rules.cards import Attribute, Band, Card
from kolvir.books.rgb.rules.powers import GUARDS
from kolvir.books.rgb.rules.wounds import Fate
from kolvir.core.acting import cannot_act
from kolvir.core.commands import Command
from kolvir.core.prompts import Choice, Prompt, Prompter, choices
from kolvir.core.views import View


@dataclass(frozen=True)
class FightStatus:
    """A fight as it is put to one of those in it."""

    key: str
    fight: Fight
    is_helper: bool
    foe: str
    heading: str
    sides: tuple[str, ...]
    """Who is on each. Empty for one against one, with no skill claimed by the other."""
    note: str = ""
    """Why it is not their move. Empty when the fight waits for them."""
    can_move: bool = True
    """Otherwise they can only break off."""
    card: Card | None = None
    """Their own, in the fight's attribute."""
    foe_band: Band | None = None
    """As the other leader's badge shows it."""
    own_name: str = ""
    """Set when the GM acts for them."""

    def prompt(self, kind: type[Command], label: str, **choices: Sequence[Choice]) -> Prompt:
        """Its fields to fill in are those that have choices."""
        words = " ".join((f"{self.heading}.", *self.sides, self.note)).strip()
        settled: dict[str, object] = {"fight": self.key}
        if "round" in kind.model_fields:
            settled["round"] = self.fight.round
        return Prompt(kind, label, words, not self.note, settled, choices, only=tuple(choices))


def fight_statuses(view: View) -> Iterator[FightStatus]:
    name = view.name(view.me) if view.by_gm else ""
    for key, fight in fights_of(view.facts, view.me).items():
        side = fight.side_of(view.me)
        ours, theirs = fight.parties[side], fight.parties[1 - side]
        foe, attribute = view.name(theirs.captain), fight.attribute.title()
        whose = f"{name}: " if name else ""
        heading = f"{whose}{attribute} against {foe}, round {fight.round}"
        sides: tuple[str, ...] = ()
        if len(fight.members) > len(fight.parties) or theirs.entries[0].skill:
            sides = (
                f"This side: {party_names(view, ours)}.",
                f"The other: {party_names(view, theirs)}.",
            )
        note, can_move, is_helper = "", True, view.me != ours.captain
        if cannot_act(BOOK, view, view.me) or why_absent(view, theirs.captain):
            note, can_move = f"{f'{name} is' if name else 'You are'} in no state to fight.", False
        elif is_waiting(view, Accept, ShowCard, SwitchAttribute, fight=key):
            note, can_move = "Your move waits for a GM.", False
        elif is_helper:
            captains = listed(map(view.name, fight.captains))
            note = (
                f"You are helping, so {captains} say when a round is played. "
                "If yours is the best card on your side, you play it and take any wound."
            )
        elif side == 1 and not fight.accepted:
            heading = f"{capitalised(foe)} challenges {name or 'you'} in {attribute}"
        elif ours.ready:
            note = f"Waiting for {foe} to {'show a card' if fight.accepted else 'answer'}."
        hand, badge = view.facts.get(HANDS, view.me), view.facts.get(BADGES, theirs.captain)
        card = hand.cards[fight.attribute] if hand else None
        band = badge.bands[fight.attribute] if badge else None
        yield FightStatus(
            key,
            fight,
            is_helper,
            capitalised(foe),
            heading,
            sides,
            note,
            can_move,
            card,
            band,
            name,
        )


def _card_choices(view: View, command: Command) -> dict[str, Sequence[Choice]]:
    """The skills and the Power Words that can go with this command, if there are any."""
    words = power_words_of(view.facts, view.me)
    usable = {word.name: str(word) for word in words if allows(view, command.but(word=word.name))}
    fields = {"skill": own_skills(view), "word": usable}
    return {field: choices({"": "None"} | labels) for field, labels in fields.items() if labels}


def _badges_in_reach(view: View) -> list[Choice]:
    """The GM may name anyone for them."""
    others = within_reach(view) if is_by_phone(view.facts) else []
    return [other for other in others if other.hint or view.by_gm]


def _challenge(view: View) -> Iterator[Prompt]:
    """A Power Word suits one attribute and works once on each foe, so these are asked apart."""
    hand, fighting = view.facts.get(HANDS, view.me), fighting_with(view.facts, view.me)
    foes_by_words_heard = defaultdict(list)
    for foe in _badges_in_reach(view):
        if hand and foe.value not in fighting:
            foes_by_words_heard[hand.spoken.get(foe.value)].append(foe)
    for attribute, foes in product(Attribute, foes_by_words_heard.values()):
        command = Challenge(who=foes[0].value, attribute=attribute)
        options = {"who": foes, **_card_choices(view, command)}
        distance = ("apart", "missile") if allows(view, command.but(apart=True)) else ()
        yield Prompt(
            Challenge,
            f"Challenge in {attribute.title()}",
            "Whom do you challenge?",
            settled={"attribute": attribute},
            choices=options,
            only=(*options, "wait", *distance),
        )


def _join(view: View) -> Iterator[Prompt]:
    if friends := _badges_in_reach(view):
        options = {"who": friends, **_card_choices(view, Join(who=friends[0].value))}
        yield Prompt(Join, words="Whose side do you take?", choices=options, only=tuple(options))


def _accept(view: View) -> Iterator[Prompt]:
    for status in fight_statuses(view):
        if status.can_move and allows(view, command := Accept(fight=status.key)):
            prompt = status.prompt(Accept, "Accept", **_card_choices(view, command))
            distance = ("psyche", "missile") if status.fight.apart else ()
            yield replace(prompt, only=(*prompt.choices, *distance, "wait"))


def _show_card(view: View) -> Iterator[Prompt]:
    """A helper, or a captain who is ready already, can only change their skill and word."""
    for status in fight_statuses(view):
        if status.can_move and allows(view, command := ShowCard(fight=status.key)):
            label = "Show my card" if status.fight.round == 1 else "Fight on"
            options = _card_choices(view, command)
            prompt = status.prompt(
                ShowCard, "Use in the next round" if status.note else label, **options
            )
            entries = status.fight.parties[status.fight.side_of(view.me)].entries
            (entry,) = (entry for entry in entries if entry.who == view.me)
            claimed = {"skill": entry.skill, "word": entry.word}
            kept = {f: claimed[f] for f in options if claimed[f] in (c.value for c in options[f])}
            if options or prompt.asked:
                yield replace(prompt, suggested=kept)


def _switch(view: View) -> Iterator[Prompt]:
    for status in fight_statuses(view):
        open_ones = (a for a in Attribute if allows(view, SwitchAttribute(fight=status.key, to=a)))
        if status.can_move:
            yield status.prompt(SwitchAttribute, "", to=[Choice(a, a.title()) for a in open_ones])


def _break_off(view: View) -> Iterator[Prompt]:
    for status in fight_statuses(view):
        yield status.prompt(BreakOff, how_they_leave(status.fight, view.me)[0])


def open_victories(view: View) -> dict[str, Victory]:
    """A victor who cannot act has no choice, and it falls to the GM."""
    return {} if cannot_act(BOOK, view, view.me) else view.facts.all(VICTORIES)


def _victory_prompt(
    kind: type[Command], view: View, key: str, **choices: Sequence[Choice]
) -> Prompt:
    """Only a last wound holds the game up."""
    victory = view.facts.need(VICTORIES, key)
    name, loser = view.name(view.me), view.name(victory.loser)
    if victory.felled:
        words = f"{capitalised(loser)} is at {f'{name}’s' if view.by_gm else 'your'} mercy"
    else:
        words = f"{f'{name} may deal' if view.by_gm else 'Hold back: deal'} {loser} fewer wounds"
    asked = victory.felled and not is_waiting(view, ChooseFate, victory=key)
    return Prompt(kind, "", words, asked, {"victory": key}, choices)


def _pull_blow(view: View) -> Iterator[Prompt]:
    for key in open_victories(view):
        fewer = (n for n in range(MOST_PULLED + 1) if allows(view, PullBlow(victory=key, wounds=n)))
        wounds = [Choice(n, counted(n, "wound") if n else "no wound") for n in fewer]
        yield _victory_prompt(PullBlow, view, key, wounds=wounds)


def _choose_fate(view: View) -> Iterator[Prompt]:
    for key in open_victories(view):
        command = ChooseFate(victory=key, fate="dead")
        fates = [Choice(f.value, f.capitalize()) for f in Fate if allows(view, command.but(fate=f))]
        yield _victory_prompt(ChooseFate, view, key, fate=fates)


_GUARD_WORDS = {
    "Pattern": ("Bring the Pattern to mind", "It stops attacks in Psyche. A wound ends it."),
    "Trump": (
        "Bring Trump to mind",
        "An attacker in Psyche must turn to Endurance, or give up. A wound ends it.",
    ),
}


def _hold_in_mind(view: View) -> Iterator[Prompt]:
    for guard in GUARDS:
        if guard != in_mind(view.facts, view.me) and allows(view, HoldInMind(power=guard)):
            label, words = _GUARD_WORDS[guard]
            yield Prompt(HoldInMind, label, words, settled={"power": guard})


def _cast_spell(view: View) -> Iterator[Prompt]:
    nobody = [] if why_busy(view) else [Choice("", "Nobody")]
    if targets := nobody + within_reach(view):
        yield Prompt(CastSpell, words="Which spell, and on whom?", choices={"target": targets})


def _unless_refused(kind: type[Command], view: View, words: str = "") -> list[Prompt]:
    """For a command whose refusal reads none of its fields."""
    return [Prompt(kind, words=words)] if allows(view, kind.model_construct()) else []


PROMPTS: Mapping[type[Command], Prompter] = {
    Challenge: _challenge,
    Join: _join,
    Accept: _accept,
    ShowCard: _show_card,
    SwitchAttribute: _switch,
    BreakOff: _break_off,
    HoldInMind: _hold_in_mind,
    CastSpell: _cast_spell,
    TakeItems: lambda view: [Prompt(TakeItems, choices={"who": within_reach(view)})],
    PullBlow: _pull_blow,
    ChooseFate: _choose_fate,
    AutoShift: partial(_unless_refused, AutoShift, words=AutoShift.__doc__ or ""),
    **{
        kind: partial(_unless_refused, kind)
        for kind in (WalkShadow, ShiftShape, Conjure, DrawTrump, OpenGate)
    },
}
