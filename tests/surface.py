"""What programs may post to the web table: its routes, and each verb's form fields.

`python -m tests.surface FILE` records them for a release. Never change a file once it is there.
"""

import json
import sys
from pathlib import Path

from kolvir.core import catalogue
from kolvir.core.fields import field_specs
from kolvir.table.registry import commands_of
from kolvir.web import routes

RELEASED = Path(__file__).with_name("released")


def fields(model, prefix=""):
    """Each field's name, with its kind, whether it is required, and its choices."""
    for spec in field_specs(model):
        name = prefix + spec.name
        yield name, [f"{spec.kind}{'s' * spec.many}", spec.required, sorted(spec.choices)]
        if spec.kind == "group":
            yield from fields(spec.group, f"{name}.")


def paths():
    routers = [("/seat/{seat}", one) for one in routes.SEAT] + [("", one) for one in routes.OPEN]
    return sorted(
        f"{method} {prefix}{route.path}"
        for prefix, router in routers
        for route in router.routes
        for method in route.methods
    )


def verbs(book):
    commands = commands_of(catalogue.rulebook(book))
    return {verb: [one.by.name, dict(fields(one))] for verb, one in commands.items()}


if __name__ == "__main__":
    record = {"routes": paths(), "verbs": {book: verbs(book) for book in catalogue.names()}}
    Path(sys.argv[1]).write_text(json.dumps(record, separators=(",", ":")) + "\n")
