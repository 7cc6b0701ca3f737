"""YAML and JSON as nodes with line numbers, with the parser's errors in plain words."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from kolvir.base.errors import Unusable
from kolvir.reading import limits
from kolvir.reading.node import Node
from kolvir.reading.yaml_repairs import repair

# Only the parser's events are used, so no value is ever guessed at and no object is built.
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_INDENT = re.compile(r"^ *\t[ \t]*", re.MULTILINE)
_LINED_UP = "Check that it lines up with the lines that it belongs with."
_CAUSES = {
    "mapping values are not allowed": f"This key is indented under a finished value. {_LINED_UP}",
    "could not find expected ':'": "This line has no colon. Write it as `key: value`.",
    "expected ',' or": "A comma, a quote mark or a bracket is missing here or just before.",
    "expected node content": "A value is missing here. Is there a comma too many?",
    "escape": "A backslash in double quotes must be doubled. Or use 'single quotes'.",
    "hexdecimal": "A backslash in double quotes must be doubled. Or use 'single quotes'.",
    "end of stream": "A quote mark is opened here and never closed.",
}
_NO_ALIASES = (
    "YAML anchors and aliases (& and *) are not read. Write the value out in full or, "
    'if it is meant as text, put it in "quote marks".'
)


def read_document(text: str) -> Node:
    """The value that the text holds. Documents parted by `---` come as a list."""
    if not _INDENT.search(text):
        return _parse(text)
    if text.lstrip().startswith(("{", "[")) or not re.search(r"^ +[^\s#]", text, re.MULTILINE):
        return _parse(_without_tabs(text, 4))
    return _parse_mixed_indents(text)


def _without_tabs(text: str, width: int) -> str:
    return _INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


def _parse_mixed_indents(text: str) -> Node:
    """Reads tabs among spaces, but only if every likely width of tab gives the same result."""
    tab = _INDENT.search(text)
    line = text.count("\n", 0, tab.start() if tab else 0) + 1
    readings: list[Node] = []
    errors: list[Unusable] = []
    for width in (4, 2, 8):
        try:
            readings.append(_parse(_without_tabs(text, width)))
        except _Malformed as error:
            errors.append(error)
    if readings and all(reading == readings[0] for reading in readings):
        return readings[0]
    if not readings and len({(error.line, error.cause) for error in errors}) == 1:
        raise errors[0]
    raise Unusable(
        "This line is indented with a tab and others with spaces, so it is not clear "
        "what it belongs to. Use spaces throughout.",
        line,
    )


class _Malformed(Unusable):
    """An error in the text's layout, which another width of tab might avoid."""


@dataclass(slots=True)
class _OpenCollection:
    """A list or a mapping whose end has not been reached."""

    line: int
    values: list[Node] | dict[str, Node] = field(default_factory=list)
    key: Node | None = None

    def add(self, node: Node) -> None:
        if isinstance(self.values, list):
            self.values.append(node)
        elif self.key is None:
            self.key = node
        else:
            self._put(self.values, self.key, node)
            self.key = None

    @staticmethod
    def _put(mapping: dict[str, Node], key: Node, node: Node) -> None:
        name = key.text("A key")
        if name in mapping:
            raise _Malformed(
                f"“{name}” is given twice: here and on line {mapping[name].line}. Keep one.",
                key.line,
            )
        mapping[name] = node if node.line == key.line else Node(node.value, key.line)


def _parse(text: str) -> Node:
    repaired = repair(text)
    try:
        documents = [node for node in _build(repaired) if node]
    except yaml.MarkedYAMLError as error:
        raise _in_english(error) from None
    except (yaml.YAMLError, UnicodeError):
        raise Unusable("This holds something that is not text. Save it as UTF-8.") from None
    if len(documents) > 1:
        return Node(documents, documents[0].line)
    return documents[0] if documents else Node("", 1)


def _build(text: str) -> list[Node]:
    lines = text.split("\n")
    documents: list[Node] = []
    stack = [_OpenCollection(1, documents)]
    values = named = 0
    for event in yaml.parse(text, _PARSER):
        if isinstance(event, yaml.NodeEvent):
            line = _line(event.start_mark)
            if event.anchor:
                raise Unusable(_NO_ALIASES, line)
            top = stack[-1]
            if top.key or isinstance(top.values, list):
                values += 1
                limits.check_count(values, "values")
            if isinstance(event, yaml.ScalarEvent):
                limits.check_value(event.value, line)
                top.add(Node(_scalar(event, top.key, lines), line))
            else:
                limits.check_nesting(len(stack), line)
                stack.append(
                    _OpenCollection(line, {} if isinstance(event, yaml.MappingStartEvent) else [])
                )
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            if len(stack) <= 3 and isinstance(closed.values, dict) and "name" in closed.values:
                named += 1  # Counted here, so that a huge cast is not read to its end first.
                limits.check_cast_size(named, closed.line)
            stack[-1].add(Node(closed.values, closed.line))
    return documents


def _scalar(event: yaml.ScalarEvent, key: Node | None, lines: list[str]) -> str:
    if event.style:
        return event.value
    first, last = _line(event.start_mark), _line(event.end_mark)
    if first == last or (key and str(key.value).casefold() == "notes"):
        return "" if event.value in ("null", "~") else event.value
    # YAML would run these lines together, and make one thing of two.
    typed = [line.strip() for line in lines[first - 1 : last]]
    for line, words in enumerate(typed[1:], first + 1):
        if words.startswith("- "):
            raise _Malformed(f"This item is indented under a finished value. {_LINED_UP}", line)
    if " ".join(typed) == event.value:
        return "\n".join(typed)
    return event.value


def _in_english(error: yaml.MarkedYAMLError) -> Unusable:
    problem = error.problem or ""
    cause = next((cause for sign, cause in _CAUSES.items() if sign in problem), None)
    starts_earlier = "expected ':'" in problem or "end of stream" in problem
    mark = error.context_mark if starts_earlier else error.problem_mark
    return _Malformed(
        cause or f"This line does not fit with those above it. {_LINED_UP}",
        _line(mark),
    )


def _line(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1
