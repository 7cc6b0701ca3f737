"""Changing a character's condition, by harm or by rest, and telling whoever feels it."""

from kolvir.books.diceless.play.appearances import seen_as
from kolvir.books.diceless.play.condition import (
    AWAKE,
    BORROWED,
    CONDITIONS,
    FELT,
    Borrowed,
    Condition,
    Fate,
    Felt,
    body_of,
    clock_of,
    sheet_of,
)
from kolvir.books.diceless.play.disclosures import duel_title, end_duel, save_duel, tell, tell_left
from kolvir.books.diceless.play.shelves import BOUTS, FIGHT_OVER, Contact, duel_of
from kolvir.books.diceless.rules.clock import Exertion, level_starts
from kolvir.books.diceless.rules.wounds import Wound, heal, wound_words
from kolvir.core.drafts import Draft
from kolvir.core.time import HOUR, Interval

FULL_REST = 8 * HOUR
"""Ours: rest that brings anyone from Collapsing to Fresh."""
WAKES_AFTER = HOUR
TOIL = "toil"
"""The pastime of someone at work with a power, which is no rest at all."""


def change_condition(draft: Draft, who: str, told: bool = True, **changes: object) -> None:
    """Changes a character's condition, and tells them exactly what they are newly shown."""
    was = draft.truth.one(CONDITIONS, who)
    now = was.but(**changes).but(unfelt=not told)
    if now.fate is Fate.BEATEN and was.fate not in AWAKE:
        # Losing a fight wakes nobody, and drives out no possessor.
        now = now.but(fate=was.fate)
        if was.possessor:
            change_condition(draft, was.possessor, told, fate=Fate.BEATEN)
    if now.fate is not Fate.UNCONSCIOUS:
        now = now.but(unconscious_for=0)
    if now.fate is not Fate.POSSESSED:
        now = now.but(possessor="", contact=None)
    draft.put(CONDITIONS, now, who)
    if was.possessor not in ("", now.possessor):
        _send_back(draft, was.possessor, who)
    if now.fate not in AWAKE and (body := body_of(draft.truth, who)) != who:
        end_possession(draft, body)
    if told and now.possessor:
        _feel_borrowed(draft, who, was, now)
    elif told:
        _feel(draft, who, was, now)


def warn_of_death(draft: Draft, who: str) -> None:
    """The warning holds the draft, so nobody dies without the GM's word."""
    draft.warn(f"{draft.name(who)} dies if you accept this.")


def hurt(draft: Draft, who: str, wound: Wound) -> None:
    change_condition(draft, who, wounds=(*draft.truth.one(CONDITIONS, who).wounds, wound))


def tire(draft: Draft, who: str, minutes: int) -> None:
    change_condition(draft, who, exerted=draft.truth.one(CONDITIONS, who).exerted + minutes)


def possess(draft: Draft, victim: str, possessor: str, contact: Contact) -> None:
    change_condition(draft, victim, fate=Fate.POSSESSED)
    tell(draft, possessor, "You are in the body of {foe}. Your own lies helpless.", foe=victim)
    change_condition(draft, victim, possessor=possessor, contact=contact)


def end_possession(draft: Draft, victim: str) -> None:
    """Severs the contact that a possession depends on."""
    change_condition(draft, victim, fate=Fate.STANDING)


def _send_back(draft: Draft, possessor: str, body: str) -> None:
    draft.reason(f"The contact is gone, so {draft.name(possessor)} leaves {draft.name(body)}.")
    draft.show(possessor, BORROWED, None)
    draft.tell(possessor, "You are back in your own body.")
    if found := duel_of(draft.truth, body):
        # The fight goes on, and the body's owner chooses the next move.
        key, duel = found
        draft.show(possessor, BOUTS, None)
        if duel.is_led_by(body):
            duel = duel.undeclared().but(turn=draft.new_id("turn"))
        save_duel(draft, key, duel)


def _feel(draft: Draft, who: str, was: Condition, now: Condition) -> None:
    shown = draft.seen_by(who).one(FELT, who)
    felt = Felt(wounds=now.wounds, level=clock_of(draft.view, who).level, fate=now.fate)
    if felt == shown:
        return
    draft.show(who, FELT, felt, who)
    # Only what has just changed is put into words: the GM may have withheld the rest.
    if was.unfelt or was.possessor:
        was = was.but(wounds=shown.wounds, fate=shown.fate)
    news = _news(shown, was.wounds, felt)
    if shown.wounds != was.wounds and len(now.wounds) > len(was.wounds):
        draft.cue(
            f"You kept a change in their wounds from {draft.name(who)}. "
            "Until you choose to show their wounds, their page does not list this one either."
        )
    if felt.fate is Fate.STANDING and shown.fate is not Fate.STANDING:
        news.append(
            "You can fight again." if shown.fate is Fate.BEATEN else "You are yourself again."
        )
    elif felt.fate not in (was.fate, shown.fate):
        news.append(f"You are {felt.fate}.")
    if news:
        draft.tell(who, " ".join(news))


def _feel_borrowed(draft: Draft, body: str, was: Condition, now: Condition) -> None:
    shown = draft.seen_by(now.possessor).get(BORROWED)
    borrowed = Borrowed(
        name=seen_as(draft, now.possessor, body),
        powers=shown.powers if shown else tuple(sorted(sheet_of(draft.view, body).known_powers)),
        wounds=now.wounds,
        level=clock_of(draft.view, body).level,
    )
    draft.show(now.possessor, BORROWED, borrowed)
    if shown and (news := _news(shown, shown.wounds if was.unfelt else was.wounds, borrowed)):
        draft.tell(now.possessor, " ".join(["In that body:", *news]))


def _news(shown: Felt | Borrowed, had: tuple[Wound, ...], now: Felt | Borrowed) -> list[str]:
    news = []
    if now.wounds[: len(had)] != had:
        if had == shown.wounds:
            news.append(f"You now have {wound_words(now.wounds)}.")
        elif shown.wounds:
            news.append("You are healing.")
    elif fresh := now.wounds[len(had) :]:
        news.append(f"You take {wound_words(fresh)}.")
    if now.level is not shown.level:
        news.append(f"You are {now.level.word}.")
    return news


def recover(draft: Draft, who: str, interval: Interval) -> None:
    was = draft.truth.one(CONDITIONS, who)
    if was.fate is Fate.DEAD or not interval.minutes:
        return
    if fights_on(draft, who):
        draft.reason(f"{draft.name(who)} fights on, and gets no rest.")
        return
    if was.possessor:
        draft.cue(
            f"{draft.name(was.possessor)} still possesses {draft.name(who)}. "
            "Sever the contact, if it would not last so long."
        )
    now = _rested(was, interval, clock_of(draft.view, who).endurance)
    now = now.but(unconscious_for=was.unconscious_for + interval.minutes)
    mind_was_hurt, mind_is_hurt = (any(w.mind for w in one.wounds) for one in (was, now))
    rises = {
        Fate.BEATEN: True,
        Fate.UNCONSCIOUS: now.unconscious_for >= WAKES_AFTER,
        Fate.COMA: mind_was_hurt and not mind_is_hurt,
    }
    now = now.but(fate=Fate.STANDING if rises.get(was.fate) else was.fate)
    if was.fate is Fate.UNCONSCIOUS or now.but(unconscious_for=0) != was:
        change_condition(draft, who, **dict(now))
        level = clock_of(draft.view, who).level.word
        draft.reason(f"{draft.name(who)} is {level}, with {wound_words(now.wounds)}.")


def _rested(was: Condition, interval: Interval, endurance: int) -> Condition:
    """Time spent busy counts half."""
    halves = interval.minutes * {"rest": 2, TOIL: 0}.get(interval.pastime, 1) + was.half_minute
    rest, half_minute = divmod(halves, 2)
    collapse = level_starts(endurance)[Exertion.COLLAPSING]
    recovered, part = divmod(collapse * rest + was.part_recovered, FULL_REST)
    exerted = max(0, min(was.exerted, collapse) - recovered)
    wounds, rested = [], []
    for index, wound in enumerate(was.wounds):
        earlier = was.rested[index] if index < len(was.rested) else 0
        harm, left = heal(wound.harm, earlier + rest, endurance)
        if harm:
            wounds.append(wound.but(harm=harm))
            rested.append(left)
    return was.but(
        wounds=tuple(wounds),
        rested=tuple(rested),
        exerted=exerted,
        half_minute=half_minute if exerted or wounds else 0,
        part_recovered=part if exerted else 0,
    )


def fights_on(draft: Draft, who: str, ends: bool = True) -> bool:
    """Before rest or travel: the GM's call on a fight that they are in, advised by `ends`."""
    found = duel_of(draft.truth, who)
    if found is None:
        return False
    (key, duel), name = found, draft.name(who)
    draft.warn(f"{name} is still in a fight: {duel_title(draft.view, duel)}.")
    index = duel.side_of(who)
    side = duel.sides[index]
    leads = side.who == who
    label = (
        f"{duel_title(draft.view, duel)} ends first" if leads else f"{name} leaves the fight first"
    )
    if not draft.call_flag(f"fight-over-{key if leads else who}", label, ends):
        return True
    if leads:
        end_duel(draft, key, duel, FIGHT_OVER)
    else:
        others = tuple(ally for ally in side.allies if ally != who)
        save_duel(draft, key, duel.with_side(index, side.but(allies=others)))
        tell_left(draft, who)
    return False
