"""The rulebooks' own commands, made from their functions' signatures and docstrings."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, get_type_hints

from cyclopts import Parameter

from kolvir.cli import terminal
from kolvir.cli.blocks import show_report
from kolvir.cli.extra_options import (
    AsJson,
    SettingsFile,
    keyword_option,
    set_signature,
    with_encoding,
)
from kolvir.core.catalogue import rulebook
from kolvir.core.covers import tool_name
from kolvir.core.fields import bare_type

Command = Callable[..., None]


def tool_command(book_name: str, name: str) -> Command:
    """The tool with `--json`, and with `--settings FILE` in place of its book's settings."""
    book = rulebook(book_name)
    tool = next(tool for tool in book.tools() if tool_name(tool) == name)
    hints = get_type_hints(tool, include_extras=True)
    whole = inspect.signature(tool)
    wants = [name for name in whole.parameters if bare_type(hints.get(name)) is book.settings]
    own = [
        _allowing_hyphen(parameter.replace(annotation=hints.get(name, str)))
        for name, parameter in whole.parameters.items()
        if name not in wants
    ]
    added = [keyword_option("settings", SettingsFile, None)] if wants else []
    shown = inspect.Signature([*own, *added, keyword_option("json", AsJson, False)])

    def command(*args: Any, **kwargs: Any) -> None:
        bound = shown.bind(*args, **kwargs)
        bound.apply_defaults()
        as_json = bound.arguments.pop("json")
        if wants:
            from kolvir.sheets.settings import load_settings

            bound.arguments[wants[0]] = load_settings(book, bound.arguments.pop("settings"))
        call = inspect.BoundArguments(whole, bound.arguments)
        with terminal.spinner("Working…"):
            report = tool(*call.args, **call.kwargs)
        show_report(report, as_json)

    command.__doc__ = tool.__doc__
    set_signature(command, shown)
    reads_files = wants or any(bare_type(hint) is Path for hint in hints.values())
    return with_encoding(command) if reads_files else command


def _allowing_hyphen(parameter: inspect.Parameter) -> inspect.Parameter:
    """Lets free text start with a hyphen, as dice faces such as `-0+0` do."""
    if parameter.kind is parameter.POSITIONAL_ONLY and parameter.annotation is str:
        return parameter.replace(annotation=Annotated[str, Parameter(allow_leading_hyphen=True)])
    return parameter
