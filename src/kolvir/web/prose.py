"""The `prose` filter: a page's or a diary's Markdown, with the links that its reader can follow."""

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from kolvir.core.known_pages import key_titled
from kolvir.core.links import Link
from kolvir.features.pages.prose import Attributes, html


@pass_context
def prose(context: Context, text: str) -> Markup:
    """A macro that uses it must be imported `with context`."""
    view, ui = context["view"], context["ui"]

    def link_to(link: Link) -> Attributes:
        if key := key_titled(view.facts, link.title):
            return {"href": ui.url("page", key=key)}
        if view.is_gm and link.title:
            return {"href": ui.url("edit-page", title=link.title), "class": "unwritten"}
        return {}

    return Markup(html(text, link_to, ui.picture))
