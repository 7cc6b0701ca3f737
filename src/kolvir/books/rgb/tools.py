"""`kolvir deal` and `kolvir grid`, for the writer of a game."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kolvir.base.errors import Unusable
from kolvir.books.rgb.check import check_cast
from kolvir.books.rgb.rules import deal as dealing
from kolvir.books.rgb.rules.cards import Attribute, lacks_a_rating
from kolvir.books.rgb.rules.modifiers import Fighter
from kolvir.books.rgb.rules.pairings import LARGEST_GRID, LETTERS, Pairings, pair_off, tally
from kolvir.books.rgb.sheet import Character
from kolvir.core.blocks import Block, Grid, Report, Text

COLUMNS = 15
"""A wider grid is cut into several, to fit a terminal."""


def deal(*files: Path, seed: int = 1, keep: bool = False, out: Path | None = None) -> Report:
    """Deal ratings to an RGB cast, within the bands that it has.

    Write each attribute as a bare band, such as Green. Kings and Jokers stay where they are.

    - `kolvir deal cast.csv --seed 7 --out dealt.csv`

    Parameters
    ----------
    files
        A cast list, or several sheets.
    seed
        Any whole number. The same seed gives the same deal.
    keep
        Keep the ratings that are already written, and deal only the missing ones.
    out
        Save the dealt cast in this new file: CSV, TSV, XLSX, YAML or JSON.
    """
    cast = dealing.deal(_cast(files), seed, keep=keep)
    blocks: list[Block] = [dealing.dealt_cards(cast, seed)]
    if out:
        _save(cast, out)
    blocks.append(Text(f"Wrote {out}." if out else "Add --out dealt.csv to save this deal."))
    cards = [{"name": s.name, **{a.value: str(c) for a, c in s.cards.items()}} for s in cast]
    return Report({"seed": seed, "cast": cards}, blocks, [p.message for p in check_cast(cast)])


def grid(*files: Path, arena: Attribute | None = None) -> Report:
    """Show who beats whom in an RGB cast, and who can never win.

    Each pair meets once in each attribute, with their items and wounds but no skill.

    - `kolvir grid cast.csv --arena warfare`

    Parameters
    ----------
    files
        A cast list, or several sheets.
    arena
        Show this attribute's grid only.
    """
    cast = _cast(files)
    if len(cast) > LARGEST_GRID:
        raise Unusable(f"A grid holds {LARGEST_GRID} characters, and this cast has {len(cast)}.")
    undealt = [s.name for s in cast if lacks_a_rating(s.cards)]
    if undealt:
        raise Unusable(f"{undealt[0]} has a card with no rating. Use “kolvir deal” first.")
    pairings = pair_off([Fighter.of(sheet) for sheet in cast])
    shown = [arena] if arena else list(Attribute)
    beats = {
        attribute.value: {
            name: [
                other for other, result in zip(pairings.names, row, strict=True) if result == "wins"
            ]
            for name, row in zip(pairings.names, pairings.results[attribute], strict=True)
        }
        for attribute in shown
    }
    blocks = [*(block for a in shown for block in _grids(pairings, a)), tally(pairings)]
    data = {"beats": beats, "never_wins": pairings.never_win}
    return Report(data, blocks, [p.message for p in check_cast(cast) if p.severity == "error"])


def _grids(pairings: Pairings, attribute: Attribute) -> Iterator[Grid]:
    size = len(pairings.names)
    for first in range(0, size, COLUMNS):
        columns = range(first, min(first + COLUMNS, size))
        rows = [
            (f"{number}. {name}", *(LETTERS[results[column]] for column in columns))
            for number, (name, results) in enumerate(
                zip(pairings.names, pairings.results[attribute], strict=True), 1
            )
        ]
        note = "W: the row wins. L: it loses. =: a stand-off."
        yield Grid(("Name", *(str(c + 1) for c in columns)), rows, attribute.title(), note)


def _cast(files: Sequence[Path]) -> list[Character]:
    from kolvir.sheets.load import load

    if not files:
        raise Unusable("Name a cast list, or some sheets.")
    cast = [loaded for file in files for loaded in load(file, "rgb")]
    for loaded in cast:
        if not isinstance(loaded.sheet, Character):
            raise Unusable("This is not a sheet of the RGB System.", file=loaded.file)
    return [loaded.sheet for loaded in cast]


def _save(cast: Sequence[Character], out: Path) -> None:
    from kolvir.core.catalogue import rulebook
    from kolvir.sheets.save import cast_file

    try:
        content = cast_file(rulebook("rgb"), cast, out.suffix.lower())
        with out.open("xb") as file:
            file.write(content)
    except Unusable as error:
        raise error.in_file(str(out)) from None
    except FileExistsError:
        raise Unusable("This file is there already. Choose another name.", file=str(out)) from None
    except OSError as error:
        raise Unusable(f"It cannot be written: {error.strerror}.", file=str(out)) from None
