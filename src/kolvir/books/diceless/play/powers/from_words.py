"""A deed that a player asks for in their own words is ruled as its form would have been."""

import re
from collections import Counter

from kolvir.books.diceless.play.powers import journeys, workings
from kolvir.books.diceless.play.powers.destinations import destinations
from kolvir.books.diceless.play.powers.readying import LOGRUS, PATTERN, SPELL, Prepare
from kolvir.books.diceless.rules import deeds
from kolvir.books.diceless.rules.deeds import Deed, find
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.values import LINE_LIMIT
from kolvir.features.trumps.decks import PaintTrump

_JOURNEYS = {
    command.deed: command
    for command in (journeys.ShiftShadow, journeys.Hellride, journeys.TravelByLogrus)
}
_CASTS = r"(?:cast|us|unleash|releas|loos)(?:e|es|s|ing)? (?:my |the )?[“\"]?"
_NAMED = r"((?-i:[A-Z][\w’'-]*(?: (?:of )?[A-Z][\w’'-]+)*))"
_AT = r"(?:on|upon|at|against) "
_WITH = r"(?:(?<!speak )(?<!talk )(?<!meet )with|(?:tak|bring|lead|carry)(?:e|es|s|ing)?) "
_TOWARDS = r"(?:to|for|towards?) "
_CLAUSE_END = re.compile(r"[.,;!?\n]| (?:and|then|so) ")
_LEAD_IN = re.compile(r"^[\s:]*(?:(?:up|into|to|of|called|named)\b\s*)?", re.IGNORECASE)


def deed_asked(draft: Draft, words: str) -> tuple[Deed, str] | None:
    """The deed and the words after it. A spell can be hung or cast by its name alone."""
    if found := deeds.deed_in(words):
        return found
    hung = workings.hung(draft.truth, draft.actor)
    if any(find(_CASTS + re.escape(name), words) for name in hung):
        return deeds.CAST, ""
    # A person can be cast out, and a sword hung on a wall.
    cast = find(rf"cast(?:s|ing)? {_NAMED}(?=\s*(?:$|[.,;!]|and |{_AT}))", words)
    hang = find(rf"hang(?:s|ing)? {_NAMED}(?=\s*(?:$|[.,;!]|and |with ))", words)
    for deed, match in ((deeds.CAST, cast), (deeds.HANG, hang)):
        if match and not _people_named(draft, "", match[1]):
            return deed, match[1]
    return None


def rule_as(draft: Draft, deed: Deed, words: str, rest: str, against: str) -> None:
    if deed in (deeds.CAST, deeds.POWER_WORD):
        against = _target(draft, against or next(iter(_people_named(draft, _AT, words)), ""))
    if deed is not deeds.CAST:
        _command(draft, deed, words, rest, against).decide(draft)
        return
    hung = workings.hung(draft.truth, draft.actor)
    advised = _spell_named(draft, words) or ""
    if not advised and len(hung) == 1 and find(r"(?:my|the|hung) spell", words):
        (advised,) = hung
    options = {"": "One that is not hung", **hung}
    if spell := hung and draft.call("spell", "The spell is", advised, options):
        workings.CastSpell(spell=spell, target=against).decide(draft)
    else:
        workings.cast_unhung(draft, against)


def _people_named(draft: Draft, before: str, words: str) -> list[str]:
    """Those whom the actor knows, named after `before` in full or by a last name."""
    known = draft.view.of(draft.actor).cast()
    lasts = Counter(name.rpartition(" ")[2] for name in known.values())
    forms = {}
    for who, name in known.items():
        last = name.rpartition(" ")[2]
        forms[who] = (name, last) if last.istitle() and lasts[last] == 1 else (name,)
    # Only names that occur become patterns, since a cast can be large.
    said = {
        who: "|".join(map(re.escape, names))
        for who, names in forms.items()
        if names[-1].casefold() in words.casefold()
    }
    others = rf"(?:(?:{'|'.join(said.values())})(?:,? and |, ))*"
    return [
        who
        for who, name in said.items()
        if who != draft.actor and find(rf"{before}{others}(?:{name})(?![’']s)", words)
    ]


def _target(draft: Draft, advised: str) -> str:
    cast = {"": "Nobody"} | draft.view.cast()
    cast.pop(draft.actor, None)
    return draft.call("target", "It is aimed at", advised, cast)


def _spell_named(draft: Draft, words: str) -> str | None:
    hung = sorted(workings.hung(draft.truth, draft.actor), key=len, reverse=True)
    return next((name for name in hung if find(re.escape(name), words)), None)


def _command(draft: Draft, deed: Deed, words: str, rest: str, against: str) -> Command:
    if deed is deeds.WALK:
        return journeys.WalkPattern(elsewhere=_place_named(draft, rest))
    if deed in _JOURNEYS:
        company = tuple(_people_named(draft, _WITH, words))
        return _JOURNEYS[deed](elsewhere=_place_named(draft, rest), companions=company)
    if deed in (deeds.SUMMON, deeds.CALL_PATTERN):
        return Prepare(what=LOGRUS if deed is deeds.SUMMON else PATTERN)
    if deed is deeds.POWER_WORD:
        return workings.SpeakPowerWord(words=words, target=against)
    guess = _LEAD_IN.sub("", _CLAUSE_END.split(rest)[0]).strip()
    if deed is deeds.CHANGE_SHAPE:
        return workings.ChangeShape(
            form=_said(draft, "Into", "" if find("back|own", guess) else guess)
        )
    if deed is deeds.HANG:
        spell = _said(draft, "The spell’s name", guess.partition(" with ")[0])
        slow = find(r"with (?!no )(?:\w+ )?l[iy]nchpins?", words)
        lynchpins = draft.call_flag("lynchpins", "It has lynchpins", bool(slow))
        return Prepare(what=SPELL, spell=spell, lynchpins=lynchpins)
    if deed is deeds.CONJURE:
        return workings.Conjure(what=_said(draft, "What is conjured", guess) or "something")
    return PaintTrump(of=_said(draft, "A Trump of", guess) or "someone")


def _said(draft: Draft, label: str, guess: str) -> str:
    return draft.call_text("what", label, guess[:LINE_LIMIT]).strip()[:LINE_LIMIT]


def _place_named(draft: Draft, rest: str) -> str:
    """One that they know, or else a name in capitals. The GM settles it either way."""
    known = sorted(destinations(draft.view.of(draft.actor)), key=len, reverse=True)
    for name in known:
        if find(_TOWARDS + re.escape(name), rest):
            return name
    found = find(rf"{_TOWARDS}((?:the )?{_NAMED})", rest)
    return found[1][:LINE_LIMIT] if found else ""
