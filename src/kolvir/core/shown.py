"""How a shelf tells the GM, in her draft, what an audience is about to be shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic

from kolvir.core.values import V, Value

if TYPE_CHECKING:
    from kolvir.core.views import View


@dataclass(frozen=True)
class Shown:
    """One line of that list. It is left out if none of its fields has changed."""

    words: str
    """What they will see, with its values: "Their wounds: Hurt"."""
    fields: tuple[str, ...] = ()
    """Withholding the line keeps these as they were. Empty is all that no other line names."""
    needed: bool = False
    """Play cannot go on without it, so it has no switch."""
    worded: bool = False
    """It repeats the telling, so it is withheld when the GM writes other words."""
    cumulative: bool = True
    """A later change to these fields would give this one away, as a list of wounds does.

    Once withheld, such a line stays so in later rulings until the GM ticks it.
    A `worded` line is never cumulative.
    """


@dataclass(frozen=True)
class Update(Generic[V]):
    """One fact as an audience saw it, and as they would see it. None is no fact."""

    audience: str
    key: str
    before: V | None
    after: V | None
    view: "View"
    """The GM's, after the ruling."""

    def changed(self, field: str) -> bool:
        return differ(self.before, self.after, field)


def differ(first: Value | None, second: Value | None, field: str) -> bool:
    """An absent fact counts as holding its defaults."""
    if first is not None and second is not None:
        return bool(getattr(first, field) != getattr(second, field))
    present = second if first is None else first
    if present is None:
        return False
    default = type(present).model_fields[field].get_default(call_default_factory=True)
    return bool(getattr(present, field) != default)


Describe = Callable[[Update[V]], Iterable[Shown]]
