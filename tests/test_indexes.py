"""An index answers as a search of its whole shelf would, whatever it was asked before."""

import gc
import weakref

from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.core.cast import CAST, Member
from kolvir.core.facts import Facts
from kolvir.core.indexes import Index
from kolvir.core.known_pages import as_written, key_titled, one_as_written
from kolvir.core.pages import PAGES, Page
from kolvir.core.time import PLACES, Place

LETTERS = "abc"
KEYS = st.sampled_from("12345")
STEPS = st.tuples(
    st.integers(0, 99), st.dictionaries(KEYS, st.none() | st.text(LETTERS, max_size=3))
)


def _with(facts, titles):
    pages = {
        k: None if one is None else Page(title=one).model_dump_json() for k, one in titles.items()
    }
    return facts.changed({(PAGES.name, key): json for key, json in pages.items()})


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(STEPS, max_size=8))
def test_it_follows_edits_branches_and_overlays(steps):
    index, versions = Index(PAGES, lambda page: page.title), [Facts()]
    for place, titles in steps:
        earlier = versions[place % len(versions)]
        versions.append(_with(earlier, titles))
        for facts in (versions[-1], versions[-1].over(versions[-2]), earlier):
            pages = facts.all(PAGES).items()
            for letter in LETTERS:
                wanted = [(key, page) for key, page in pages if letter in page.title]
                assert list(index.under(facts, letter).items()) == wanted
                assert index.counts(facts)[letter] == len(wanted)


def test_an_edit_labels_only_what_changed_and_keeps_no_old_row():
    labelled = []
    index = Index(PAGES, lambda page: labelled.append(page.title) or [page.title])
    facts = _with(Facts(), {str(number): "old" for number in range(50)})
    assert len(index.keys(facts, "old")) == 50
    labelled.clear()
    first = weakref.ref(facts._shelves[PAGES.name])
    facts = _with(facts, {"7": "new"})
    assert index.keys(facts, "new") == {"7"}
    assert labelled == ["old", "new"]
    gc.collect(0)
    assert first() is None


NAMES = st.sampled_from(["Arden", "ARDEN", "Brand", "Corwin"])
WRITTEN = st.builds(
    Page, title=NAMES, text=st.sampled_from(["", "Words."]), former=st.tuples() | st.tuples(NAMES)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(KEYS, WRITTEN), st.dictionaries(KEYS, NAMES), st.dictionaries(KEYS, NAMES))
def test_a_link_prefers_a_present_title_and_then_a_page_with_text(pages, people, places):
    values = {(PAGES.name, key): page for key, page in pages.items()}
    values |= {(CAST.name, key): Member(name=name) for key, name in people.items()}
    values |= {(PLACES.name, k): Place(name=name) for k, name in places.items() if k not in people}
    facts = Facts().changed({where: one.model_dump_json() for where, one in values.items()})
    every = as_written(facts)
    assert {key: one_as_written(facts, key) for key in every} == every
    for name in ("arden", "brand", "corwin"):
        ranks = {
            key: (page.title.lower() == name, bool(page.text))
            for key, page in every.items()
            if name in map(str.lower, (page.title, *page.former))
        }
        assert ranks.get(key_titled(facts, name)) == max(ranks.values(), default=None)
        assert ranks or key_titled(facts, name) == ""
