"""What the game asks a seat now, as messages with buttons. The GM is asked for her NPCs too."""

from collections.abc import Iterable, Iterator
from functools import partial

from kolvir.core.fields import field_specs
from kolvir.core.prompts import Prompt
from kolvir.discord.board import Notice, Standing, answer_key
from kolvir.discord.claims import Claim
from kolvir.discord.controls import LONGEST_BUTTON, Button, Menu, Message, bold, digest, messages
from kolvir.discord.forms import Form
from kolvir.discord.moves import QUESTION, actor_mark, by_mark, words_of
from kolvir.discord.taps import control_id
from kolvir.discord.text import escaped, length
from kolvir.features.post.commands import SendOrders
from kolvir.table.prompts import prompts_for, questions_for
from kolvir.table.seat import Seat

Question = dict[str, Prompt]
"""The answers to one question, by their marks."""


def question_notices(seat: Seat, claim: Claim) -> Iterator[Notice]:
    own = seat.view
    npcs = [who for who in own.cast() if not own.is_played(who)] if own.is_gm else []
    for actor in ["", *npcs]:
        view = seat.view_for(actor)
        verbs = dict.fromkeys(one.verb for one in questions_for(seat.book, view))
        if actor:
            # A turn by post waits for players alone.
            verbs.pop(SendOrders.verb(), None)
        name = f"For {own.name(actor)}" if actor else ""
        for question in _questions(by_mark(prompts_for(seat.book, view, verbs))):
            forms = {mark: Form(prompt, view, {}) for mark, prompt in question.items()}
            about = words_of(next(iter(question.values())))
            draw = partial(_draw, claim, name, forms)
            yield Notice(digest(list(question)), f"{name}: {about}" if name else about, draw)


def question_ending(seat: Seat, claim: Claim, standing: Standing) -> str:
    sent = seat.sent_under(answer_key(claim, standing.number))
    return f"Answered: {sent[0].label}" if sent else "No longer asked."


def _questions(marked: Question) -> Iterable[Question]:
    """Prompts are one question if they have the same words, or are meant for the same moment."""
    by_words: dict[str, Question] = {}
    for mark, prompt in marked.items():
        if prompt.asked:
            by_words.setdefault(prompt.words, {})[mark] = prompt
    questions: dict[object, Question] = {}
    for words, question in by_words.items():
        moment = _moment(next(iter(question.values())))
        taken = {one.label for one in questions.get(moment, {}).values()}
        joins = moment and taken.isdisjoint(one.label for one in question.values())
        questions.setdefault(moment if joins else words, {}).update(question)
    return questions.values()


def _moment(prompt: Prompt) -> tuple[str, ...]:
    unasked = (spec.name for spec in field_specs(prompt.command, prompt.settled) if spec.unasked)
    return tuple(f"{name}={prompt.settled[name]}" for name in unasked if prompt.settled[name])


def _draw(claim: Claim, name: str, forms: dict[str, Form], number: int) -> list[Message]:
    first = next(iter(forms.values())).prompt
    lines, who = [bold(name)] * bool(name) + [escaped(words_of(first))], actor_mark(first.actor)
    controls: list[Button | Menu] = []
    for at, (mark, form) in enumerate(forms.items(), 1):
        label, words = form.prompt.label, form.prompt.words
        is_cut = length(label) > LONGEST_BUTTON
        label = f"{at}. {label}" if is_cut else label
        if words != first.words:
            lines.append(f"{bold(label)}: {escaped(words)}")
        elif is_cut:
            lines.append(bold(label))
        control = control_id(claim, "move", f"{QUESTION}{number}", who, mark)
        if menu := form.lone_menu:
            controls.append(Menu(f"{label}: {menu.label}", control, menu.options))
        else:
            controls.append(Button(label, control, is_main=True))
    controls.append(Button("Other moves", control_id(claim, "moves", who)))
    return messages("\n".join(lines), controls)
