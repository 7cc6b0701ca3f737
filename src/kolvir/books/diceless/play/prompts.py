"""What fighters and the GM can do about a fight, and about advancement, as prompts."""

from collections.abc import Iterator, Mapping
from typing import Any

from kolvir.base.words import capitalised
from kolvir.books.diceless.check import has_bare_rank
from kolvir.books.diceless.play import attacks, condition_commands, gm_commands
from kolvir.books.diceless.play.appearances import targets
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.condition import Fate, fate_of
from kolvir.books.diceless.play.defeat import leaderless
from kolvir.books.diceless.play.disclosures import duel_title
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, Imagine, usable_powers
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, Contact, duel_of, name_of
from kolvir.books.diceless.play.shooting import Shoot
from kolvir.books.diceless.play.wish_lists import WISH_LISTS, HandInWishList, sheet_holders
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.aims import REACH, Aim
from kolvir.books.diceless.rules.moves.clash import KINDS
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import Question
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.commands import Command
from kolvir.core.prompts import Choice, NeverAsked, Prompt, Prompter, choices
from kolvir.core.views import View
from kolvir.features.talk.scenes import scenes_of

_CLOCK_RUNS = {
    "someone tires further": "Fight on until someone tires",
    "someone falls": "Fight it out to the end",
}


def _unrefused(view: View, command: Command, field: str, labels: Mapping[Any, str]) -> list[Choice]:
    """Those values of one field with which the command would not be refused."""
    return [c for c in choices(labels) if not command.but(**{field: c.value}).refusal(view)]


def _declare(view: View) -> Iterator[Prompt]:
    bout = view.facts.need(BOUTS)
    feigns = {feign: capitalised(feign.words) for feign in Feign}
    moves = [
        Choice(move.name, move.name.capitalize(), move.hint, kind)
        for kind, of_that_kind in KINDS[bout.arena].items()
        for move in of_that_kind
        if move.name in bout.moves
    ]
    options = {
        "move": [Choice("", "No set move", "Then say what you do."), *moves],
        "feign": _unrefused(view, Declare(move=bout.moves[0]), "feign", feigns),
    }
    if bout.arena is Arena.PSYCHE:
        options["aim"] = [Choice(a, a.capitalize(), f"It takes {REACH[a].takes}.") for a in Aim]
    if ready := usable_powers(view):
        options["power"] = choices({"": "None", **ready})
    rival = name_of(view, bout.rival)
    if bout.order:
        words = f"Waiting for {rival}, and then for the GM."
    else:
        words = "Your rival has chosen. " if bout.rival_ready else ""
        words += f"It is your move against {rival}. Only the GM will see it."
    yield Prompt(
        Declare,
        "Change your mind" if bout.order else "",
        words,
        asked=not bout.order,
        settled={"turn": bout.turn},
        choices=options,
        suggested={"aim": Aim.MIND} if "aim" in options else {},
        only=("words", *options),
    )


def _answer(view: View) -> Iterator[Prompt]:
    bout = view.facts.need(BOUTS)
    question = Question[bout.asked]
    words = capitalised(question.words.format(foe=name_of(view, bout.rival)))
    for bites, label in ((True, question.bite), (False, question.refuse)):
        settled = {"bites": bites, "turn": bout.turn, "asked": bout.asked}
        yield Prompt(Answer, label, words, asked=True, settled=settled)


def _imagine(view: View) -> Iterator[Prompt]:
    """Never asked, since the exchanges go on without it."""
    if vision := view.facts.need(BOUTS).to_imagine:
        form = f"What form does {name_of(view, vision.of)} take?"
        words = form if vision.of else "Where do the minds meet?"
        yield Prompt(Imagine, f"Choose the {vision.part}", words, settled={"part": vision.part})


def _at_another(command: type[Command]) -> Prompter:
    return NeverAsked(lambda view: [Prompt(command, choices={"target": choices(targets(view))})])


@NeverAsked
def _make_contact(view: View) -> Iterator[Prompt]:
    bout, others = view.facts.get(BOUTS), targets(view).items()
    if reached := choices({who: name for who, name in others if not bout or who == bout.rival}):
        labels = {way: capitalised(way) for way in Contact if way is not Contact.TRUMP}
        ways = _unrefused(view, MakeContact(target=reached[0].value), "way", labels)
        yield Prompt(
            MakeContact, choices={"target": reached, "way": ways}, suggested={"way": Contact.TOUCH}
        )


def _start_duel(view: View) -> Iterator[Prompt]:
    free = choices({who: name for who, name in view.cast().items() if not duel_of(view.facts, who)})
    if len(free) > 1:
        fighters = {"first": free, "second": free}
        yield Prompt(gm_commands.StartDuel, choices=fighters, suggested=_usual_onlookers(view))


def _usual_onlookers(view: View) -> dict[str, bool]:
    """While a scene is kept from any player, so is a fight."""
    scenes, players = scenes_of(view.facts, "scene").values(), view.players()
    shared = all(scene.public or all(map(scene.presence, players)) for scene in scenes)
    return {"public": shared, "witnessed": True} if scenes else {}


def _change_duel(view: View) -> Iterator[Prompt]:
    for key, duel in view.facts.all(DUELS).items():
        first, second = (view.name(side.who) for side in duel.sides)
        yield Prompt(
            gm_commands.ChangeDuel,
            words=f"The first fighter is {first}, and the second {second}.",
            settled={"duel": key, "seen": gm_commands.terms_stamp(duel)},
            suggested=gm_commands.terms_of(duel) | {"witnessed": duel.witnessed},
        )


def _add_factor(view: View) -> Iterator[Prompt]:
    for key, duel in view.facts.all(DUELS).items():
        sides = {index: f"For {view.name(side.who)}" for index, side in enumerate(duel.sides)}
        yield Prompt(
            gm_commands.AddFactor,
            words=duel_title(view, duel),
            settled={"duel": key, "seen": gm_commands.terms_stamp(duel)},
            choices={"side": choices(sides)},
        )


def _run_clock(view: View) -> Iterator[Prompt]:
    command = gm_commands.RunClock
    for key, duel in view.facts.all(DUELS).items():
        title, settled = duel_title(view, duel), {"duel": key, "turn": duel.turn}
        if leaderless(view, duel):
            sent = any(isinstance(one, command) and one.turn == duel.turn for one in view.waiting)
            yield Prompt(command, "Take them out of the fight", title, not sent, settled, only=())
        else:
            for until, label in _CLOCK_RUNS.items():
                yield Prompt(command, label, title, settled={**settled, "until": until})


def _end_duel(view: View) -> Iterator[Prompt]:
    for key, duel in view.facts.all(DUELS).items():
        yield Prompt(gm_commands.EndDuel, words=duel_title(view, duel), settled={"duel": key})


def _for_each(command: type[Command], fate: Fate) -> Prompter:
    return lambda view: [
        Prompt(command, words=f"{name} is {fate}.", settled={"who": who})
        for who, name in condition_commands.with_fate(view, fate).items()
    ]


def _hand_in_wish_list(view: View) -> Iterator[Prompt]:
    own = view.facts.one(WISH_LISTS, view.me)
    yield Prompt(
        HandInWishList,
        words="The GM asks what you would spend new points on." if own.asked else "",
        asked=own.asked,
        suggested={name: getattr(own, name) for name in HandInWishList.model_fields},
    )


def _award_points(view: View) -> Iterator[Prompt]:
    sheets = view.facts.all(SHEETS)
    able = {
        who: name for who, name in view.cast_with(SHEETS).items() if not has_bare_rank(sheets[who])
    }
    if able:
        usual = (who for who in sheet_holders(view) if fate_of(view, who) is not Fate.DEAD)
        to = tuple(who for who in usual if who in able)
        yield Prompt(AwardPoints, choices={"to": choices(able)}, suggested={"to": to})


PROMPTS: Mapping[type[Command], Prompter] = {
    Declare: _declare,
    Answer: _answer,
    Imagine: _imagine,
    attacks.Attack: _at_another(attacks.Attack),
    Shoot: _at_another(Shoot),
    MakeContact: _make_contact,
    gm_commands.StartDuel: _start_duel,
    gm_commands.ChangeDuel: _change_duel,
    gm_commands.AddFactor: _add_factor,
    gm_commands.RunClock: _run_clock,
    gm_commands.EndDuel: _end_duel,
    condition_commands.SeverContact: _for_each(condition_commands.SeverContact, Fate.POSSESSED),
    condition_commands.Rally: _for_each(condition_commands.Rally, Fate.BEATEN),
    HandInWishList: _hand_in_wish_list,
    AwardPoints: _award_points,
}
