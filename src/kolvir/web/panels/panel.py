"""A page is drawn as panels within panels. One whose reads still hold is not drawn again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

# Users' text is escaped, so it can never hold a mark.
MARK = "<#"
SENDS = Markup(f"{MARK}sends>")
"""Stands for the seat's count of commands, which would otherwise outdate every form."""
STORY = Markup(f"{MARK}story>")
"""Stands for a player's story, which would otherwise outdate the panels around it at every line."""


@dataclass(frozen=True)
class Panel:
    template: str | Callable[..., str]
    """A file, or a function or imported macro that takes the `ui`, the view and the values."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """Plain values for the template. The panel is drawn again when they differ."""
    fill: Callable[..., Mapping[str, object] | None] | None = None
    """From the viewer and the query: more values, or None to leave the panel out."""
    key: str = ""
    """Tells it from the others of its template in the panel around it."""
    slow: bool = False
    """A live update does not wait for it."""

    @property
    def name(self) -> str:
        name = getattr(self.template, "__name__", self.template)
        return f"{getattr(self.template, 'name', name)}#{self.key}"
