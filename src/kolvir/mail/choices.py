"""Prompts as numbered choices in a letter, and a numbered answer as a command."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from pydantic_core import to_json

from kolvir.base.errors import Refused
from kolvir.base.words import fold, listed
from kolvir.core.commands import Command
from kolvir.core.faults import fault_at, validated
from kolvir.core.fields import FieldSpec, word_for
from kolvir.core.from_text import from_text
from kolvir.core.prompts import Choice, Prompt
from kolvir.core.views import View
from kolvir.features.post.commands import SendOrders
from kolvir.mail.records import Option

_MOST_SPREAD = 30
# "3 guards come" is no answer, but "3", "3. I lunge" and "3 25" are.
_NUMBER = re.compile(r"[#(*]*(\d{1,3})(?:[.):,*]+(?:\s+|$)|\s+[-–—]\s+|\s+(?=\d+\s*$)|\s*\n|$)")


def signature(prompt: Prompt) -> str:
    """A digest that tells this question from a later one, however its words change."""
    # Orders settle nothing, and only their words say which turn is meant.
    turn = prompt.words if prompt.verb == SendOrders.verb() else ""
    parts = [prompt.verb, sorted(prompt.settled.items()), turn]
    return hashlib.sha256(to_json(parts)).hexdigest()[:16]


def can_be_written(prompt: Prompt) -> bool:
    unwritten = (spec for spec in prompt.open_fields() if spec.kind in ("group", "picture"))
    return not any(spec.required or spec.kind == "group" for spec in unwritten)


def numbered(prompts: Sequence[Prompt], view: View) -> tuple[list[str], list[Option]]:
    """The letter's lines, and what each number stands for."""
    lines: list[str] = []
    options: list[Option] = []
    for words, group in groupby(prompts, lambda prompt: prompt.words):
        lines += ["", *filter(None, [words])]
        for prompt in group:
            spread = _spread(prompt, view, is_alone=len(prompts) == 1)
            option = Option(verb=prompt.verb, prompt=signature(prompt), label=prompt.label)
            if spread:
                for choice in prompt.choices_for(spread, view) or ():
                    options.append(option.but(preset={spread.name: word_for(choice.value)}))
                    lines.append(f"{len(options)}. {prompt.label}: {_described(choice)}")
            else:
                options.append(option)
                lines.append(f"{len(options)}. {prompt.label}")
            rest = (spec for spec in _fields(prompt, view) if spec != spread)
            lines += [f"    {_offer(prompt, spec, view)}" for spec in rest]
    return lines, options


def split_number(words: str) -> tuple[int, str] | None:
    """The choice that a reply begins with, and the rest. A numbered list is no choice."""
    found = _NUMBER.match(words)
    if not found or re.search(rf"(?m)^{int(found[1]) + 1}[.)] ", words[found.end() :]):
        return None
    return int(found[1]), words[found.end() :].strip()


def filled(
    prompt: Prompt, view: View, preset: Mapping[str, str], text: str, takes_words: bool = True
) -> tuple[Command, str]:
    """The command that `Label: value` lines and free words make, and any words left over."""
    specs = _fields(prompt, view)
    by_label = {fold(name): spec for spec in specs for name in (spec.name, spec.label)}
    typed, free = {}, []
    for line in text.split("\n"):
        label, colon, value = line.partition(":")
        spec = by_label.get(fold(label)) if colon else None
        if spec and spec != _for_words(specs):
            typed[spec.name] = value.strip()
        else:
            free.append(value if spec else line)
    rest = "\n".join(free).strip()
    needed = (s for s in specs if s.required and s.name not in {*typed, *preset, *prompt.suggested})
    taker = _for_words(specs) or next(needed, None)
    if rest and taker and (takes_words or taker.kind not in ("text", "prose")):
        typed[taker.name], rest = rest, ""
    values = {s.name: start for s in specs if (start := _start(prompt, s, view)) is not None}
    for spec in specs:
        if words := typed.get(spec.name):
            values[spec.name] = _value(prompt, spec, view, words)
        elif spec.name in preset:
            offered = {word_for(one.value): one for one in prompt.choices_for(spec, view) or ()}
            if preset[spec.name] not in offered:
                raise Refused("That choice is no longer open.")
            values[spec.name] = offered[preset[spec.name]].value
    return validated(prompt.command, {**values, **prompt.settled}), rest


def _fields(prompt: Prompt, view: View) -> list[FieldSpec]:
    specs = (spec for spec in prompt.open_fields() if spec.kind not in ("group", "picture"))
    return [spec for spec in specs if prompt.has_choice(spec, view)]


def _for_words(specs: Sequence[FieldSpec]) -> FieldSpec | None:
    return next((spec for spec in specs if spec.kind == "prose" or spec.name == "words"), None)


def _spread(prompt: Prompt, view: View, is_alone: bool) -> FieldSpec | None:
    """The field whose choices each get a number."""
    for spec in _fields(prompt, view):
        choices = prompt.choices_for(spec, view)
        if choices and not spec.many and (spec.required or is_alone):
            return spec if len(choices) <= _MOST_SPREAD else None
    return None


def _start(prompt: Prompt, spec: FieldSpec, view: View) -> object:
    """What a field holds if the reply leaves it out, or None for the command's own default."""
    start, choices = prompt.suggested.get(spec.name), prompt.choices_for(spec, view)
    if not choices or spec.many:
        return None if start == "" else start
    values = [choice.value for choice in choices]
    if start in values:
        return start
    is_narrowed_out = spec.name in prompt.choices and spec.default and spec.default not in values
    return values[0] if is_narrowed_out or (spec.required and len(values) == 1) else None


def _described(choice: Choice) -> str:
    return f"{choice.label} ({choice.hint.rstrip('.')})" if choice.hint else choice.label


def _offer(prompt: Prompt, spec: FieldSpec, view: View) -> str:
    label, choices = spec.label.rstrip("?"), prompt.choices_for(spec, view)
    if spec == _for_words(_fields(prompt, view)):
        return f"{'Put' if spec.required else 'You may put'} your own words under the number."
    start = _start(prompt, spec, view)
    start = spec.default if start is None else start
    usual = next((one.label for one in choices or () if one.value == start), "")
    if choices:
        what = ("any of " if spec.many else "") + " / ".join(map(_described, choices))
    elif spec.kind in ("integer", "number"):
        what = "a number" + (f", {spec.least:g} or more" if spec.least else "")
    else:
        what = "yes / no" if spec.kind == "flag" else spec.hint.rstrip(".") or "a few words"
    if spec.required and start is None:
        return f"{label}: {what} [needed]"
    return f"{label}: {what} [{f'otherwise {usual}' if usual else 'if you wish'}]"


def _value(prompt: Prompt, spec: FieldSpec, view: View, words: str) -> object:
    choices = prompt.choices_for(spec, view)
    try:
        if choices is None:
            parts = words.split(",") if spec.many else [words]
            values = [from_text(spec, part.strip()) for part in parts]
        else:
            is_one = not spec.many or any(fold(words) == fold(one.label) for one in choices)
            parts = [words] if is_one else words.split(",")
            values = [_chosen(choices, part.strip()) for part in parts]
    except ValueError as error:
        raise fault_at(prompt.command, (spec.name,), str(error)).refusal() from None
    return tuple(values) if spec.many else values[0]


def _chosen(choices: Sequence[Choice], words: str) -> object:
    for found in _matches(choices, words):
        if len(found) == 1:
            return found[0].value
    known = listed((one.label for one in choices), "or")
    raise ValueError(f"“{words[:40]}” is not one of the choices. Write {known}.")


def _matches(choices: Sequence[Choice], words: str) -> Iterator[list[Choice]]:
    """The strictest first, since folding loses the sign that tells +1 from −1."""
    typed, folded = words.casefold().replace("−", "-"), fold(words)
    yield [one for one in choices if one.label.casefold().replace("−", "-") == typed]
    yield [one for one in choices if isinstance(one.value, int) and str(one.value) == typed]
    if any(map(str.isalpha, folded)):
        yield [one for one in choices if folded in (fold(one.label), fold(_described(one)))]
        yield [one for one in choices if fold(one.label).startswith(folded)]
