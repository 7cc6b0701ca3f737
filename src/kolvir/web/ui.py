"""The `ui` that every template is given: forms that send commands, and panels."""

import hashlib
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from jinja2.runtime import Macro
from markupsafe import Markup
from starlette.datastructures import ImmutableMultiDict

from kolvir.core.blocks import Block
from kolvir.core.fields import field_specs, word_for
from kolvir.core.forms import Fields, to_form_fields
from kolvir.core.prompts import Choice, Prompt
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.table.prompts import prompts_for
from kolvir.table.registry import commands_of
from kolvir.web.inputs import Input, grows, inputs
from kolvir.web.panels.panel import MARK, SENDS, Panel
from kolvir.web.pickers import likeliest_first
from kolvir.web.templating import BASE, environment, macros, picture
from kolvir.web.viewer import Viewer

Query = ImmutableMultiDict[str, str]
Given = Mapping[str, object] | None
Body = Callable[[], str]


def posted_fields(query: Query) -> Fields:
    """A form's fields, without the rows that are ticked for removal."""
    removed = tuple(query.getlist("_remove"))
    fields: dict[str, list[str]] = {}
    for name, word in query.multi_items():
        if not name.startswith(removed):
            fields.setdefault(name, []).append(word)
    return fields


class Ui:
    """A form is made from a `Prompt`, or else from a verb.

    `actor` is for the GM acting for a character. `fixed` fields go with a form unseen.
    """

    def __init__(self, viewer: Viewer, query: Query, after: str, place: str = "") -> None:
        """`after` is where a sent form leads. `place` keeps its forms' ids apart from others'."""
        self.parts: list[Panel | list[str]] = []
        self._viewer = viewer
        self._query = query
        self._after = after
        self._place = place
        self._ids: dict[str, int] = {}

    def render(self, template: str, context: Mapping[str, object]) -> Markup:
        viewer = self._viewer
        common = {"viewer": viewer, "view": viewer.view, "ui": self, "query": self._query}
        common["kit"] = self  # The name that plug-ins' templates may have used.
        html = environment(viewer.book).get_template(template).render(common, **context)
        return Markup(self.at_seat(html))

    def at_seat(self, html: str) -> str:
        """With this seat's own path in the addresses of its pictures."""
        # `Markup` would escape the mark that it is asked to replace.
        return str.replace(html, BASE, self._viewer.base) if BASE in html else html

    def panel(self, template: str | Macro, key: str = "", /, **values: object) -> Markup:
        """A template that is drawn again only when its values, or the facts that it reads, change.

        It gets a `view` and a `ui` of its own, and no value may hold another's.
        """
        return self.place(Panel(template, values, key=key))

    def slow_panel(self, template: str, /, **values: object) -> Markup:
        """A panel with no form in it, which follows the rest of a live update."""
        return self.place(Panel(template, values, slow=True))

    def shared(self, template: str, /, **values: Hashable | list[Hashable]) -> Markup:
        """A template that gets nothing but these values, and so is drawn once for all seats."""
        frozen = {
            name: tuple(one) if isinstance(one, list) else one for name, one in values.items()
        }
        return self.place([self.at_seat(_drawn_once(self._viewer.book, template, **frozen))])

    def place(self, part: Panel | list[str]) -> Markup:
        """A mark, in place of which the page will have a panel or these pieces of HTML."""
        self.parts.append(part)
        return Markup(f"{MARK}{len(self.parts) - 1}>")

    def url(self, page: str = "home", **query: object) -> str:
        path = f"{self._viewer.base}/" if page == "home" else f"{self._viewer.base}/page/{page}"
        query = {name: value for name, value in query.items() if value not in ("", None)}
        return f"{path}?{urlencode(query, doseq=True)}" if query else path

    def picture(self, which: str, small: bool = False) -> str:
        """Its address. A template that has no `ui` calls `picture` alone."""
        return str(self.at_seat(picture(which, small)))

    def prompts(self, *verbs: str, actor: str | None = None) -> list[Prompt]:
        """What this seat can do now with those commands. Draw a form only for one of these."""
        return prompts_for(self._viewer.book, self._view(actor), verbs)

    def prompt(self, verb: str, actor: str | None = None, **settled: object) -> Prompt | None:
        """The command's first prompt that has these settled fields, if there is one."""
        prompts = self.prompts(verb, actor=actor)
        return next((one for one in prompts if settled.items() <= one.settled.items()), None)

    def form(
        self,
        what: str | Prompt,
        actor: str | None = None,
        fixed: Given = None,
        values: Given = None,
        button: str = "",
        preview: bool = False,
    ) -> Markup:
        """A command's whole form, with `values` in place of its defaults."""
        prompt = self._prompt(what, actor, fixed, values)
        previewing = self._query.get("_form") == _form_id(prompt.verb, prompt.actor, prompt.settled)
        asked = prompt.command.model_fields if prompt.only is None else prompt.only
        drawn = self.inputs(prompt, typed=previewing, only={*asked} - prompt.settled.keys())
        body = self.draw(drawn) + _button(button or prompt.label, True)
        return self.post(prompt, preview=preview or grows(prompt.command), caller=lambda: body)

    def tap(
        self,
        what: str | Prompt,
        label: str = "",
        actor: str | None = None,
        fixed: Given = None,
        primary: bool = False,
    ) -> Markup:
        """One button that sends a command."""
        prompt = self._prompt(what, actor, fixed)
        button = _button(label or prompt.label, primary)
        return self.post(prompt, css="tap", caller=lambda: button)

    def link(
        self, what: str | Prompt, actor: str | None = None, label: str = "", values: Given = None
    ) -> Markup:
        """A link to a command's plain form."""
        prompt = self._prompt(what, actor, values=values)
        given = {
            k: hidden_words(value) for k, value in {**prompt.settled, **prompt.suggested}.items()
        }
        url = self.url("form", _verb=prompt.verb, _actor=prompt.actor, _next=self._after, **given)
        return Markup(macros("ui.html").link(url, label or prompt.label))

    def post(
        self,
        what: str | Prompt,
        actor: str | None = None,
        fixed: Given = None,
        preview: bool = False,
        css: str = "",
        *,
        caller: Body,
    ) -> Markup:
        """A hand-made form that sends a command. With `preview`, each input redraws the screen."""
        prompt = self._prompt(what, actor, fixed)
        name = _form_id(prompt.verb, prompt.actor, prompt.settled)
        # A list that is sent blank is an empty one, so one that is None is not sent.
        lists = {spec.name for spec in field_specs(prompt.command) if spec.many}
        sent = {k: v for k, v in prompt.settled.items() if not (v is None and k in lists)}
        hidden = {"_actor": prompt.actor, **sent}
        return self._form(f"do/{prompt.verb}", name, hidden, preview, css, caller)

    def action(self, path: str, fixed: Given = None, css: str = "", *, caller: Body) -> Markup:
        """A form for one of the table's own routes, such as undo."""
        return self._form(path, _form_id(path, None, fixed), fixed or {}, False, css, caller)

    def ask(self, css: str = "", *, caller: Body) -> Markup:
        """A form that changes nothing, and redraws the screen with its fields as the query."""
        return self._form("", "ask", {}, True, css, caller)

    def field(
        self, what: str | Prompt, name: str, actor: str | None = None, value: object = None
    ) -> Markup:
        """One of a command's inputs, for a hand-made form."""
        prompt = self._prompt(what, actor, values=None if value is None else {name: value})
        sent = (self._query.get("_path"), self._query.get("_actor"))
        typed = sent == (f"do/{prompt.verb}", prompt.actor)
        (drawn,) = self.inputs(prompt, typed=typed, only=[name])
        return Markup(macros("ui.html").input(drawn))

    def inputs(
        self,
        what: str | Prompt,
        actor: str | None = None,
        values: Given = None,
        typed: bool = False,
        only: Collection[str] | None = None,
    ) -> list[Input]:
        """With `typed`, they hold what the query says has been entered so far."""
        prompt = self._prompt(what, actor, values=values)
        fields = to_form_fields(prompt.command, prompt.suggested, only=only)
        entered = posted_fields(self._query) if typed else {}
        # Suggested rows give way once the form has been drawn, or a removed one would return.
        if "_form" in entered or any(name.count(".") > 1 for name in entered):
            fields = {name: words for name, words in fields.items() if name.count(".") < 2}
        fields |= entered
        view = self._view(prompt.actor)
        drawn = inputs(prompt.command, fields, view, only=only, chosen=entered)
        return [one.narrowed(prompt.choices.get(one.name), view) for one in drawn]

    def draw(self, drawn: Iterable[Input]) -> Markup:
        return Markup(macros("ui.html").inputs(drawn))

    def chips(
        self,
        name: str,
        legend: str,
        options: Mapping[Any, str] | Iterable[str | Choice],
        chosen: object = None,
    ) -> Markup:
        """Radio buttons as chips. `options` are labels by value, words, or a prompt's choices."""
        pairs = ((o.value, o.label) if isinstance(o, Choice) else (o, o) for o in options)
        labels = options if isinstance(options, Mapping) else dict(pairs)
        words = self.people({word_for(value): label for value, label in labels.items()})
        return _chips(name, legend, tuple(words.items()), word_for(chosen))

    def people(self, labels: Mapping[str, str]) -> dict[str, str]:
        """For a hand-made picker: those in the scene and the players first."""
        return likeliest_first(self._viewer.view, labels)

    def blocks(self, blocks: Sequence[Block], level: int = 3) -> Markup:
        return Markup(macros("ui.html").blocks(blocks, level))

    def _prompt(
        self, what: str | Prompt, actor: str | None, fixed: Given = None, values: Given = None
    ) -> Prompt:
        """A bare verb stands for the command's plain form."""
        prompt = what if isinstance(what, Prompt) else Prompt(commands_of(self._viewer.book)[what])
        return replace(
            prompt,
            label=prompt.label or prompt.command.label,
            actor=actor or prompt.actor,
            settled={**prompt.settled, **(fixed or {})},
            suggested={**prompt.suggested, **(values or {})},
        )

    def _view(self, actor: str | None) -> View:
        view = self._viewer.view
        return view.acting_for(actor) if actor and view.is_gm else view

    def _form(
        self, path: str, name: str, fixed: Mapping[str, object], preview: bool, css: str, body: Body
    ) -> Markup:
        twin = self._ids[name] = self._ids.get(name, 0) + 1
        hidden = [("_form", name), ("_path", path), ("_turn", SENDS), ("_next", self._after)]
        hidden += [(k, word) for k, value in fixed.items() for word in hidden_words(value)]
        form_id, action = f"{name}-{self._place}-{twin}", path and f"{self._viewer.base}/{path}"
        return Markup(macros("ui.html").form(form_id, action, hidden, preview, css, body()))


@lru_cache(maxsize=8192)
def _drawn_once(book: AnyBook, template: str, /, **values: Hashable) -> str:
    return environment(book).get_template(template).render(values)


@lru_cache(maxsize=512)
def _button(label: str, primary: bool) -> Markup:
    return Markup(macros("ui.html").button(label, primary))


@lru_cache(maxsize=512)
def _chips(name: str, legend: str, labels: tuple[tuple[str, str], ...], chosen: str) -> Markup:
    return Markup(macros("ui.html").chips(name, legend, dict(labels), [chosen]))


def _form_id(verb: str, actor: str | None, fixed: Given) -> str:
    """The same from one drawing to the next, so that a live update keeps what is typed in it."""
    # What its sender saw changes while they type.
    kept = [(name, hidden_words(value)) for name, value in (fixed or {}).items() if name != "seen"]
    parts = [verb, actor or "", kept]
    return "f" + hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def hidden_words(value: object) -> list[str]:
    """A settled value as the words of its hidden inputs."""
    if isinstance(value, Value):
        return [value.model_dump_json()]
    if not isinstance(value, list | tuple):
        return [word_for(value)]
    if value and isinstance(value[0], Value):
        return [f"[{','.join(item.model_dump_json() for item in value)}]"]
    return [word_for(item) for item in value] or [""]
