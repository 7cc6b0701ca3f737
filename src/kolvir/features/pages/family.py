"""The family tree, as one reader believes it to be. The GM's is the true one, with the lies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.beliefs import BELIEFS, HELD, Held, OnPage, announcement, learn
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible, derived_from
from kolvir.core.indexes import Index
from kolvir.core.known_pages import key_titled, one_as_written, pages_among
from kolvir.core.names import name_key
from kolvir.core.pages import PAGES, true_page
from kolvir.core.values import Line, Name
from kolvir.core.views import View
from kolvir.features.pages.parents import names_in
from kolvir.features.pages.revealing import characters_among, distinct
from kolvir.features.pages.writing import GM_TEXTS, Audience, WhichPage, audience_names

_DEEPEST = 12
"""Generations in one tree. The next starts a tree of its own."""


class Relative(NamedTuple):
    name: str
    page: str
    """Empty for one who is only a name to this reader."""


class Lie(NamedTuple):
    believers: list[str]
    """Their names. With none, it is what the page tells all its readers."""
    parents: tuple[str, ...]


@dataclass
class Branch:
    who: Relative
    children: dict[tuple[Relative, ...], list["Branch"]] = field(default_factory=dict)
    """By their other parents."""


@derived_from(HELD)
def passages_held(truth: Facts) -> dict[str, Held]:
    """Everyone's beliefs that stand on a page, the latest first."""
    on_pages = [pair for pair in truth.all(HELD).items() if pair[1].belief.passage]
    return dict(sorted(on_pages, key=lambda pair: -pair[1].belief.learned))


PASSAGES = Index(BELIEFS, lambda belief: [belief.passage.page] if belief.passage else [])
"""A character's beliefs, under the page that each stands on."""
_BORN = "born"
_SAID_BORN = Index(PAGES, lambda page: [_BORN] if page.parents else [])
_TRULY_BORN = Index(GM_TEXTS, lambda own: [_BORN] if own.parents else [])


def relatives(view: View, names: Iterable[str]) -> tuple[Relative, ...]:
    def relative(name: str) -> Relative:
        page = one_as_written(view.facts, key := key_titled(view.facts, name))
        return Relative(page.title if page else name, key)

    return tuple(dict.fromkeys(map(relative, names)))


def parents_of(view: View, key: str) -> tuple[str, ...]:
    """Their names. What a character last heard counts for more than the page."""
    facts = view.facts
    heard = sorted(PASSAGES.under(facts, key).values(), key=lambda belief: -belief.learned)
    said = (*(belief.passage for belief in heard), facts.get(GM_TEXTS, key), facts.get(PAGES, key))
    return next((one.parents for one in said if one and one.parents), ())


def parents_in(view: View) -> dict[str, tuple[str, ...]]:
    """By the child's page."""
    return {key: parents for key in sorted(_children(view)) if (parents := parents_of(view, key))}


def knows_any_parents(view: View) -> bool:
    return any(parents_of(view, key) for key in _children(view))


def _children(view: View) -> Iterator[str]:
    """The pages that may name parents. One may come twice."""
    yield from _SAID_BORN.keys(view.facts, _BORN)
    yield from _TRULY_BORN.keys(view.facts, _BORN)
    yield from view.facts.derived(PASSAGES)


def is_false(view: View, said: Sequence[str], true: Sequence[str]) -> bool:
    """To know one parent of two is no lie."""
    said_ids, true_ids = (
        {_identity(one) for one in relatives(view, names)} for names in (said, true)
    )
    return not said_ids <= true_ids


def lies_in(view: View) -> dict[str, list[Lie]]:
    """For the GM, by the child's page."""
    latest: dict[tuple[str, str], tuple[str, ...]] = {}
    for held in passages_held(view.facts).values():
        if (passage := held.belief.passage) and passage.parents:
            latest.setdefault((passage.page, held.who), passage.parents)
    pages = pages_among(view.facts, _SAID_BORN.keys(view.facts, _BORN))
    told = {key: [Lie([], page.parents)] for key, page in pages.items()}
    for (key, who), parents in latest.items():
        versions = told.setdefault(key, [])
        same = next((one for one in versions if one.believers and one.parents == parents), None)
        if same is None:
            versions.append(same := Lie([], parents))
        same.believers.append(view.name(who))
    true = parents_in(view)
    false = {
        key: [one for one in told[key] if is_false(view, one.parents, true.get(key, ()))]
        for key in told
    }
    return {key: lies for key, lies in false.items() if lies and one_as_written(view.facts, key)}


def trees(view: View, also: Iterable[str] = ()) -> list[Branch]:
    """Each person stands once, under the parent who has more kin. The largest house is first."""
    believed = parents_in(view)
    people: dict[str, Relative] = {}
    parents: dict[Relative, list[Relative]] = {}
    for key, page in pages_among(view.facts, {*believed, *also}).items():
        child = Relative(page.title, key)
        named = (
            people.setdefault(_identity(one), one) for one in relatives(view, believed.get(key, ()))
        )
        parents[child] = [one for one in named if one != child]
    offspring = Counter(one for those in parents.values() for one in those)
    under: dict[Relative, list[Relative]] = {}
    for child, those in parents.items():
        if those:
            main = max(those, key=lambda one: (bool(parents.get(one)), offspring[one]))
            under.setdefault(main, []).append(child)
    placed: set[Relative] = set()

    def branch(who: Relative, depth: int) -> Branch:
        placed.add(who)
        grown = Branch(who)
        for child in under.get(who, ()) if depth < _DEEPEST else ():
            if child not in placed:
                others = tuple(one for one in parents[child] if one != who)
                grown.children.setdefault(others, []).append(branch(child, depth + 1))
        return grown

    def roots() -> Iterator[Relative]:
        yield from sorted(
            (one for one in under if not parents.get(one)), key=lambda one: -offspring[one]
        )
        # Those who are left are too deep, their own ancestors, or only the subject of a lie.
        yield from (one for one in (*under, *parents) if one not in placed)

    return [branch(root, 1) for root in roots()]


def _identity(relative: Relative) -> str:
    return relative.page or name_key(relative.name)


class TellParents(Command, verb="tell-parents"):
    """It changes their family tree and nobody else's. A lie reads just as the truth does."""

    label = "Tell them the parents"
    listed = False
    reveals = True

    page: WhichPage = Field(title="Whose parents")
    parents: Name = Field(
        title="They are told that the parents are", description="Such as “Oberon and Faiella”."
    )
    to: tuple[Audience, ...] = Field(title="To whom", min_length=1)
    truth: Line = Field(
        "",
        title="The true parents",
        description="For you alone. Any other name is marked as a lie.",
    )

    def decide(self, draft: Draft) -> None:
        page, said, to = true_page(draft, self.page), names_in(self.parents), distinct(self.to)
        if not said:
            raise Impossible("Name at least one parent.")
        true = parents_of(draft.view, self.page)
        if names_in(self.truth) not in ((), true):
            true = names_in(self.truth)
            draft.put(GM_TEXTS, draft.truth.one(GM_TEXTS, self.page).but(parents=true), self.page)
        text = f"A child of {listed(said)}."
        truth = (
            f"A child of {listed(true) or 'others'}." if is_false(draft.view, said, true) else None
        )
        passage = OnPage(page=self.page, kind="person", parents=said)
        for who in characters_among(draft, to):
            learn(draft, who, page.title, text, source="", truth=truth, passage=passage)
        for audience in to:
            draft.tell(audience, announcement(page.title, text), page=page.title)
        told = "A false parentage" if truth else "The parentage"
        draft.headline = (
            f"{told} of {page.title} is told to {audience_names(draft, to)}: {listed(said)}."
        )
