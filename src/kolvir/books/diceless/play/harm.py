"""Where harm lands: in an exchange, or from one blow or shot outside any."""

from kolvir.base.words import counted
from kolvir.books.diceless.play.condition import AWAKE, CONDITIONS, Fate, body_of, why_not_fight
from kolvir.books.diceless.play.condition_changes import (
    change_condition,
    end_possession,
    hurt,
    warn_of_death,
)
from kolvir.books.diceless.play.disclosures import onlookers, tell, tell_around
from kolvir.books.diceless.play.factors import wounds_of
from kolvir.books.diceless.play.shelves import BY_BODY, Duel, duel_of
from kolvir.books.diceless.play.sides import followers, taking_part
from kolvir.books.diceless.rules.wounds import HARMS, WEIGHT_TO_FALL, Harm, Wound, weight
from kolvir.core.drafts import Draft


def who_is_hit(draft: Draft, duel: Duel, index: int, harm: Harm) -> str:
    """Which of a side takes its wound. The leader does, unless the GM says otherwise."""
    group = {who: draft.name(who) for who in taking_part(draft.view, duel, index)}
    leader = duel.sides[index].who
    if not harm or duel.by_armies or len(group) == 1:
        return leader
    return draft.call(f"struck-{index}", f"Who is hit on {group[leader]}’s side", leader, group)


def wound_side(draft: Draft, duel: Duel, who: str, wound: Wound) -> tuple[Duel, list[str]]:
    """The duel after the wound, and sentences for the GM's headline about any ally who falls."""
    index = duel.side_of(who)
    side, news = duel.sides[index], []
    if duel.by_armies:
        words = "{me}’s army takes losses."
        tell_around(draft, duel, index, f"Your army takes {wound.harm.losses}.", words, words)
        return duel.with_side(index, side.but(losses=(*side.losses, wound))), []
    hurt(draft, who, wound)
    tell(draft, duel.sides[1 - index].who, "You hurt {me}.", me=who)
    seen_by = (*onlookers(draft, duel), *([] if duel.public else [side.who]))
    for audience in () if wound.mind else seen_by:
        if audience != who:
            tell(draft, audience, "{me} is hurt.", me=who)
    if who != side.who and weight(wounds_of(draft.view, duel, who)) >= WEIGHT_TO_FALL:
        change_condition(draft, who, fate=Fate.BEATEN)
        news.append(f"{draft.name(who)} is beaten.")
    return duel, news


def fell_followers(draft: Draft, duel: Duel, index: int, harm: Harm) -> tuple[Duel, list[str]]:
    """Ours: a wound to a side fells one follower too, a serious one two, and a grave one three."""
    side, standing = duel.sides[index], followers(duel, index)
    if not standing:
        return duel, []
    name, advised = draft.name(side.who), min(standing, harm.shifted(-1).value)
    called = draft.call_number(f"followers-{index}", f"Followers who fall beside {name}", advised)
    fallen = max(0, min(standing, called))
    if not fallen:
        return duel, []
    words = f"{counted(fallen, 'follower falls', 'followers fall')} beside {{me}}."
    tell_around(draft, duel, index, words.format(me="you"), words, words)
    return duel.with_side(index, side.but(troops=standing - fallen)), [words.format(me=name)]


def land_blow(draft: Draft, who: str, advised: Harm) -> Harm:
    """One blow or shot outside any exchange. The GM calls the harm, and what comes of it."""
    name, was = draft.name(who), draft.truth.one(CONDITIONS, who)
    if was.fate is Fate.DEAD:
        draft.warn(f"{name} is dead already.")
        advised = Harm.NONE
    harm = Harm[draft.call("harm", f"{name} takes", advised.name, HARMS)]
    draft.headline = f"{name} takes {harm.words}."
    if not harm:
        return harm
    hurt(draft, who, Wound(harm=harm))
    wounds = draft.truth.one(CONDITIONS, who).wounds
    down = weight(wound for wound in wounds if not wound.mind) >= WEIGHT_TO_FALL
    due = Fate.UNCONSCIOUS if down and (was.fate in AWAKE or was.possessor) else was.fate
    fates: dict[Fate, str] = {
        fate: fate.capitalize() for fate in Fate if fate is was.fate or fate is not Fate.POSSESSED
    }
    fate = draft.call("fate", f"{name} is", due, fates)
    if fate is not was.fate:
        change_condition(draft, who, fate=fate)
        draft.headline += f" {name} is {fate}."
        cue_if_fighting(draft, who)
        if fate is Fate.DEAD:
            warn_of_death(draft, who)
    _shake_loose(draft, body_of(draft.truth, who))
    return harm


def _shake_loose(draft: Draft, body: str) -> None:
    """A blow to either end of a possession parts a touch or a gaze."""
    held = draft.truth.one(CONDITIONS, body)
    if held.possessor and draft.call_flag(
        "severs", "It severs the contact", held.contact in BY_BODY
    ):
        end_possession(draft, body)
        draft.headline += f" {draft.name(body)} is free."


def cue_if_fighting(draft: Draft, who: str) -> None:
    if why_not_fight(draft.view, who) and duel_of(draft.truth, who):
        draft.cue(f"{draft.name(who)} is in a fight, and will make no more moves in it.")
