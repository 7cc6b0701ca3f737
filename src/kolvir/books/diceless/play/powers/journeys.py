"""Deeds that end somewhere else: the ways through Shadow, and walking the Pattern."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.diceless.play.condition import Fate, clock_of
from kolvir.books.diceless.play.condition_changes import (
    change_condition,
    fights_on,
    hurt,
    warn_of_death,
)
from kolvir.books.diceless.play.disclosures import with_words
from kolvir.books.diceless.play.hindrances import ill_luck
from kolvir.books.diceless.play.own_shadows import notes_on
from kolvir.books.diceless.play.powers import performing
from kolvir.books.diceless.play.powers.destinations import (
    call_destination,
    destinations,
    move_traveller,
)
from kolvir.books.diceless.play.powers.workings import DeedCommand
from kolvir.books.diceless.play.shelves import duel_of
from kolvir.books.diceless.play.sides import away_from
from kolvir.books.diceless.rules import deeds
from kolvir.books.diceless.rules.wounds import Harm, Wound
from kolvir.core.cast import Other
from kolvir.core.drafts import Draft
from kolvir.core.names import name_key
from kolvir.core.time import AMBER, Place, place_of
from kolvir.core.values import Line, Pick, Words
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.talk.speech import known_as
from kolvir.features.time.commands import HaveThemMeet, to_spend

ROAD = Place(name="Shadow")
"""Ours: the way between places keeps Amber's time."""


class Travel(DeedCommand):
    to: Annotated[str, Pick(destinations)] = Field(default="", title="Where to")
    elsewhere: Line = Field(default="", title="Name a place")

    @property
    def wanted(self) -> str:
        """What was typed counts over what was picked."""
        return self.elsewhere if name_key(self.elsewhere) else self.to


class Journey(Travel):
    does: ClassVar[str]

    companions: tuple[Other, ...] = Field(default=(), title="Who comes along")
    words: Words = Field(default="", title="How")

    def refusal(self, view: View) -> str | None:
        return None if self.wanted else "Choose where to go, or type a place."

    def summary(self, view: View) -> str:
        company = f", with {listed(map(view.name, self.companions))}" if self.companions else ""
        return with_words(f"{self.label} to {self.wanted or 'nowhere'}{company}.", self.words)

    def decide(self, draft: Draft) -> None:
        me, aim = draft.actor, f"reach {self.wanted}" if self.wanted else "get anywhere"
        if not performing.is_able(draft, self.deed):
            performing.conclude(draft, False, "", aim, "")
            return
        company = [who for who in dict.fromkeys(self.companions) if _comes(draft, who)]
        if any(to_spend(draft.truth, [me, *company]).values()):
            HaveThemMeet(who=(me, *company), where="", told=True).decide(draft)
        for who in company:
            draft.tell(who, f"You go through Shadow with {known_as(draft, who, me)}.")
        lasts = performing.exert(draft, self.deed, company, ROAD)
        works = performing.succeeds(draft, self.deed, lasts)
        end = call_destination(draft, self.wanted, works)
        if end:
            draft.reason(*notes_on(draft.truth, end[0]))
            _move(draft, [me, *company], *end)
        elif not works:
            draft.otherwise("To strand them on the way, choose where they arrive.")
        elif not self.wanted:
            draft.warn(
                "The words name no place, so nobody is moved until you choose where they arrive."
            )
        place = place_of(draft.truth, me).name
        does = self.does + (f" to {place}" if end else "")
        does += f" with {listed(map(draft.name, company))}" if company else ""
        aim += f", ending in {place}" if end else ""
        performing.conclude(draft, works, does, aim, "" if end else "It works.")


def _comes(draft: Draft, who: str) -> bool:
    name, fighting = draft.name(who), duel_of(draft.truth, who)
    why = away_from(draft.view, who, [draft.actor]) or ("in a fight" if fighting else None)
    if why:
        draft.warn(f"{name} is {why}, and cannot come along.")
    elif draft.view.is_played(who):
        draft.cue(f"{name} comes along only if their player is willing.")
    comes = draft.call_flag(f"comes-{who}", f"{name} comes along", not why)
    return comes and not fights_on(draft, who)


def _move(draft: Draft, party: Sequence[str], key: str, known: str) -> None:
    for who in party:
        move_traveller(draft, who, key, known)
    _regroup(draft, party)


def _regroup(draft: Draft, party: Sequence[str]) -> None:
    """Travellers leave their scenes, but a party that shared one can go on talking."""
    key, scene = scenes.scene_with(draft.truth, party[0]) or ("", scenes.Scene(title=""))
    going = [one for one in scene.present if one.who in party]
    if sum(not one.unseen for one in going) < 2:
        scenes.leave(draft, *party)
        return
    # Whether someone unseen is left behind must make no difference to what they see.
    if any(not one.unseen for one in scene.present if one not in going):
        key, scene = draft.new_id("scene"), scenes.Scene(title="Journey’s end")
    scenes.leave(draft, *party, but=key)
    scenes.save(draft, key, scene.but(place="", present=tuple(going)))


class ShiftShadow(Journey, verb="shift-shadow"):
    """The slow and safe way through Shadow."""

    deed = deeds.SHIFT
    label = deed.label
    does = "shifts Shadow"


class Hellride(Journey, verb="hellride"):
    """The fast way through Shadow. It is hard on the rider."""

    deed = deeds.HELLRIDE
    label = deed.label
    does = "hellrides"


class TravelByLogrus(Journey, verb="travel-by-logrus"):
    """Find a place with a tendril, and pull yourself to it."""

    deed = deeds.LOGRUS_TRAVEL
    label = deed.label
    does = "travels by the Logrus"


_ENDS = {
    "centre": "Reaches the centre",
    "falls": "Falls, gravely hurt, but lives",
    "dies": "Dies on it",
}


class WalkPattern(Travel, verb="walk-pattern"):
    """An ordeal that can kill the weary. From its centre you can go anywhere."""

    deed = deeds.WALK
    label = deed.label

    @classmethod
    def offered(cls, view: View) -> bool:
        # Everyone who has the Pattern once walked it without.
        return view.by_gm or super().offered(view)

    def summary(self, view: View) -> str:
        return f"{self.label}, and go to {self.wanted}." if self.wanted else f"{self.label}."

    def decide(self, draft: Draft) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        performing.brief_gm(draft)
        novice = performing.lacks(draft, [self.deed.power])
        if (place := place_of(draft.truth, me).name) != AMBER:
            draft.warn(f"{name} is in {place}. Is there a Pattern there?")
        begins = draft.call_flag("begins", f"{name} sets foot on it", not ill_luck(draft, me))
        if not begins or performing.is_kept_busy(draft, self.deed):
            draft.headline = f"{name} does not set foot on the Pattern."
            draft.tell(me, "Something keeps you from the Pattern.")
            return
        suffered = not novice or draft.call_flag("blood", f"{name} is of the blood of Amber", False)
        lasts = performing.exert(draft, self.deed)
        if not suffered:
            draft.warn(f"Only the blood of Amber survives the Pattern: {name} is in mortal danger.")
        end = draft.call("end", name, "centre" if suffered and lasts else "falls", _ENDS)
        if end == "centre":
            self._from_the_centre(draft, novice)
        elif end == "dies":
            change_condition(draft, me, fate=Fate.DEAD)
            warn_of_death(draft, me)
            draft.headline = f"{name} dies on the Pattern."
        else:
            draft.tell(me, "The Pattern overcomes you.")
            hurt(draft, me, Wound(harm=Harm.GRAVE))
            change_condition(draft, me, fate=Fate.UNCONSCIOUS)
            draft.otherwise(f"It could well kill {name}. That takes your word.")
            draft.headline = f"{name} falls on the Pattern, gravely hurt and unconscious."

    def _from_the_centre(self, draft: Draft, novice: bool) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        draft.tell(me, "You reach the centre.")
        if novice:
            draft.cue(f"If this makes {name} an initiate, add Pattern to the sheet.")
        if end := call_destination(draft, self.wanted, works=True):
            _move(draft, [me], *end)
        goes = f" to {place_of(draft.truth, me).name}" if end else ""
        level = clock_of(draft.view, me).level.word
        draft.headline = f"{name} walks the Pattern{goes}, and is {level}."
