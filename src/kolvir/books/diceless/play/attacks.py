"""How a character starts a fight, joins one, or strikes someone who cannot fight back."""

from typing import Literal

from pydantic import Field

from kolvir.books.diceless.play.appearances import Target, meant
from kolvir.books.diceless.play.condition import (
    AWAKE,
    Fate,
    body_of,
    fate_of,
    helpless,
    is_free,
    mind_of,
)
from kolvir.books.diceless.play.disclosures import save_duel, tell, tell_ally, with_words, witnesses
from kolvir.books.diceless.play.duel_start import admit_fighters, start_duel
from kolvir.books.diceless.play.harm import land_blow
from kolvir.books.diceless.play.shelves import Duel, Side, duel_of, name_of
from kolvir.books.diceless.play.sides import warn_if_apart
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.wounds import Harm
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Words
from kolvir.core.views import View
from kolvir.features.talk.scenes import scene_with

_SEEN_BY = {"no": "Nobody", "scene": "Those in their scene", "yes": "Everyone"}


def attacking_body(draft: Draft, target: str) -> str:
    """The body with which the actor goes for someone. Raises `Impossible` if they cannot."""
    body, name = body_of(draft.truth, draft.actor), draft.name(draft.actor)
    if body == target:
        raise Impossible(f"{name} is in {draft.name(target)}’s body.")
    if fate_of(draft.view, draft.actor) is Fate.BEATEN and not draft.by_gm:
        raise Impossible(f"{name} is beaten, and has no fight left.")
    if draft.truth.need(CAST, target).retired:
        raise Impossible(f"{draft.name(target)} is retired from the story.")
    if body != draft.actor:
        draft.reason(f"{name} acts with {draft.name(body)}’s body.")
    return body


class Attack(Command, verb="attack"):
    """Start a fight, or join one against someone."""

    label = "Attack someone"
    by = By.CHARACTER
    drafted = True
    reveals = True

    target: Target = Field(title="Whom")
    means: Literal["weapons", "bare hands"] = Field(default="weapons", title="With")
    words: Words = Field(default="", title="How")

    @classmethod
    def offered(cls, view: View) -> bool:
        return is_free(view)

    def summary(self, view: View) -> str:
        return with_words(f"Attack {name_of(view, self.target)} with {self.means}.", self.words)

    def decide(self, draft: Draft) -> None:
        self.but(target=meant(draft, self.target))._attack(draft)

    def _attack(self, draft: Draft) -> None:
        me = attacking_body(draft, self.target)
        name, target = draft.name(me), draft.name(self.target)
        if duel_of(draft.truth, me):
            raise Impossible(f"{name} is in a fight already.")
        found = duel_of(draft.truth, self.target)
        if helpless(draft.view, self.target):
            draft.reason(f"{target} is helpless, so the blow cannot miss.")
            draft.cue(f"{name} can kill, if that is what they mean to do.")
            self._strike(draft, me, Harm.GRAVE)
        elif found and found[1].arena is Arena.PSYCHE:
            draft.reason(f"{target} is distracted by a battle of minds.")
            self._strike(draft, me, Harm.SERIOUS)
        elif found:
            self._join(draft, me, *found)
        else:
            self._open(draft, me)

    def _strike(self, draft: Draft, me: str, with_weapons: Harm) -> None:
        warn_if_apart(draft, me, self.target)
        tell(draft, me, "You strike at {foe}.", foe=self.target)
        if fate_of(draft.view, mind_of(draft.truth, self.target)) in AWAKE:
            tell(draft, self.target, "{me} strikes at you.", me=me)
        advised = with_weapons if self.means == "weapons" else with_weapons.shifted(-1)
        landed = land_blow(draft, self.target, advised)
        draft.tell(draft.actor, "The blow lands." if landed else "It does no harm.")

    def _join(self, draft: Draft, me: str, key: str, duel: Duel) -> None:
        index = 1 - duel.side_of(self.target)
        side = duel.sides[index]
        joined = duel.with_side(index, side.but(allies=(*side.allies, me)))
        admit_fighters(draft, joined, key)
        save_duel(draft, key, joined)
        tell_ally(draft, joined, me)
        for who in duel.members:
            against = "you" if who == self.target else "{foe}"
            tell(draft, who, f"{{me}} joins in, against {against}.", me=me, foe=self.target)
        draft.headline = f"{draft.name(me)} joins the fight against {draft.name(self.target)}."

    def _open(self, draft: Draft, me: str) -> None:
        ambush = draft.call_flag("ambush", f"{draft.name(me)} has surprise", False)
        sides = Side(who=me, factors=("an ambush",) if ambush else ()), Side(who=self.target)
        arena = Arena.WARFARE if self.means == "weapons" else Arena.STRENGTH
        duel = Duel(sides=sides, arena=arena, turn=draft.new_id("turn"))
        is_there = scene_with(draft.truth, self.target)
        advised = "scene" if is_there and witnesses(draft, duel) else "no"
        seen = draft.call("public", "Who else sees it", advised, _SEEN_BY)
        start_duel(draft, duel.but(public=seen == "yes", witnessed=seen == "scene"))
