"""Whether something works that a character tries outside a duel."""

import re
from typing import Annotated

from pydantic import Field

from kolvir.base.words import quoted
from kolvir.books.diceless.play.appearances import Target, meant
from kolvir.books.diceless.play.condition import (
    Fate,
    body_of,
    fate_of,
    helpless,
    mind_of,
    sheet_of,
    why_not_act,
    why_not_fight,
)
from kolvir.books.diceless.play.disclosures import tell
from kolvir.books.diceless.play.hindrances import ill_luck, overcomes, pinned
from kolvir.books.diceless.play.powers.from_words import deed_asked, rule_as
from kolvir.books.diceless.play.powers.performing import NO_LEISURE, brief_gm, lacks
from kolvir.books.diceless.play.shelves import duel_of, name_of
from kolvir.books.diceless.rules import deeds
from kolvir.books.diceless.sheet import ATTRIBUTES, Character
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Words
from kolvir.core.views import View

ABILITY = {
    "able": "Has the skill",
    "untried": "Is trying it for the first time",
    "unskilled": "Never had a chance to learn it",
    "overreaching": "Is overreaching",
    "speech": "Is only speaking",
}
_SPEECH = re.compile(r"[\"“‘«]|I (say|ask|tell|answer|reply|whisper|shout|greet)\b", re.IGNORECASE)


class Attempt(Command, verb="attempt"):
    """Almost everything works. Only Bad Stuff, inability or opposition can stop it."""

    label = "Does it work?"
    by = By.CHARACTER
    drafted = True
    reveals = True

    words: Annotated[Words, Field(min_length=1)] = Field(title="What do you try?")
    against: Target = Field(default="", title="Against anyone?")

    @classmethod
    def offered(cls, view: View) -> bool:
        return not why_not_act(view, view.me)

    def summary(self, view: View) -> str:
        against = f" Against {name_of(view, self.against)}." if self.against else ""
        return f"“{self.words}”{against}"

    def decide(self, draft: Draft) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        brief_gm(draft)
        advised = "speech" if _SPEECH.match(self.words) and not self.against else "able"
        ability = draft.call("ability", f"Can {name} do it?", advised, ABILITY)
        if ability == "speech":
            draft.reason("Speech is no attempt: it cannot fail, and Bad Stuff has no part in it.")
            draft.headline = f"{name} speaks."
            draft.tell(me, f"You speak: “{self.words}”")
            return
        asked = deed_asked(draft, self.words)
        if asked and ability == "able" and self._is_ruled_as(draft, asked[0]):
            draft.tell(me, f"You try: {quoted(self.words)}")
            rule_as(draft, asked[0], self.words, asked[1], self.against)
        else:
            self._judge(draft, ability, asked[0] if asked else None)

    def _powers(self, deed: deeds.Deed | None) -> set[str]:
        return deeds.powers_in(self.words) | ({deed.power} if deed else set())

    def _judge(self, draft: Draft, ability: str, deed: deeds.Deed | None) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        lacking = lacks(draft, self._powers(deed))
        if (body := body_of(draft.truth, me)) != me:
            draft.reason(f"{name} acts with {draft.name(body)}’s body.")
        if ability == "able":
            draft.otherwise(
                f"{name} could fail for want of the skill. Give the benefit of the doubt."
            )
        else:
            draft.reason(f"{name} {ABILITY[ability].lower()}.")
        against = self.against and meant(draft, self.against)
        opponent = self._opponent(draft, against)
        unlucky = ill_luck(draft, me)
        hurried = deed not in (None, *deeds.QUICK) and duel_of(draft.truth, body) is not None
        if hurried:
            draft.reason(NO_LEISURE)
        stopped = pinned(draft, body) or opponent or unlucky or hurried or lacking
        works = ability == "able" and not stopped
        if works:
            draft.reason("Nothing stands in the way.")
        works = draft.call_flag("works", "It works", works)
        draft.headline = f"It {'works' if works else 'does not work'} for {name}."
        draft.tell(me, f"You try: {quoted(self.words)} It {'works' if works else 'does not work'}.")
        if opponent and not works:
            if draft.call_flag("seen", f"{name} sees who did it", opponent == against):
                tell(draft, me, "{foe} stops you.", foe=opponent)
            else:
                draft.cue(f"To {name} it looks like bad luck, or a lack of skill.")

    def _is_ruled_as(self, draft: Draft, deed: deeds.Deed) -> bool:
        """Whether the words are ruled as the deed that they name, with its time and its danger."""
        me = draft.actor
        if body_of(draft.truth, me) != me:
            return False
        # The Pattern is most dangerous to those who lack the power.
        needed = self._powers(deed) - ({deed.power} if deed is deeds.WALK else set())
        able = needed <= sheet_of(draft.view, me).known_powers
        opposed = self.against and deed is not deeds.WALK
        free = deed in deeds.QUICK or not (opposed or duel_of(draft.truth, me))
        advised = "deed" if able and free else "plain"
        options = {"deed": deed.label, "plain": "An ordinary attempt"}
        return draft.call("deed", "Treat it as", advised, options) == "deed"

    def _opponent(self, draft: Draft, against: str) -> str:
        """Whoever opposes it and prevails."""
        cast = {"nobody": "Nobody"} | draft.view.cast()
        cast.pop(draft.actor, None)
        who = draft.call("opposed", "Opposed by", against or "nobody", cast)
        if who == "nobody":
            return ""
        if helpless(draft.view, who) or mind_of(draft.truth, who) == draft.actor:
            why = why_not_fight(draft.view, who) or "helpless"
            draft.reason(f"{draft.name(who)} is {why}, and cannot oppose it.")
            return ""
        attribute = draft.call(
            "attribute", "Decided by", "warfare", {a: a.title() for a in ATTRIBUTES}
        )
        if attribute in ("warfare", "strength") and fate_of(draft.view, draft.actor) is Fate.BEATEN:
            draft.reason(f"{draft.name(draft.actor)} is beaten, and has no fight left.")
            return who
        sheets = _measured(draft, draft.actor, attribute), _measured(draft, who, attribute)
        return "" if overcomes(draft, *sheets, attribute) else who


def rules_on_words(draft: Draft, words: str) -> bool:
    """Orders that name a power are judged as an attempt. Any others are left as they are."""
    brief_gm(draft)
    if named := bool(deed_asked(draft, words) or deeds.powers_in(words)):
        Attempt(words=words).decide(draft)
    return named


def _measured(draft: Draft, who: str, attribute: str) -> Character:
    """In a possession, Psyche is the possessor's and the rest is the victim's."""
    whose = mind_of if attribute == "psyche" else body_of
    return sheet_of(draft.view, whose(draft.truth, who))
