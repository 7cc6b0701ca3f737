import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.features.pages.merge import merge_text
from kolvir.features.pages.parents import as_line, names_in
from kolvir.features.pages.prose import html, passages, pictures_within, plain_text
from tests.visiting import Parsed

PICTURE = "ab" * 16
MARKUP = ["[[", "]]", "|", "[", "](", ")", "![", "<script>", "javascript:x", "http://a.b/c", '"']
MARKUP += ["`", "\n", "# ", "x", "<", ">", "|-:|\n", "data:image/png;base64,AA", "/seat"]
SAFE = {
    "p",
    "a",
    "br",
    "code",
    "pre",
    "h2",
    "blockquote",
    "table",
    "thead",
    "tbody",
    "tr",
    "th",
    "td",
}


def drawn(text):
    return html(text, lambda link: {"href": f"page:{link.title}"}, lambda one: f"/{one}")


@given(st.lists(st.sampled_from(MARKUP), max_size=14).map("".join))
def test_no_text_runs_a_script_or_loads_anything(text):
    page = Parsed(drawn(text))
    assert page.tags <= SAFE
    assert all(link.startswith(("page:", "http://")) for link in page.links)
    assert "style=" not in drawn(text)


def test_obsidians_links_lead_to_their_page_even_in_a_table():
    text = "[[Arden#Hounds]] ![[Rebma]] [[Room #3]]\n\n|a|\n|-|\n|[[Brand\\|he]]|"
    assert Parsed(drawn(text)).links == ["page:Arden", "page:Rebma", "page:Room #3", "page:Brand"]
    assert plain_text(text) == "Arden Rebma Room #3\na\nhe"


def test_only_a_picture_that_is_drawn_is_shown_to_a_pages_readers():
    assert pictures_within(f"![A map](picture:{PICTURE}) `![](picture:{'cd' * 16})`") == (PICTURE,)


def test_a_list_is_one_passage_and_a_heading_is_none():
    assert passages("# Plot\nOne\ntwo\n\n- a\n\n- b") == [
        ("# Plot", True),
        ("One\ntwo", False),
        ("- a\n\n- b", False),
    ]


def test_a_list_is_told_with_the_words_that_introduce_it():
    assert passages("**He wants:**\n- a\n\nAlso:\n\nTwo\n\n- b") == [
        ("**He wants:**\n- a", False),
        ("Also:", False),
        ("Two", False),
        ("- b", False),
    ]


@pytest.mark.parametrize("text", ["[//]: # (Brand)", "[a stranger](Brand.md)", "![](Brand.png)"])
def test_an_address_that_leads_nowhere_is_not_hidden_from_its_writer(text):
    assert plain_text(text) == text


LINES = st.lists(st.sampled_from("abcdef"), unique=True)


@given(LINES, st.data())
def test_a_merge_keeps_every_line_that_either_added(base, data):
    def edited(mark):
        lines = [line for line in base if data.draw(st.booleans())]
        for number in range(data.draw(st.integers(0, 3))):
            lines.insert(data.draw(st.integers(0, len(lines))), f"{mark}{number}")
        return lines

    ours, theirs = edited("x"), edited("y")
    text, clash = merge_text(*map("\n".join, (base, ours, theirs)))
    kept = ({*ours} ^ {*theirs}) - {*base} | {*ours} & {*theirs}
    assert kept <= {*text.split()}
    assert clash or kept == {*text.split()}


@pytest.mark.parametrize(
    "line, names",
    [
        ("Oberon and Faiella", ("Oberon", "Faiella")),
        ("Brand; unknown", ("Brand",)),
        ("[[Rilga, the Grey]] & Oberon, oberon", ("Rilga, the Grey", "Oberon")),
    ],
)
def test_parents_are_read_as_people_type_them(line, names):
    assert names_in(line) == names_in(as_line(names)) == names


def test_a_link_leads_only_outward_and_an_outside_picture_becomes_a_link():
    text = "[a](https://a.b/c) [b](javascript:x) [c](/seat/1) ![d](https://a.b/d.png) ![e](data:x)"
    page = Parsed(drawn(text))
    assert page.links == ["https://a.b/c", "https://a.b/d.png"]
    assert page.tags == {"p", "a"}
