"""Fights by phone: a challenge, its answer, helpers, and rounds that resolve with no GM."""

from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.rgb.play import rounds
from kolvir.books.rgb.play.concentration import drop_work
from kolvir.books.rgb.play.fights import leave_fight, save_fight, tell_fight
from kolvir.books.rgb.play.presence import wait_if_disguised, why_apart
from kolvir.books.rgb.play.queries import (
    SOMEONE_UNSEEN,
    OwnSkill,
    OwnWord,
    fighting_with,
    fights_of,
    find_by_badge,
    is_by_phone,
    need_hand,
    sender_view,
    usable_word,
    why_absent,
    why_busy,
)
from kolvir.books.rgb.play.shelves import FIGHTS, Entry, Fight, Party
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import AT_A_DISTANCE, opening_attribute
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Line, Pick, Unasked
from kolvir.core.views import View

MOST_NAMES = 4
"""The most names that a refusal offers."""


def _fights(view: View) -> dict[str, str]:
    return {
        key: f"{fight.attribute.title()}, against {view.name(fight.foes_of(view.me)[0])}"
        for key, fight in fights_of(view.facts, view.me).items()
    }


def _own_fight(facts: Facts, key: str, who: str) -> Fight:
    fight = facts.get(FIGHTS, key)
    if fight is None or who not in fight.members:
        raise Impossible("That fight is over.")
    return fight


OwnFight = Annotated[str, Pick(_fights)]


class _ByPhone(Command):
    by = By.CHARACTER
    listed: ClassVar[bool] = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return is_by_phone(view.facts) or bool(fights_of(view.facts, view.me))


class _WithCard(_ByPhone):
    skill: OwnSkill = Field(default="", title="A skill that applies")
    word: OwnWord = Field(default="", title="A Power Word")

    def entry(self, who: str) -> Entry:
        return Entry(who=who, skill=self.skill, word=self.word)

    def why_not_word(self, view: View, foes: tuple[str, ...], *attributes: Attribute) -> str | None:
        """A word will do if it suits any of the attributes that the round may be played in."""
        entry = self.entry(view.me)
        if not self.word or any(usable_word(view.facts, entry, a, foes) for a in attributes):
            return None
        if any(usable_word(view.facts, entry, a, ()) for a in attributes):
            return f"You have used {self.word} on this opponent. Each word works only once."
        return f"{self.word} does nothing for {listed((a.title() for a in attributes), 'or')}."


class _InRound(_ByPhone):
    fight: OwnFight = Field(title="Fight")
    round: Annotated[int | None, Unasked()] = None
    """The one that its sender saw."""

    def as_sent(self, view: View) -> Command:
        return self.but(round=self.round or view.facts.need(FIGHTS, self.fight).round)

    def fight_of(self, facts: Facts, who: str) -> Fight:
        fight = _own_fight(facts, self.fight, who)
        if self.round not in (None, fight.round):
            raise Impossible(f"That was for round {self.round}, which has been played. Look again.")
        return fight


class _NamesSomeone(_WithCard):
    code: Line = Field(default="", title="Their badge code or name")
    who: Other = Field(default="", title="Or choose them")

    def named(self, view: View) -> str:
        found = find_by_badge(view, self.code) if self.code else [self.who] if self.who else []
        if len(found) > 1:
            some = [
                *map(view.name, found[:MOST_NAMES]),
                *(["others"] if found[MOST_NAMES:] else []),
            ]
            raise Impossible(f"That could be {listed(some, 'or')}. Type the code on their badge.")
        if not found:
            typed = f"No badge that you know of says “{self.code}”."
            raise Impossible(typed if self.code else "Give their badge code or their name.")
        if self.who and found != [self.who]:
            raise Impossible(f"“{self.code}” is not {view.name(self.who)}'s badge. Give just one.")
        if found == [view.me]:
            raise Impossible("That is your own badge.")
        return found[0]


class Challenge(_NamesSomeone, verb="challenge"):
    """Say it aloud too. The cards are compared as soon as both sides are ready."""

    label = "Challenge someone"
    listed = True

    attribute: Attribute = Field(default=Attribute.WARFARE, title="Attribute")
    wait: bool = Field(default=False, title="Wait for my helpers")
    apart: bool = Field(default=False, title="We are out of arm's reach")
    missile: bool = Field(default=False, title="I have a missile weapon")

    def refusal(self, view: View) -> str | None:
        foe = self.named(view)
        if foe in fighting_with(view.facts, view.me):
            return f"You are in a fight with {view.name(foe)} already."
        if self.apart and self.attribute not in AT_A_DISTANCE:
            return "Out of arm's reach, a fight starts in Warfare or Psyche."
        return why_busy(view, foe) or self.why_not_word(view, (foe,), self.attribute)

    def decide(self, draft: Draft) -> None:
        need_hand(draft.view, draft.actor)
        who, foe = draft.actor, self.named(sender_view(draft))
        wait_if_disguised(draft)
        ours = Party(entries=(self.entry(who),), ready=not self.wait)
        fight = Fight(
            attribute=self.attribute,
            parties=(ours, Party(entries=(Entry(who=foe),))),
            began=draft.now,
            apart=self.apart,
            missile=self.missile,
        )
        save_fight(draft, draft.new_id("fight"), fight)
        stake = self.attribute.title()
        yours = f"You challenge {draft.name_for(who, foe)} in {stake}."
        tell_fight(draft, fight, who, f"challenges you in {stake}.", yours=yours)
        draft.headline = f"{draft.name(who)} challenges {draft.name(foe)} in {stake}."


class Accept(_WithCard, verb="accept"):
    label = "Accept a challenge"
    reveals = True

    fight: OwnFight = Field(title="Challenge")
    wait: bool = Field(default=False, title="Wait for my helpers")
    psyche: bool = Field(default=False, title="I want to use Psyche")
    missile: bool = Field(default=False, title="I have a missile weapon")

    def _attribute(self, fight: Fight) -> Attribute:
        if not fight.apart:
            return fight.attribute
        wishes = (fight.attribute is Attribute.PSYCHE, self.psyche)
        return opening_attribute(wishes, (fight.missile, self.missile))

    def _waiting_challenge(self, facts: Facts, who: str) -> Fight:
        fight = _own_fight(facts, self.fight, who)
        if fight.accepted or who != fight.captains[1]:
            raise Impossible("That challenge is not waiting for you.")
        return fight

    def refusal(self, view: View) -> str | None:
        fight = self._waiting_challenge(view.facts, view.me)
        foes = fight.parties[0].members
        attributes = AT_A_DISTANCE if fight.apart else (fight.attribute,)
        return why_absent(view, foes[0]) or self.why_not_word(view, foes, *attributes)

    def decide(self, draft: Draft) -> None:
        need_hand(draft.view, draft.actor)
        who = draft.actor
        asked = self._waiting_challenge(draft.truth, who)
        attribute = self._attribute(asked)
        turned = attribute is Attribute.PSYCHE and asked.attribute is not Attribute.PSYCHE
        party = Party(entries=(self.entry(who), *asked.parties[1].entries[1:]), ready=not self.wait)
        fight = asked.with_party(1, party)
        fight = fight.but(accepted=True, attribute=attribute, attacker=int(turned))
        tell_fight(draft, fight, who, "accepts.", yours="You accept.")
        if attribute is not asked.attribute:
            for member in fight.members:
                draft.tell(member, f"At this distance, the fight starts in {attribute.title()}.")
        drop_work(draft, who)
        draft.headline = f"{draft.name(who)} accepts {draft.name(fight.captains[0])}'s challenge."
        rounds.advance(draft, self.fight, fight)


class Join(_NamesSomeone, verb="join"):
    """Name someone who is in a fight, and stand with them."""

    label = "Help someone in a fight"
    listed = True
    reveals = True

    def refusal(self, view: View) -> str | None:
        return why_busy(view, self.named(view))

    def decide(self, draft: Draft) -> None:
        need_hand(draft.view, draft.actor)
        who, friend = draft.actor, self.named(sender_view(draft))
        wait_if_disguised(draft)
        name = draft.name_for(who, friend)
        fights = {} if why_apart(draft.view, who, friend) else fights_of(draft.truth, friend)
        joinable = [(key, fight) for key, fight in fights.items() if who not in fight.members]
        if not joinable:
            draft.tell(who, f"{name} is in no fight that you can join.")
            draft.headline = f"{draft.name(who)} finds no fight of {draft.name(friend)}'s to join."
            return
        key, fight = joinable[-1]
        side = fight.side_of(friend)
        party = fight.parties[side]
        fight = fight.with_party(side, party.but(entries=(*party.entries, self.entry(who))))
        save_fight(draft, key, fight)
        for member in fight.members:
            whose = "your" if fight.side_of(member) == side else "the other"
            joins = f"{draft.name_for(member, who, SOMEONE_UNSEEN)} joins {whose} side."
            draft.tell(member, f"You stand with {name}." if member == who else joins)
        draft.headline = f"{draft.name(who)} stands with {draft.name(friend)}."


class ShowCard(_InRound, _WithCard, verb="show-card"):
    """Ready for the round. For a helper, this sets their skill and word."""

    label = "Show my card"
    reveals = True

    def refusal(self, view: View) -> str | None:
        fight = self.fight_of(view.facts, view.me)
        if not fight.accepted and view.me == fight.captains[1]:
            return "Accept the challenge first."
        foes = fight.foes_of(view.me)
        return why_absent(view, foes[0]) or self.why_not_word(view, foes, fight.attribute)

    def decide(self, draft: Draft) -> None:
        need_hand(draft.view, draft.actor)
        who = draft.actor
        fight = self.fight_of(draft.truth, who)
        side = fight.side_of(who)
        party = fight.parties[side]
        entries = tuple(self.entry(who) if e.who == who else e for e in party.entries)
        ready = party.ready or who == party.captain
        fight = fight.with_party(side, Party(entries=entries, ready=ready))
        draft.headline = f"{draft.name(who)} is ready."
        if not rounds.is_ready(fight):
            with_skill = f", with {self.skill}" if self.skill else ""
            ready_words = f"ready{with_skill}."
            tell_fight(draft, fight, who, f"is {ready_words}", yours=f"You are {ready_words}")
        rounds.advance(draft, self.fight, fight)


class SwitchAttribute(_InRound, verb="switch-attribute"):
    """The other side gets a free shot at you first."""

    label = "Switch attribute"
    reveals = True

    to: Attribute = Field(title="Switch to")

    def refusal(self, view: View) -> str | None:
        fight = self.fight_of(view.facts, view.me)
        if view.me not in fight.captains:
            return "Only the two who began a fight can switch it."
        if fight.by_trump:
            return "Through a Trump, only minds meet."
        if not fight.accepted and view.me == fight.captains[0]:
            return "Wait for an answer, or take the challenge back."
        if not fight.accepted and fight.apart:
            return "Out of arm's reach, a fight starts in Warfare or Psyche. Accept it first."
        if fight.attribute is Attribute.STRENGTH:
            return "A fight that has turned to Strength stays there."
        if self.to is fight.attribute:
            return f"The fight is in {self.to.title()} already."
        return why_absent(view, fight.foes_of(view.me)[0])

    def decide(self, draft: Draft) -> None:
        fight = self.fight_of(draft.truth, draft.actor)
        to = f"to {self.to.title()}, at the price of a free shot."
        tell_fight(draft, fight, draft.actor, f"switches {to}", yours=f"You switch {to}")
        rounds.switch(draft, self.fight, fight.side_of(draft.actor), self.to)


def how_they_leave(fight: Fight, who: str) -> tuple[str, str, str]:
    """The words on their button, what the others are told, and what they are told."""
    if who not in fight.captains:
        return "Stop helping", "stops helping.", "You stop helping."
    if fight.accepted:
        return "End the fight", "breaks off, and the fight is over.", "You break off the fight."
    if who == fight.captains[0]:
        return "Take it back", "takes the challenge back.", "You take the challenge back."
    return "Turn it down", "turns the challenge down.", "You turn the challenge down."


class BreakOff(_ByPhone, verb="break-off"):
    """Ends a fight, turns a challenge down, or stops helping. If it is disputed, call a GM."""

    label = "Break off"
    while_helpless = True

    fight: OwnFight = Field(title="Fight")

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        fight = _own_fight(draft.truth, self.fight, who)
        _, does, yours = how_they_leave(fight, who)
        tell_fight(draft, fight, who, does, yours=yours)
        if not fight.accepted and who == fight.captains[1]:
            draft.tell(fight.captains[0], "If they cannot get away, call a GM to rule on it.")
        leave_fight(draft, self.fight, who)
        draft.headline = f"{draft.name(who)} {does}"
