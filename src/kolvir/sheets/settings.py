"""A campaign's settings, from a YAML or JSON file."""

from pathlib import Path

from kolvir.base.errors import naming_file
from kolvir.core.options import read_options
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Value
from kolvir.reading.files import read_file
from kolvir.reading.node import Node
from kolvir.reading.text import decode
from kolvir.reading.yaml_json import read_document


def load_settings(book: AnyBook, path: Path | None) -> Value:
    """The settings in a file, or with no file the rulebook's defaults."""
    if path is None:
        return read_settings(book, Node({}))
    with naming_file(path):
        text, _ = decode(read_file(path))
        return read_settings(book, read_document(text))


def read_settings(book: AnyBook, node: Node) -> Value:
    model: type[Value] = book.settings
    return read_options(model, node or Node({}), f"setting of {book.title}")
