"""The GM mends an older ruling."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.base.errors import Refused
from kolvir.base.words import listed
from kolvir.features.mend.commands import Mend
from kolvir.features.mend.dependants import mentions, pickable_ids
from kolvir.table.table import Table
from kolvir.table.undo import FOUNDING
from kolvir.web import responses
from kolvir.web.auth import Gm, Posted
from kolvir.web.pages.log import whole_number
from kolvir.web.routes.commands import submit

router = APIRouter()


@router.post("/mend")
def mend(request: Request, visit: Gm, form: Posted) -> Response:
    table, wanted = visit.table, whole_number(form, "number")
    latest = table.state.latest
    entries = table.log(latest - wanted + 1, latest + 1) if FOUNDING < wanted <= latest else []
    if not entries or entries[-1].undone:
        raise Refused("That ruling does not stand, so there is nothing to mend.")
    waiting = (draft.command for draft in table.drafts(as_read=True).values())
    if any(isinstance(one, Mend) and one.number == wanted for one in waiting):
        return responses.done(request, f"{visit.base}/", "The draft is ready.")
    command = Mend.of_entry(entries[-1], reversed(entries[:-1]), table.view())
    if drafts := _drafts_needing(table, command):
        raise Refused(f"What waits for you depends on it: {listed(drafts)}. Deal with that first.")
    return submit(request, visit, form, command)


def _drafts_needing(table: Table, mend: Mend) -> list[str]:
    """Those that name something which the ruling added, or are sent for someone whom it did."""
    ids = pickable_ids(mend.changes, table.state.truth)
    return [
        f"“{draft.summary}”"
        for draft in table.drafts(as_read=True).values()
        if not isinstance(draft.command, Mend)
        and mentions(ids, draft.intent.actor, draft.intent.command)
    ]
