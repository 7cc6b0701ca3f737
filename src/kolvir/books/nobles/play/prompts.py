"""Every command in the order of the menus, and how each is put to a seat."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from kolvir.base.words import capitalised, listed, match
from kolvir.books.nobles.play import (
    advancement,
    cooperation,
    creations,
    dangers,
    fights,
    hooks,
    ordeals,
    projects,
    shelves,
    standing_effects,
    surroundings,
)
from kolvir.books.nobles.play import gm_commands as gm
from kolvir.books.nobles.play.action_plan import AIMS
from kolvir.books.nobles.play.attempts import Attempt, Judge, ReleaseSpell
from kolvir.books.nobles.play.character import (
    any_attribute,
    awaiting_a_place,
    character,
    ground_of,
    living,
    locations,
    nobles,
    own_means,
    peopled_places,
)
from kolvir.books.nobles.play.deed import AS_NEEDED, SPEND_FOR
from kolvir.books.nobles.play.feat_points import kept_up, playable_counts
from kolvir.books.nobles.play.project_progress import time_to_finish
from kolvir.books.nobles.rules.actions import Care
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, FORTUNE, SPENDS
from kolvir.books.nobles.rules.tarot import deck
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.commands import Command
from kolvir.core.prompts import Choice, Prompt, Prompter, choices, one_tap
from kolvir.core.views import View

_FATAL = {FATAL_SPEND: "Deals a Fatal Wound."}
_SPENDS = [Choice(spend, str(spend), _FATAL.get(spend, "")) for spend in SPENDS]
_EFFORTS = [
    Choice(word, capitalised(word), _FATAL.get(n or 0, "")) for word, n in SPEND_FOR.items()
]
_DEED = {
    "aim": choices(AIMS),
    "care": [Choice(care, care.capitalize()) for care in get_args(Care)],
    "second_spend": _SPENDS,
}


@dataclass(frozen=True)
class NoblePrompt(Prompt):
    """With what a screen needs to lay it out. Its `words` say all of it too."""

    about: str = ""
    """The key of the character, effect, project or place that it stands beside."""
    pile: str = ""
    """The Attribute whose Tarot cards it plays."""
    how_many: str = ""
    """The numbers of those cards that make a legal spend, in words."""
    warning: str = ""


Prompts = Iterator[NoblePrompt]


def _form(command: type[Command], words: str = "", **options: Any) -> NoblePrompt:
    about = " ".join(inspect.cleandoc(command.__doc__ or "").split())
    return NoblePrompt(command, words=f"{words} {about}".strip(), **options)


def _tap(view: View, command: Command, label: str, words: str, about: str = "") -> Prompts:
    """A command as it stands, with what the view shows of it. Nothing if it would be refused."""
    if not command.refusal(view):
        yield NoblePrompt(**vars(one_tap(view, command, label, words)), about=about)


def _with_effort(view: View, prompt: NoblePrompt, *fields: str) -> NoblePrompt:
    """Asks for those fields and for how hard, in words or as a number as the campaign prefers."""
    in_numbers = view.facts.one(SETTINGS).speech == "numbers"
    name, options = ("spend", _SPENDS) if in_numbers else ("effort", _EFFORTS)
    return replace(prompt, choices={**prompt.choices, name: options}, only=(*fields, name))


def _with_cards(view: View, prompt: NoblePrompt, *fields: str) -> Prompts:
    """One for each Tarot pile that the player can play from, with the means that draw on it."""
    settings, means = view.facts.one(SETTINGS), character(view.facts, view.me).means().values()
    piles = view.facts.one(shelves.PILES, view.me).cards if settings.tarot else {}
    for attribute, pile in piles.items():
        held, meanings = kept_up(view.facts, view.me, attribute), deck(settings)
        using = [Choice(each.name, each.label) for each in means if each.attribute == attribute]
        counts = [count for count in playable_counts(held) if count <= len(pile)]
        if not (using and counts):
            continue
        more = f"more, on top of the {held} that you keep up," if held else "cards"
        how_many = f"{listed(map(str, counts), 'or')} {more} from your {attribute} pile, or none"
        fatal = FATAL_SPEND - held
        warning = f"Playing {fatal} cards deals you a Fatal Wound." if fatal in counts else ""
        cards = [Choice(card, card, meanings.get(card, "")) for card in pile]
        usual = prompt.suggested["using"]
        yield replace(
            prompt,
            label=f"{prompt.command.label} with {attribute} cards",
            words=f"{prompt.words} Play {how_many}. {warning}".strip(),
            choices={**prompt.choices, "using": using, "cards": cards},
            suggested={"using": next((o for o in using if o.value == usual), using[0]).value},
            only=(*fields, "cards"),
            pile=attribute,
            how_many=how_many,
            warning=warning,
        )


def _attempt(view: View) -> Prompts:
    in_numbers = view.facts.one(SETTINGS).speech == "numbers"
    fields = ["words", "using", "aim", "target", "lasts", "unit", "lasting"]
    fields += ["penetration", "imposed", "speed"] if in_numbers else ["care"]
    fields += ["second", "second_spend"]
    attempt = _form(Attempt, "What do you do?", choices=_DEED, suggested={"using": ASPECT})
    with_cards = list(_with_cards(view, attempt, *fields))
    yield from with_cards
    dealt = {choice.value for prompt in with_cards for choice in prompt.choices["using"]}
    if rest := [choice for choice in choices(own_means(view)) if choice.value not in dealt]:
        usual = {"using": rest[0].value} | ({"spend": 0} if in_numbers else {})
        attempt = replace(attempt, choices={**_DEED, "using": rest}, suggested=usual)
        yield _with_effort(view, attempt, *fields)
    for key, spell in view.facts.all(shelves.STANDING).items():
        if spell.kind == "spell":
            for store in creations.places_to_hang(character(view.facts, view.me)):
                hang = Attempt(using=store, effort=AS_NEEDED).but(words=f"I hang {spell.name}")
                yield from _tap(view, hang, f"Hang it in {store}", _as_yours(spell), key)


def _as_yours(effect: shelves.StandingEffect) -> str:
    return f"Your {effect.kind} “{effect.name}”."


def _defend(view: View) -> Prompts:
    guard, means = view.facts.one(shelves.GUARDS, view.me), own_means(view)
    words = (
        "How do you defend yourself?" if guard.asked else "If you are attacked, how do you meet it?"
    )
    # As if they had not answered, so that the plainest answer leaves them no worse off.
    weapon = character(view.facts, view.me).weapon().name
    usual: dict[str, object] = {"using": guard.using if guard.using in means else weapon}
    if view.facts.one(SETTINGS).speech == "numbers":
        usual["spend"] = guard.spend or 0
    using = {"using": choices({weapon: means[weapon]} | means)}
    defend = _form(fights.Defend, words, asked=guard.asked, choices=using, suggested=usual)
    yield _with_effort(view, defend, "using")
    yield from _with_cards(view, defend, "using")


def _offer_help(view: View) -> Prompts:
    yield _with_effort(view, _form(cooperation.OfferHelp), "leader", "using", "sabotage")


def _release_spell(view: View) -> Prompts:
    for key in creations.spell_names(view):
        words = _as_yours(view.facts.need(shelves.STANDING, key))
        release = _form(ReleaseSpell, words, label="Release it", settled={"spell": key}, about=key)
        yield _with_effort(view, release, "words", "aim", "target")


def _tend_spell(view: View) -> Prompts:
    for key, effect in view.facts.all(shelves.STANDING).items():
        label = "Stop tending it" if effect.tended else "Tend it daily"
        tend = creations.TendSpell(spell=key, daily=not effect.tended)
        yield from _tap(view, tend, label, _as_yours(effect), key)


def _drop_effect(view: View) -> Prompts:
    for key, effect in view.facts.all(shelves.STANDING).items():
        yield from _tap(view, surroundings.DropEffect(effect=key), "", _as_yours(effect), key)


def _judge(view: View) -> Prompts:
    able = living(view)
    options = {**_DEED, "who": choices(able), "target": choices({"": "Nobody"} | able)}
    yield _form(Judge, settled={"effort": AS_NEEDED}, choices=options | {"spend": _SPENDS})
    for who, last in view.facts.all(shelves.FIGHTS).items():
        if {who, last.target} <= able.keys() and last.using in character(view.facts, who).means():
            aim, verb = ("harm someone", "Strike") if last.deadly else ("outdo someone", "Outdo")
            blow = Judge(who=who, target=last.target, using=last.using, effort=AS_NEEDED)
            label = f"{verb} {able[last.target]} with {last.using}"
            yield from _tap(view, blow.but(aim=aim, lasting=True), label, f"{able[who]} acts.", who)


def _for_the_living(command: type[Command], view: View) -> Prompts:
    yield _form(command, choices={"who": choices(living(view))})


def _ask_defence(view: View) -> Prompts:
    for who, name in living(view).items():
        if view.is_played(who) and not view.facts.one(shelves.GUARDS, who).asked:
            label, words = f"Ask how {name} defends", f"{name} is not told who threatens them."
            yield from _tap(view, fights.AskDefence(who=who), label, words, who)


def _heal(view: View) -> Prompts:
    for who, name in nobles(view).items():
        health = view.facts.one(shelves.HEALTH, who)
        cures = [gm.LIGHTEST, gm.EVERYTHING] if any(health.marked.values()) else [gm.EVERYTHING]
        if health.dead or gm.LIGHTEST in cures:
            yield _on_the_ledger(view, gm.Heal(who=who), f"Heal {name}.", "what", cures)


def _adjust_points(view: View) -> Prompts:
    for who, name in nobles(view).items():
        if pools := list(character(view.facts, who).pools()):
            words = f"{name}’s Feat Points."
            form = _on_the_ledger(view, gm.AdjustPoints(who=who), words, "attribute", pools)
            yield replace(form, label="Give or take Feat Points")


def _on_the_ledger(
    view: View, command: gm.Heal | gm.AdjustPoints, words: str, field: str, options: list[str]
) -> NoblePrompt:
    """A form for one character, with one field narrowed to some options."""
    return _form(
        type(command),
        words,
        settled={"who": command.who, "seen": command.stamp_in(view)},
        choices={field: [Choice(option, capitalised(option)) for option in options]},
        suggested={field: options[0]},
        about=command.who,
    )


def _judge_code(view: View) -> Prompts:
    for who, name in nobles(view).items():
        for code in view.facts.need(SHEETS, who).codes:
            for conduct in ("served", "broken"):
                judge = advancement.JudgeCode(who=who, code=code.name, conduct=conduct)
                words = f"{name} has {conduct} the Code “{code.name}”."
                yield from _tap(view, judge, conduct.capitalize(), words, who)


def _end_effect(view: View) -> Prompts:
    for key, effect in view.facts.all(shelves.STANDING).items():
        words = standing_effects.titled(view, effect)
        for told, label in ((True, "End it"), (False, "End it in secret")):
            yield from _tap(view, surroundings.EndEffect(effect=key, told=told), label, words, key)


def _start_project(view: View) -> Prompts:
    attributes = [Choice(name, name) for name in any_attribute(view) if name != FORTUNE]
    safe = [choice for choice in _SPENDS if choice.value != FATAL_SPEND]
    options = {"who": choices(living(view)), "attribute": attributes, "spend": safe}
    yield _form(projects.StartProject, choices=options)


def _work_on_project(view: View) -> Prompts:
    for key, words in projects.project_names(view).items():
        project = view.facts.need(shelves.PROJECTS, key)
        if (
            not project.done
            and project.owner in living(view)
            and time_to_finish(view.facts, project)
        ):
            yield from _tap(view, projects.WorkOnProject(project=key), "", words, key)


def _close_project(view: View) -> Prompts:
    for key, words in projects.project_names(view).items():
        label = "Put it away" if view.facts.need(shelves.PROJECTS, key).done else "Abandon it"
        yield from _tap(view, projects.CloseProject(project=key), label, words, key)


def _set_scene(view: View) -> Prompts:
    waiting = tuple(awaiting_a_place(view))
    yield _form(surroundings.SetScene, suggested={"who": waiting})
    if waiting and len(peopled_places(view)) == 1 and not match("Shadow", locations(view).values()):
        words = f"Puts {listed(map(view.name, waiting))} in a new place called Shadow."
        first = surroundings.SetScene(name="Shadow", who=waiting)
        yield from _tap(view, first, "Out in Shadow", words)


def _describe_place(view: View) -> Prompts:
    for key, name in locations(view).items():
        command = surroundings.DescribePlace(place=key)
        usual = {"ground": ground_of(view.facts, key)}
        for prompt in _tap(view, command, "", f"What is {name} like?", key):
            yield replace(prompt, only=("ground",), suggested=usual)


def _plain(command: type[Command], **narrowed: list[Choice]) -> dict[type[Command], Prompter]:
    return {command: lambda view: [_form(command, choices=narrowed)]}


PROMPTERS: dict[type[Command], Prompter] = {
    Attempt: _attempt,
    fights.Defend: _defend,
    **_plain(fights.EaseOff),
    cooperation.OfferHelp: _offer_help,
    **_plain(cooperation.WithdrawHelp),
    ReleaseSpell: _release_spell,
    creations.TendSpell: _tend_spell,
    surroundings.DropEffect: _drop_effect,
    **_plain(ordeals.WalkPattern),
    **_plain(ordeals.CrossLogrus, spend=_SPENDS),
    Judge: _judge,
    dangers.Imperil: partial(_for_the_living, dangers.Imperil),
    fights.AskDefence: _ask_defence,
    **_plain(fights.EndFight),
    **_plain(fights.EndScene),
    gm.DealWound: partial(_for_the_living, gm.DealWound),
    gm.Heal: _heal,
    gm.AdjustPoints: _adjust_points,
    **_plain(surroundings.SetEffect),
    surroundings.EndEffect: _end_effect,
    projects.StartProject: _start_project,
    projects.WorkOnProject: _work_on_project,
    projects.CloseProject: _close_project,
    advancement.JudgeCode: _judge_code,
    **_plain(advancement.AwardExperience),
    **_plain(advancement.SpendExperience),
    **_plain(advancement.SetStakes),
    **_plain(gm.LowerFortune),
    **_plain(gm.MoveFocus),
    surroundings.SetScene: _set_scene,
    surroundings.DescribePlace: _describe_place,
    **_plain(gm.LayPile),
    hooks.Refresh: lambda view: [_form(type(command)) for command in hooks.due(view)],
}
