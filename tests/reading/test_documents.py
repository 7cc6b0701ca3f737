"""YAML and JSON as people type them."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Unusable
from kolvir.reading.node import Node, number
from kolvir.reading.yaml_json import read_document


def plain(node):
    if isinstance(node.value, dict):
        return {key: plain(value) for key, value in node.value.items()}
    return [plain(each) for each in node.value] if isinstance(node.value, list) else node.value


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("name: Room #3", {"name": "Room #3"}),
        ("name: Room # 3", {"name": "Room # 3"}),
        ("name: Agent #X  # a comment", {"name": "Agent #X"}),
        ("name: #1 Fan", {"name": "#1 Fan"}),
        ("items:\n  Key #3: 2 #cheap", {"items": {"Key #3": "2"}}),
        ("items: [Key #3, C#]  # two", {"items": ["Key #3", "C#"]}),
        ("psyche: 12 #3 was too dear", {"psyche": "12"}),
        ("psyche: 12 #3", {"psyche": "12 #3"}),
        ("name: Corwin: Prince of Amber", {"name": "Corwin: Prince of Amber"}),
        ("name: “Ace”", {"name": "Ace"}),
        ("“name”: ‘Ace’", {"name": "Ace"}),
        ("name: “Ace” O’Neil", {"name": "“Ace” O’Neil"}),
        ('name: "Ace" Smith', {"name": '"Ace" Smith'}),
        ("name: 'Tis Himself", {"name": "'Tis Himself"}),
        ("name: [Unknown] stranger", {"name": "[Unknown] stranger"}),
        ("name: *Star* & @moon", {"name": "*Star* & @moon"}),
        ("name: !Kung", {"name": "!Kung"}),
        ("a: 3.10\nb: no\nc: 2024-13-45", {"a": "3.10", "b": "no", "c": "2024-13-45"}),
        ("a: null\nb: ~\nc:\nd: 'null'", {"a": "", "b": "", "c": "", "d": "null"}),
        ("psyche:12\nstrength :\t4", {"psyche": "12", "strength": "4"}),
        ("a:\n\tb:\n\t\tc: 1\n\td: 2", {"a": {"b": {"c": "1"}, "d": "2"}}),
        ("a:\n  b: 1\n\tc: 2", {"a": {"b": "1", "c": "2"}}),
        ("a:\n  * one\n  • two\n  -three", {"a": ["one", "two", "three"]}),
        ("a:\n  one\n  two", {"a": "one\ntwo"}),
        ("a: [x (b, c), “d, e”, What?]", {"a": ["x (b, c)", "d, e", "What?"]}),
        ("a: {b: 2,5, c: 1}", {"a": {"b": "2,5", "c": "1"}}),
        ("notes: |\n  a: #b\n  * “c”\nd: 1", {"notes": "a: #b\n* “c”\n", "d": "1"}),
        ('notes: "one\n  two: #3"', {"notes": "one two: #3"}),
        ("a: 1\n---\na: 2\n...\n", [{"a": "1"}, {"a": "2"}]),
        ('// mine\n{"a": [1, 2,], /* b */ "c": null, // d\n}', {"a": ["1", "2"], "c": ""}),
        ("{“a”: “b”, 'c':−3, d: “e\"}", {"a": "b", "c": "−3", "d": "e"}),
        ('{\n\t"a": "say “hi”",\n\t"b": "\\ud83d\\ude00\\/"\n}', {"a": "say “hi”", "b": "😀/"}),
    ],
)
def test_what_is_forgiven(typed, meant):
    assert plain(read_document(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3", 3, "twice: here and on line 1"),
        ("a: 1\nb 2\nc: 3", 2, "no colon"),
        ("a: 1\n  b: 2", 2, "indented"),
        ("a:\n    b: 1\n  c: 2", 3, "lines up"),
        ("a:\n  - b\n   - c", 3, "indented"),
        ("a:\n\tb:\n    c: 1", 2, "tab"),
        ('a: 1\nb: "open\nc: "x"', 2, "never closed"),
        ("a: 1\nb: [x, y\nc: 2", 2, "never closed"),
        ("a: 1\nb: [x} ", 2, "does not match"),
        ("a: [x] y", 1, "follows the closing bracket"),
        ('{"a": 1,\n "b": "x"\n "c": 2}', 3, "comma"),
        ('a: 1\nb: "C:\\dir"', 2, "backslash"),
        ("a: 1\nb: &x [1]\nc: *x", 2, "aliases"),
        ("a: 1\nb: &x 5\nc: *x", 3, "aliases"),
        ("a: [&x 1, *x]", 1, "aliases"),
    ],
)
def test_what_is_refused(typed, line, cause):
    with pytest.raises(Unusable, match=cause) as refusal:
        read_document(typed)
    assert refusal.value.line == line


def test_values_know_their_lines():
    node = read_document("# note\n\na:\n  b: [x,\n    y]\n  c: Room #3\n")
    assert [node.line_of(path) for path in (["a"], ["a", "b"], ["A", "c"])] == [3, 4, 6]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("−10", -10), ("3,5", 3.5), ("3½", 3.5), ("3.0", 3), ("１２", 12), ("1,000", None)],
)
def test_numbers(typed, meant):
    assert number(typed) == meant


TEXT = st.text(st.sampled_from("ab 19#:-,'\"“”’[]{}&*!|>\\/é\n"), max_size=12)
KEY = TEXT.map(str.strip)
DATA = st.dictionaries(
    KEY,
    st.recursive(TEXT, lambda inner: st.lists(inner) | st.dictionaries(KEY, inner), max_leaves=6),
    min_size=1,
)


@given(DATA, st.sampled_from([None, 2, "\t"]))
def test_correct_json_means_what_it_says(data, indent):
    text = json.dumps(data, indent=indent, ensure_ascii=False)
    assert plain(read_document(text)) == plain(Node.of(data))


WORDS = st.text(st.sampled_from("ab 19#:-,'\"[]{}&*!|>\\/é"), min_size=1, max_size=12)


# `-a` as a key, and `a:1` as an item, are read as typed without a space.
ITEM = WORDS.map(lambda words: words.replace(":", ": "))
NAME = WORDS.map(lambda words: f"a{words}".strip())


@given(st.dictionaries(NAME, WORDS | st.lists(ITEM) | st.dictionaries(NAME, WORDS), min_size=1))
def test_yaml_that_a_program_wrote_means_what_it_says(data):
    assert plain(read_document(yaml.safe_dump(data, allow_unicode=True))) == data


@given(st.text(st.sampled_from("a1 \t\n\n#:-,'\"“”[]{}&*!|>\\/?%@`"), max_size=40))
def test_nothing_but_a_clear_refusal_is_raised(text):
    try:
        assert isinstance(read_document(text), Node)
    except Unusable as refusal:
        assert refusal.line
