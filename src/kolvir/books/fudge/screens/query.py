"""Picks one form's fields out of a preview's query, which may hold several forms."""

from urllib.parse import parse_qs

from kolvir.core.screens import Query


class _Fields(dict[str, str]):
    """Reads as a query does."""

    def __init__(self, encoded: str) -> None:
        fields = parse_qs(encoded)
        super().__init__({name: words[-1] for name, words in fields.items()})
        self.getlist = fields.__getitem__


def form_in(query: Query, verb: str, actor: str) -> Query:
    """One form is the query itself. Each other that is being filled in is an `_also` in it."""
    others: list[str] = getattr(query, "getlist", lambda name: [])("_also")
    for form in (query, *map(_Fields, others)):
        if (form.get("_path"), form.get("_actor", "")) == (f"do/{verb}", actor):
            return form
    return {}
