"""Changing a character's condition, and telling whoever feels it."""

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
    runner,
    sheet_of,
)
from kolvir.books.diceless.play.duel_views import save, tell
from kolvir.books.diceless.play.shelves import BOUTS, Contact, duel_of
from kolvir.books.diceless.rules.wounds import Wound, wound_words
from kolvir.core.drafts import Draft


def change(draft: Draft, who: str, told: bool = True, **changes: object) -> None:
    """Changes a character's condition, and tells them exactly what they are newly shown."""
    was = draft.truth.one(CONDITIONS, who)
    now = was.but(**changes).but(unfelt=not told)
    if now.fate is Fate.BEATEN and was.fate not in AWAKE:
        # Losing a fight wakes nobody, and drives out no possessor.
        now = now.but(fate=was.fate)
        if was.possessor:
            change(draft, was.possessor, told, fate=Fate.BEATEN)
    if now.fate is not Fate.UNCONSCIOUS:
        now = now.but(unconscious_for=0)
    if now.fate is not Fate.POSSESSED:
        now = now.but(possessor="", contact=None)
    draft.put(CONDITIONS, now, who)
    if was.possessor not in ("", now.possessor):
        _send_back(draft, was.possessor, who)
    if now.fate not in AWAKE and (body := body_of(draft.truth, who)) != who:
        free(draft, body)
    if told and now.possessor:
        _feel_borrowed(draft, who, was, now)
    elif told:
        _feel(draft, who, was, now)


def hurt(draft: Draft, who: str, wound: Wound) -> None:
    change(draft, who, wounds=(*draft.truth.one(CONDITIONS, who).wounds, wound))


def tire(draft: Draft, who: str, minutes: int) -> None:
    change(draft, who, exerted=draft.truth.one(CONDITIONS, who).exerted + minutes)


def possess(draft: Draft, victim: str, possessor: str, contact: Contact) -> None:
    change(draft, victim, fate=Fate.POSSESSED)
    tell(draft, possessor, "You are in the body of {foe}. Your own lies helpless.", foe=victim)
    change(draft, victim, possessor=possessor, contact=contact)


def free(draft: Draft, victim: str) -> None:
    """Severs the contact that a possession depends on."""
    change(draft, victim, fate=Fate.STANDING)


def _send_back(draft: Draft, possessor: str, body: str) -> None:
    draft.reason(f"The contact is gone, so {draft.name(possessor)} leaves {draft.name(body)}.")
    draft.show(possessor, BORROWED, None)
    draft.tell(possessor, "You are back in your own body.")
    if found := duel_of(draft.truth, body):
        # The fight goes on, and the body's owner chooses the next move.
        key, duel = found
        draft.show(possessor, BOUTS, None)
        sides = tuple(side.undeclared(side.last) for side in duel.sides)
        led = any(side.who == body for side in duel.sides)
        save(draft, key, duel.but(sides=sides, turn=draft.new_id("turn")) if led else duel)


def _feel(draft: Draft, who: str, was: Condition, now: Condition) -> None:
    shown = draft.seen_by(who).one(FELT, who)
    felt = Felt(wounds=now.wounds, level=runner(draft.view, who).level, fate=now.fate)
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
            "Until you tick their wounds, their page does not list this one either."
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
        name=draft.name_for(now.possessor, body),
        powers=shown.powers if shown else tuple(sorted(sheet_of(draft.view, body).known_powers)),
        wounds=now.wounds,
        level=runner(draft.view, body).level,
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
