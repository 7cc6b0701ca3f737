"""A few seeded cases of each target, and each fault that fuzzing has found."""

from functools import partial

import pytest

from kolvir.base.errors import Unusable
from kolvir.core.values import WORDS_LIMIT
from kolvir.features.pages.folders.reading import read_folder
from kolvir.mail import incoming
from kolvir.mail.reply_text import read_reply
from kolvir.reading.folders import File
from kolvir.sheets.load import load_bytes
from tests.fuzzing.cases import case, is_read
from tests.fuzzing.targets import targets

LONG = 99_000
"""A run of this length kept a backtracking pattern busy for minutes."""
TYPED = "Name: Ann\nStrength: Chaos\nEndurance: 10 points\nWarfare: 25 points\n"


def sheet(text, file="pasted", book=None):
    (loaded,) = load_bytes(text.encode(), file, book)
    return loaded.sheet


def test_spoiled_files_are_read_or_refused():
    for target, (_, samples, _) in targets().items():
        assert is_read(target, *samples[0]), target
        for number in range(5):
            is_read(target, *case(target, number), number)


def test_a_cost_with_no_name_beside_it_is_kept():
    typed = f"{TYPED}Pattern (50)\n{'9' * 700}: 24 points\nGood Stuff: 1\n"
    # Of 100 points: -10 + 10 + 25 + 50 + 1 leaves 24.
    assert [(item.name, item.cost) for item in sheet(typed).items] == [("Item", 24)]


def test_a_story_that_is_cut_off_at_a_space_is_stored_as_it_was_read():
    read = sheet(f"{TYPED}{'x' * (WORDS_LIMIT - 1)} and more\n")
    assert read.notes == "x" * (WORDS_LIMIT - 1)


@pytest.mark.parametrize(
    ("book", "line", "cause"),
    [
        ("diceless", f"warfare: {'9' * LONG}", "not points"),
        ("diceless", f"budget: +{' ' * LONG}x", "number"),
        ("fudge", f"skills: [a{' ' * LONG}b]", "."),
    ],
    ids=["digits", "spaces after a sign", "spaces in a name"],
)
def test_a_long_run_in_a_value_is_refused(book, line, cause):
    with pytest.raises(Unusable, match=cause):
        sheet(f"name: Ann\n{line}\n", "ann.yaml", book)


def test_a_long_run_in_a_link_of_a_note():
    content = ("See [the map](a" + ' "' * LONG + "x).").encode()
    folder = read_folder([File("Ann.md", len(content), partial(bytes, content))], None)
    assert len(folder.notes) + len(folder.left_out) == 1


def test_a_long_header_of_a_reply():
    headers = f"From: {'a ' * LONG}\nContent-Type: text/plain; a=b{':' * LONG}\n"
    assert read_reply(incoming.parse(f"{headers}\nI ride.".encode()), "").words == "I ride."
