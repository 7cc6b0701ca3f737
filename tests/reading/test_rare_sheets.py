"""Ways to write a sheet, and to break its rules, that the sample sheets do not have."""

import pytest

from kolvir.sheets.load import load_bytes

CARDS = "psyche: Blue\nstrength: Blue\nendurance: Blue\nwarfare: Blue\n"
EDGE = "gifts: {Edge: 'Aspect 3, voluntary, targeted, limited'}\n"


def loaded(book, keys):
    (one,) = load_bytes(f"name: Ada\n{keys}".encode(), "ada.yaml", book)
    return one


@pytest.mark.parametrize(
    ("book", "in_a_line", "by_keys"),
    [
        (
            "fudge",
            "skills:\n  Haggling: Good, vital, needs a market",
            "skills:\n  Haggling: {level: Good, vital: yes, needs: a market}",
        ),
        (
            "nobles",
            "gifts:\n  Edge: Aspect 6, penetration 2, permanent, targeted, limited",
            "gifts:\n  Edge:\n    Aspect: 6\n    penetration: 2\n    permanent: yes\n"
            "    reach: targeted\n    flexibility: limited\n    rare: no",
        ),
    ],
)
def test_an_entry_reads_alike_in_a_line_and_by_keys(book, in_a_line, by_keys):
    assert loaded(book, by_keys).sheet == loaded(book, in_a_line).sheet != loaded(book, "").sheet


@pytest.mark.parametrize(
    ("book", "legal", "broken", "about"),
    [
        ("nobles", "creature: yes\nprince: no", "creature: yes\nprince: yes", ("creature",)),
        (
            "nobles",
            EDGE + "foci: {Sword: {gifts: [Edge]}}",
            EDGE + "foci: {Sword: {gifts: [Edge]}, Ring: {gifts: [Edge]}}",
            ("foci", "Ring"),
        ),
        (
            "rgb",
            CARDS + "powers: [Power Words]\nwords: {Burn: Psyche}",
            CARDS + "words: {Burn: Psyche}",
            ("words",),
        ),
    ],
)
def test_a_broken_rule_is_an_error_at_its_own_key(book, legal, broken, about):
    def errors(keys):
        one = loaded(book, keys)
        problems = one.book.check(one.sheet, one.book.settings()).problems
        return [problem.about for problem in problems if problem.severity == "error"]

    assert (errors(legal), errors(broken)) == ([], [about])
