"""Messages, buttons, menus and pop-up forms as plain data, cut to Discord's limits.

Nothing here listens for a tap. A control's id says all that is needed to answer it.
"""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from discord import ui

from kolvir.base.errors import Refused
from kolvir.discord.text import clipped, escaped, length, pieces

MOST_OPTIONS = 25
MOST_ROWS = IN_A_ROW = IN_A_DIALOG = 5
LONGEST_TYPED = 4000
LONGEST_BUTTON = 80
_LONGEST_EMBED = 4000
_LONGEST_OPTION = 100
_LONGEST_TITLE = 45

T = TypeVar("T")
Entered = Mapping[str, Sequence[str]]
"""What a dialog sent, by each part's id: a box's text, or a menu's values."""


def digest(*parts: object) -> str:
    """Stands in an id for what is too long for one, or should not be read from it."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:10]


def batches(items: Sequence[T], size: int) -> list[tuple[T, ...]]:
    return [tuple(items[at : at + size]) for at in range(0, len(items), size)]


@dataclass(frozen=True)
class Option:
    word: str
    """As a web form would send it. Discord is given only its digest."""
    label: str
    hint: str = ""

    @property
    def value(self) -> str:
        return digest(self.word)


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    is_main: bool = False


@dataclass(frozen=True)
class Menu:
    label: str
    id: str
    options: tuple[Option, ...]


Row = tuple[Button, ...] | Menu


@dataclass(frozen=True)
class Message:
    """One of the bot's own, which is sent as an embed with controls under it."""

    text: str
    """Discord's markdown, with users' text already made `escaped`."""
    rows: tuple[Row, ...] = ()
    picture: str = ""


def messages(text: str, controls: Iterable[Button | Menu] = ()) -> list[Message]:
    """As many messages as it takes. The controls follow the last of the text."""
    controls = list(controls)
    rows: list[Row] = [one for one in controls if isinstance(one, Menu)]
    rows += batches([one for one in controls if isinstance(one, Button)], IN_A_ROW)
    *earlier, last = pieces(text, _LONGEST_EMBED) or ["…"]
    first, *more = batches(rows, MOST_ROWS) or [()]
    return [
        *map(Message, earlier),
        Message(last, first),
        *(Message("And more:", one) for one in more),
    ]


def bold(text: str) -> str:
    return f"**{escaped(' '.join(text.split()))}**"


@dataclass(frozen=True)
class Input:
    """One thing to fill in: a box or, with options, as many menus as they need."""

    name: str
    label: str
    hint: str = ""
    held: tuple[str, ...] = ()
    """What it starts with: its lines of text, or the words of its chosen options."""
    options: tuple[Option, ...] = ()
    many: bool = False
    required: bool = False
    is_long: bool = False
    part: int = 0
    """Which of its menus this is, once `parts` has split it."""

    @property
    def shown(self) -> list[str]:
        """What it sends if it is left alone."""
        if self.options:
            return [one.value for one in self.options if one.word in self.held]
        return ["\n".join(self.held)]

    @property
    def fits(self) -> bool:
        return bool(self.options) or length(self.shown[0]) <= LONGEST_TYPED

    def parts(self) -> list["Input"]:
        menus = batches(self.options, MOST_OPTIONS)
        if len(menus) < 2:
            return [self]
        return [
            replace(
                self,
                label=f"{clipped(self.label, 30)} ({at + 1} of {len(menus)})",
                hint=f"From {clipped(options[0].label, 40)} to {clipped(options[-1].label, 40)}",
                options=options,
                required=False,
                part=at,
            )
            for at, options in enumerate(menus)
        ]

    def read(self, entered: Entered, only_changed: bool = False) -> list[str] | None:
        """Its words after a dialog, or None if that dialog did not have it."""
        parts = {}
        for part_id, values in entered.items():
            name, part, was = part_id.split(".")
            if name == digest(self.name) and not (only_changed and was == _state(values)):
                parts[int(part)] = values
        if not parts or not self.options:
            return list(parts[0]) if parts else None
        words = {one.value: one.word for one in self.options}
        if any(value not in words for values in parts.values() for value in values):
            raise Refused(f"{self.label}: that is not one of the choices now.")
        picked = [words[value] for values in parts.values() for value in values]
        unseen = (o.word for one in self.parts() if one.part not in parts for o in one.options)
        kept = [word for word in unseen if word in self.held]
        # In another of its menus, an earlier choice may have been left standing.
        new = [] if self.many else [word for word in picked if word not in self.held]
        return new or [*kept, *picked]


@dataclass(frozen=True)
class Dialog:
    """A pop-up form. A button with the same id opens it."""

    title: str
    id: str
    inputs: tuple[Input, ...]


def pages(inputs: Iterable[Input]) -> list[tuple[Input, ...]]:
    return batches([part for one in inputs for part in one.parts()], IN_A_DIALOG)


def has_strays(entered: Entered, inputs: Iterable[Input]) -> bool:
    """Whether a dialog had something that is no longer asked for."""
    known = {digest(one.name) for one in inputs}
    return any(part_id.partition(".")[0] not in known for part_id in entered)


def page_label(page: Iterable[Input]) -> str:
    return ", ".join(clipped(one.label, 24) for one in page)


def message_parts(message: Message, footer: str = "") -> dict[str, Any]:
    """As discord.py's `send` and `edit` take them. Call it in the event loop."""
    embed, view = discord.Embed(description=message.text), ui.View(timeout=None)
    if footer:
        embed.set_footer(text=clipped(footer, 500))
    for at, row in enumerate(message.rows):
        if isinstance(row, Menu):
            label, options = _line(row.label, 150), [_option(one) for one in row.options]
            view.add_item(ui.Select(custom_id=row.id, placeholder=label, options=options, row=at))
            continue
        for one in row:
            style = discord.ButtonStyle.primary if one.is_main else discord.ButtonStyle.secondary
            label = _line(one.label, LONGEST_BUTTON)
            view.add_item(ui.Button(label=label, custom_id=one.id, style=style, row=at))
    # discord.py keeps for ever each view that has not stopped.
    view.stop()
    return {"embeds": [embed], "view": view}


def modal_of(dialog: Dialog) -> ui.Modal:
    modal = ui.Modal(title=_line(dialog.title, _LONGEST_TITLE), custom_id=dialog.id)
    for one in dialog.inputs:
        label, hint = _label_and_hint(one.label, one.hint, _LONGEST_TITLE)
        modal.add_item(ui.Label(text=label, description=hint, component=_control(one)))
    modal.stop()
    return modal


def _control(one: Input) -> ui.Item[Any]:
    part_id = f"{digest(one.name)}.{one.part}.{_state(one.shown)}"
    if not one.options:
        style = discord.TextStyle.paragraph if one.is_long else discord.TextStyle.short
        text = one.shown[0] or None
        return ui.TextInput(custom_id=part_id, style=style, default=text, required=one.required)
    chosen = one.shown if one.many else one.shown[:1]
    return ui.Select(
        custom_id=part_id,
        options=[_option(option, option.value in chosen) for option in one.options],
        required=one.required,
        min_values=int(one.required),
        max_values=len(one.options) if one.many else 1,
    )


def _state(values: Iterable[str]) -> str:
    """Goes into a control's id, so that its answer shows whether it was changed."""
    return digest(sorted(value.strip() for value in values))


def _option(option: Option, is_chosen: bool = False) -> discord.SelectOption:
    label, hint = _label_and_hint(option.label, option.hint, _LONGEST_OPTION)
    return discord.SelectOption(
        label=label, value=option.value, description=hint, default=is_chosen
    )


def _label_and_hint(label: str, hint: str, limit: int) -> tuple[str, str | None]:
    """A label that is too long runs on into its hint."""
    whole, shown = " ".join(label.split()), _line(label, limit)
    if whole and shown != whole:
        hint = f"…{whole[len(shown) - 1 :]} {hint}"
    return shown, _line(hint, _LONGEST_OPTION) if hint.strip() else None


def _line(text: str, limit: int) -> str:
    return clipped(" ".join(text.split()), limit) or "None"
