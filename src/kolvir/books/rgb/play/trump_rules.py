"""What the RGB System says about the shared Trump calls."""

from collections.abc import Iterable, Mapping, Sequence

from kolvir.base.words import plain
from kolvir.books.rgb.play.concentration import UsingPower, break_focus, concentrate
from kolvir.books.rgb.play.contest_results import line_up
from kolvir.books.rgb.play.fights import end_fight, save_fight
from kolvir.books.rgb.play.gm_contests import RuleContest
from kolvir.books.rgb.play.presence import takes_part
from kolvir.books.rgb.play.queries import (
    ABSORBING,
    AWAY,
    BY_TRUMP,
    WORK,
    allows,
    fighting_with,
    fights_of,
    has_power,
    is_by_phone,
    need_hand,
    timers_of,
    why_busy,
)
from kolvir.books.rgb.play.shelves import FOCUSES, HANDS, SHEETS, Entry, Fight, Focus, Party
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import contest
from kolvir.books.rgb.rules.powers import Power
from kolvir.books.rgb.sheet import FULL_DECK
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.trumps import Trick, TrumpRules
from kolvir.core.views import View
from kolvir.features.trumps import contacts
from kolvir.features.trumps.decks import USUAL_DECK

WATCHING: Mapping[str, Trick] = {"spying": "listen", "jamming": "jam"}


def jammers(draft: Draft, who: str) -> list[str]:
    return contacts.watchers(draft, "jam", contacts.Contact(caller=who, called=who))


def watch(draft: Draft, trick: Trick, on: Iterable[str], works: bool = True) -> None:
    """The actor starts to spy or jam. A jam grows by each further card that they take up."""
    who, on = draft.actor, tuple(on)

    def with_held(held: Focus | None, more: tuple[str, ...]) -> Focus:
        if trick == "listen":
            return Focus(kind="spying", on=more)
        earlier = held.on if held and held.kind == "jamming" else ()
        return Focus(kind="jamming", on=tuple(dict.fromkeys(earlier + more)))

    true = with_held(draft.truth.get(FOCUSES, who), on if works else ())
    concentrate(draft, with_held(draft.seen_by(who).get(FOCUSES, who), on))
    draft.put(FOCUSES, true, who)
    for target in on if works and trick == "jam" else ():
        focus = draft.truth.get(FOCUSES, target)
        if focus and focus.kind in BY_TRUMP:
            draft.tell(target, "Your Trump goes cold and dead.")
            break_focus(draft, target)


class RgbTrumps(TrumpRules):
    def has_usual_deck(self, view: View) -> bool:
        """A sheet that lists cards has those alone."""
        sheet, hand = view.facts.get(SHEETS, view.me), view.facts.get(HANDS, view.me)
        if sheet is None or hand is None or sheet.trumps:
            return False
        return hand.takes_usual_deck or view.facts.get(USUAL_DECK) is not None

    def cards(self, view: View) -> Iterable[str]:
        sheet, hand = view.facts.get(SHEETS, view.me), view.facts.get(HANDS, view.me)
        for name in (*sheet.trumps, *hand.drawn) if sheet and hand else ():
            yield from view.cast().values() if plain(name) == FULL_DECK else [name]

    def why_not_call(self, view: View, to: str) -> str | None:
        return why_busy(view, to)

    def why_silent(self, draft: Draft, caller: str, called: str) -> str | None:
        focus, name = draft.truth.get(FOCUSES, called), draft.name(called)
        if focus and focus.kind in ABSORBING:
            return f"{name} is {focus.activity(draft.view)}"
        timers = timers_of(draft.truth, called, *WORK, *AWAY).values()
        return next((f"{name} is {t.activity}" for t in timers if caller not in t.who), None)

    def knows_caller(self, draft: Draft, called: str, caller: str) -> bool:
        sheet = draft.truth.get(SHEETS, called)
        return sheet is not None and sheet.has(Power.TRUMP)

    def offers(self, view: View, trick: Trick) -> bool:
        if trick == "force":
            return not why_busy(view)
        focus = view.facts.get(FOCUSES, view.me)
        jams_more = trick == "jam" and focus is not None and focus.kind == "jamming"
        return has_power(view, Power.ADVANCED_TRUMP) and (jams_more or allows(view, UsingPower()))

    def advise(self, draft: Draft, trick: Trick, target: str) -> bool:
        """Spying and jamming take no contest."""
        name = draft.name(draft.actor)
        if jamming := jammers(draft, draft.actor):
            draft.reason(*(f"{draft.name(who)} jams {name}’s Trumps." for who in jamming))
            return False
        sheet = draft.truth.get(SHEETS, draft.actor)
        able = sheet is not None and sheet.has(Power.ADVANCED_TRUMP)
        draft.reason(f"It takes Advanced Trump, which {name} {'has' if able else 'lacks'}.")
        return able

    def force(self, draft: Draft, target: str, helpers: Sequence[str]) -> bool:
        """By a Psyche contest in which no card is shown, so that it wounds and swaps nothing."""
        me = draft.actor
        dealt = draft.truth.all(HANDS)
        if me not in dealt or target not in dealt:
            draft.reason("One of them has no sheet, so there are no cards to compare.")
            return False
        ours = [me, *(who for who in helpers if who in dealt and takes_part(draft, who, me))]
        lineup = line_up(
            draft, Attribute.PSYCHE, [Entry(who=who) for who in ours], [Entry(who=target)]
        )
        outcome = contest(Attribute.PSYCHE, *lineup.sides)
        draft.reason(*(comparison.why for comparison in outcome.comparisons))
        in_the_box = any(me not in t.who for t in timers_of(draft.truth, target, *AWAY).values())
        return outcome.winner == 0 and not outcome.spared_by and not in_the_box

    def watches(self, view: View) -> Mapping[str, tuple[Trick, tuple[str, ...]]]:
        focuses = view.facts.all(FOCUSES).items()
        return {who: (WATCHING[f.kind], f.on) for who, f in focuses if f.kind in WATCHING}

    def hold(self, draft: Draft, trick: Trick, target: str, works: bool) -> bool:
        watch(draft, trick, [target], works)
        return True

    def attack(self, draft: Draft, target: str) -> None:
        me = draft.actor
        for who in (me, target):
            need_hand(draft.view, who)
        if target in fighting_with(draft.truth, me):
            raise Impossible(f"{draft.name(me)} is in a fight with {draft.name(target)} already.")
        attacker = contacts.known_name(draft, target, me)
        draft.tell(target, f"You are attacked in Psyche by {attacker}, through the Trump.")
        if not is_by_phone(draft.truth):
            RuleContest(first=me, second=target, attribute=Attribute.PSYCHE).play(draft)
            return
        parties = (Party(entries=(Entry(who=me),), ready=True), Party(entries=(Entry(who=target),)))
        fight = Fight(attribute=Attribute.PSYCHE, parties=parties, began=draft.now, by_trump=True)
        save_fight(draft, draft.new_id("fight"), fight)
        draft.tell(me, f"You challenge {contacts.known_name(draft, me, target)} in Psyche.")

    def ended(self, draft: Draft, caller: str, called: str) -> None:
        for key, fight in fights_of(draft.truth, caller).items():
            if fight.by_trump and called in fight.captains:
                end_fight(draft, key)
                for member in fight.members:
                    draft.tell(member, "The battle of minds is over.")

    def steps_through(self, draft: Draft, who: str) -> None:
        fights = fights_of(draft.truth, who).values()
        if any(fight.accepted and not fight.by_trump for fight in fights):
            draft.warn(f"{draft.name(who)} is in the middle of a fight.")
        for timer in timers_of(draft.truth, who, *AWAY).values():
            draft.warn(f"{draft.name(who)} is {timer.activity}. Cancel that at the desk.")
