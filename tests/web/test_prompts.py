"""In random play of every book, the screens, the prompts and the refusals agree."""

import os
import re
from contextlib import suppress
from itertools import chain
from random import Random

import pytest
from pydantic import ValidationError

from kolvir.core import catalogue
from kolvir.core.fields import word_for
from kolvir.core.prompts import Prompt
from kolvir.core.views import Role
from kolvir.features.talk.commands import NoteToGm
from kolvir.table import prompts
from kolvir.table.referee import objection, stray
from kolvir.web.pages import pages_for
from kolvir.web.renderer import PageRenderer
from kolvir.web.ui import Query, hidden_words
from kolvir.web.viewer import viewer_of
from tests.monkey import Monkey
from tests.visiting import Parsed

MOVES, EVERY = 60 * int(os.environ.get("KOLVIR_WALKS", "1")), 4


class Drawn:
    """A form as one of its buttons sends it."""

    def __init__(self, verb, form):
        self.verb, self.hidden, self.open = verb, {}, dict(form.choices)
        for name, word in form.fields:
            self.hidden.setdefault(name, []).append(word)
        for name, word in form.buttons + form.ticks:
            self.open[name] = [*self.open.get(name, []), word]
        self.actors = self.open.get("_actor") or self.hidden.get("_actor", [""])

    def sends(self, prompt):
        return (
            self.verb == prompt.verb
            and prompt.actor in self.actors
            and all(self._settles(name, value) for name, value in prompt.settled.items())
            and all(self._keeps_to(name, choices) for name, choices in prompt.choices.items())
        )

    def _settles(self, name, value):
        words, hidden = hidden_words(value), self.hidden.get(name, [""])
        # One form may stand for several prompts, with a button or a stamp for each.
        offered = {*self.open.get(name, []), *hidden[-1].split()}
        return words == hidden or set(words) <= offered

    def _keeps_to(self, name, choices):
        return set(self.hidden.get(name, [])) <= {"", *(word_for(one.value) for one in choices)}


def forms_in(html):
    for text in re.findall(r"<form\b.*?</form>", html, re.S):
        # What was sent back keeps its form, whatever is open now, so that its words are not lost.
        if "/do/" in text and 'name="_again"' not in text:
            (form,) = Parsed(text).forms
            buttons = re.findall(r'<button\b(?:[^>]*?formaction="([^"]*)")?([^>]*)>', text)
            live = (to for to, rest in buttons if not re.search('disabled|type="button"', rest))
            for action in {to or form.action for to in live}:
                if "/do/" in action:
                    yield Drawn(action.rpartition("/")[2], form)


def faults_of_screens(seat):
    viewer = viewer_of(seat, "")

    def drawing(page):
        return "".join(PageRenderer(viewer, page, Query()).panels.pieces(viewer))

    home = drawing("home").partition("<main")[2]
    own = [screen for screen in seat.book.screens() if screen.name in pages_for(viewer)]
    # A long form may have a screen of its own, if more than the menu leads there.
    linked = [screen.name for screen in own if f'/page/{screen.name}"' in home]
    pages = {*linked, *(screen.name for screen in own if screen.menu)}
    forms = {"home": [*forms_in(home)]} | {
        page: [*forms_in(drawing(page))] for page in sorted(pages)
    }
    at_hand = [form for page in ("home", *linked) for form in forms[page]]
    for page, drawn in forms.items():
        for form in drawn:
            for actor in form.actors:
                offered = prompts.prompts_for(seat.book, seat.view_for(actor), [form.verb])
                if not any(map(form.sends, offered)):
                    yield (
                        f"{seat.role}’s {page}: a form for {form.verb} matches no prompt",
                        form.hidden,
                    )
    for prompt in seat.prompts():
        if prompt.asked and not any(form.sends(prompt) for form in at_hand):
            yield f"{seat.role}: {prompt.verb} is asked, but has no form at home", prompt.settled


def fillings(prompt, view, monkey):
    """Ways to fill in a prompt, the plainest first."""
    random = monkey.random
    fields = [(spec, prompt.choices_for(spec, view)) for spec in prompt.open_fields()]
    for attempt in range(30):
        given = {**prompt.suggested, **prompt.settled}
        for spec, options in fields:
            if (spec.required and spec.name not in given) or (attempt and random.random() < 0.5):
                if options:
                    some = random.sample(options, random.randint(1, min(3, len(options))))
                    values = tuple(one.value for one in some)
                    given[spec.name] = values if spec.many else values[0]
                elif options is None:
                    with suppress(ValidationError):
                        given[spec.name] = monkey._fill(spec, view)
        yield given


def first_taken(prompt, view, candidates):
    """The first of these fillings that is not refused, or else None and the first refusal."""
    refusals = []
    for given in candidates:
        with suppress(ValidationError):
            command = prompt.command.model_validate(given)
            why = stray(command, view) or command.too_late(view) or objection(command, view)
            if not why:
                return given, ""
            refusals.append(why)
    return None, refusals[:1]


def faults_of_choices(seat, monkey):
    view = seat.view
    for prompt in seat.prompts():
        fields = [(spec, prompt.choices_for(spec, view)) for spec in prompt.open_fields()]
        taken, why = first_taken(prompt, view, fillings(prompt, view, monkey))
        if taken is None:
            # A badge code or a sheet is refused for what is typed, which no prompt can foresee.
            if not any(spec.kind in ("text", "group") and not some for spec, some in fields):
                yield f"{prompt.verb} is refused for anything", why
            continue
        for spec, options in fields:
            if options:
                value = monkey.random.choice(options).value
                chosen = {spec.name: (value,) if spec.many else value}
                others = chain([taken], fillings(prompt, view, monkey))
                found, why = first_taken(prompt, view, (given | chosen for given in others))
                if found is None and why:
                    yield f"{prompt.verb} is refused for a choice of {spec.name}", (value, why)


def faults(game, moves):
    player, filler, found = Monkey(game.book, Random(5)), Monkey(game.book, Random(6)), {}
    for _ in range(0, moves, EVERY):
        gm, *others = map(game.seat_object, game.table.state.open_seats())
        players = [seat for seat in others if seat.role is Role.PLAYER]
        asked = [seat for seat in players if any(prompt.asked for prompt in seat.prompts())]
        some = filler.random.sample(asked or players, min(1, len(players)))
        for seat in (gm, *some):
            found |= dict(faults_of_screens(seat))
        for seat in some:
            found |= dict(faults_of_choices(seat, filler))
        player.play(game, EVERY)
    return found


@pytest.mark.parametrize("book", catalogue.names())
def test_screens_draw_the_prompts_and_prompts_offer_nothing_that_is_refused(sitting, book):
    found = faults(sitting(book, demo=True), MOVES)
    assert not found, "\n".join(f"{fault}: {example}" for fault, example in found.items())


@pytest.mark.parametrize(
    ("planted", "fault"),
    [
        ([], "a form for note-to-gm matches no prompt"),
        ([Prompt(NoteToGm, asked=True, settled={"words": "Help"})], "note-to-gm is asked, but"),
        ([Prompt(NoteToGm, settled={"words": ""})], "note-to-gm is refused for anything"),
    ],
)
def test_a_planted_disagreement_is_found(sitting, monkeypatch, planted, fault):
    game = sitting(catalogue.names()[0])
    game.add(game.book.demo().players[0])
    usual = prompts.prompters_of(game.book)
    monkeypatch.setattr(
        prompts, "prompters_of", lambda _: usual | {"note-to-gm": lambda _: planted}
    )
    assert any(fault in one for one in faults(game, 1))
