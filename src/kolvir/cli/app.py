"""The `kolvir` command: which commands there are, and how each one ends."""

import os
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import NamedTuple

from cyclopts import App, CycloptsError, Group, Parameter

from kolvir.base.errors import Unusable
from kolvir.cli import terminal
from kolvir.cli.extra_options import with_encoding
from kolvir.core.catalogue import covers

# A command is a function that returns its exit code, or None for 0, and raises `Unusable`.
# Its module is imported only when it is wanted, so the first line of its docstring is here too.
COMMANDS = {
    "demo": ("serve:demo", "Open a ready campaign, with a small cast and a guided first scene."),
    "serve": ("serve:serve", "Serve your own campaigns, and print each seat's link."),
    "check": ("check:check", "Add up character sheets, and find any broken rule."),
    "duel": ("duel:duel", "Say who would win a duel between two sheets, and why."),
    "print": ("printing:print_sheets", "Make a PDF of character sheets, or of a whole game's kit."),
    "convert": ("convert:convert", "Save sheets in another format: YAML, JSON, CSV, TSV or XLSX."),
    "links": ("campaigns:links", "Print every seat's link again, the GM's too."),
    "export": (
        "campaigns:export",
        "Save a whole campaign as one file. It holds every secret, but no link.",
    ),
    "import": (
        "campaigns:import_campaign",
        "Add the campaign in an exported file, or those in a backup. Each seat gets a new link.",
    ),
    "move-in": (
        "folders:move_in",
        "Bring a folder or zip of Markdown notes into the pages, hidden from the players.",
    ),
    "move-out": (
        "folders:move_out",
        "Save the pages as a zip of Markdown that Obsidian opens. It holds your secret text too.",
    ),
}
_READING_SHEETS = ("check", "duel", "print", "convert", "move-in")
_HELP_FLAGS = {"--help", "-h"}

UNUSABLE = 2
INTERRUPTED = 130

HELP = """\
The referee for role-playing games in Zelazny's Amber.

- `kolvir demo` opens a ready campaign in your browser. Start here.
- `kolvir check ansel.yaml` adds up a character sheet.
- `kolvir COMMAND --help` explains a command, with examples.
"""


class Tool(NamedTuple):
    """A rulebook's own command, as its cover has it."""

    command: str
    book: str
    name: str
    heading: str
    summary: str


def run(words: list[str]) -> int:
    terminal.use_stand_ins()
    try:
        code = _app_for(words)(words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if os.environ.get("KOLVIR_TRACEBACK"):
            raise
        terminal.fail(_as_unusable(error), as_json="--json" in words)
        return UNUSABLE
    return code if isinstance(code, int) else 0


def build(listing_only: bool = False) -> App:
    """The application with every command, or with only their names and summaries."""
    app, found = _empty_app(), list(tools())
    groups = {tool.heading: Group.create_ordered(tool.heading) for tool in found}
    for tool in found:
        command = _described(tool.summary) if listing_only else _tool(tool)
        app.command(command, name=tool.command, group=groups[tool.heading])
    for place, (name, (_, summary)) in enumerate(COMMANDS.items()):
        command = _described(summary) if listing_only else _command(name, with_help=True)
        app.command(command, name=name, sort_key=place)
    app.register_install_completion_command(help="Teach your shell to complete commands.")
    return app


def tools() -> Iterator[Tool]:
    """Every rulebook's own commands. One whose name is taken gets its book's name before it."""
    taken = set(COMMANDS)
    for book, cover in covers():
        for name, summary in cover.tools.items():
            command = f"{book}-{name}" if name in taken else name
            taken.add(command)
            yield Tool(command, book, name, cover.title, summary)


def _app_for(words: list[str]) -> App:
    """As little of the application as will answer these words."""
    if _HELP_FLAGS.issuperset(words):
        return build(listing_only=True)
    app, wanted = _empty_app(), words[0]
    if wanted in COMMANDS:
        app.command(_command(wanted, with_help=not _HELP_FLAGS.isdisjoint(words)), name=wanted)
    elif wanted != "--version":
        tool = next((tool for tool in tools() if tool.command == wanted), None)
        if tool is None:
            return build()
        app.command(_tool(tool), name=wanted)
    return app


def _empty_app() -> App:
    return App(
        name="kolvir",
        help=HELP,
        help_format="markdown",
        version=_version,
        version_format="plaintext",
        console=terminal.out(),
        error_console=terminal.err(),
        default_parameter=Parameter(negative=()),
        print_error=False,
        exit_on_error=False,
        suppress_keyboard_interrupt=False,
        result_action="return_value",
    )


def _command(name: str, with_help: bool) -> Callable[..., object]:
    module, _, function = COMMANDS[name][0].partition(":")
    loaded = import_module(f"kolvir.cli.{module}")
    command: Callable[..., object] = getattr(loaded, function)
    if name == "duel":
        command = loaded.with_book_options(command, with_help)
    return with_encoding(command) if name in _READING_SHEETS else command


def _tool(tool: Tool) -> Callable[..., object]:
    from kolvir.cli.tools import tool_command

    return tool_command(tool.book, tool.name)


def _described(summary: str) -> Callable[..., object]:
    def command() -> None: ...

    command.__doc__ = summary
    return command


def _version() -> str:
    from importlib.metadata import version

    return f"kolvir {version('kolvir')}"


def _as_unusable(error: Exception) -> Unusable:
    if isinstance(error, Unusable):
        return error
    if isinstance(error, CycloptsError):
        command = " ".join(["kolvir", *(error.command_chain or ())])
        return Unusable(f"{str(error).strip()} See `{command} --help`.")
    if isinstance(error, OSError):
        file = None if error.filename is None else str(error.filename)
        return Unusable(f"{error.strerror or error}.", file=file)
    return Unusable(
        f"Kolvir has a fault of its own here ({type(error).__name__}: {error}). "
        "Please report it. Set KOLVIR_TRACEBACK=1 for the details."
    )
