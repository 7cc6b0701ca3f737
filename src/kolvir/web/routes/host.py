"""The host's pages, which create, import, rename, export and delete campaigns."""

from contextlib import suppress
from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import RedirectResponse, Response

from kolvir.api.spooling import spooled
from kolvir.base.errors import NotFound, Refused, Unusable
from kolvir.base.words import fold
from kolvir.core.catalogue import names, rulebook, rulebooks
from kolvir.store import archive
from kolvir.store.errors import StoreError
from kolvir.store.records import Campaign
from kolvir.table.campaigns import Campaigns, campaign_title
from kolvir.table.table import Table
from kolvir.web import responses
from kolvir.web.auth import Host, campaigns_of, check_host, remember, renew
from kolvir.web.parameters import PostedForm, SpooledFile

router = APIRouter()


@router.get("/host/{token}")
def become_host(request: Request, token: str, to: str = "") -> Response:
    """Goes on `to` the page for phones and tunnels, or to a campaign's GM seat by its id."""
    check_host(request, token)
    if to:
        page = "/host/anywhere" if to == "anywhere" else f"/host/open/{quote(to, safe='')}"
        response: Response = RedirectResponse(page, 303)
    else:
        response = _list(campaigns_of(request))
    remember(request, response, "/host", token)
    return response


@router.get("/host")
def list_campaigns(request: Request, campaigns: Host) -> Response:
    return renew(request, _list(campaigns), "/host")


@router.post("/host/create")
def create(request: Request, campaigns: Host, form: PostedForm) -> Response:
    title = campaign_title(form.get("title", ""))
    if form.get("rulebook") not in names():
        raise Refused("Choose a rulebook.")
    table = campaigns.start(title, rulebook(form["rulebook"]), form.get("newest", ""))
    return responses.done(request, _gm_link(table))


@router.post("/host/import")
def import_campaign(request: Request, campaigns: Host, upload: SpooledFile) -> Response:
    try:
        if not upload or not upload.size:
            raise Unusable("Choose the file that was exported, or a backup.")
        tables = campaigns.restore(upload.file)
    except Unusable as unusable:
        if responses.is_script(request) or isinstance(unusable, StoreError):
            raise
        return _list(campaigns, str(unusable.in_file((upload and upload.filename) or "")))
    return responses.done(request, _gm_link(tables[0]) if len(tables) == 1 else "/host")


@router.post("/host/back-up")
def back_up(request: Request, campaigns: Host) -> Response:
    """The page that follows shows a failure."""
    with suppress(StoreError):
        campaigns.back_up()
    return responses.done(request, "/host")


@router.get("/host/open/{campaign}")
def open_campaign(campaigns: Host, campaign: str) -> Response:
    return RedirectResponse(_gm_link(campaigns.table(_campaign(campaigns, campaign).id)), 303)


@router.get("/host/campaign/{campaign}")
def manage(campaigns: Host, campaign: str) -> Response:
    return responses.seatless_page("host-campaign.html", campaign=_campaign(campaigns, campaign))


@router.get("/host/export/{campaign}")
async def export(request: Request, campaigns: Host, campaign: str) -> Response:
    found = await run_in_threadpool(_campaign, campaigns, campaign)
    write = partial(archive.export, campaigns.store, found)
    file = await spooled(request, write, "application/gzip")
    return responses.saved_as(f"{found.title}{archive.SUFFIX}", file)


@router.post("/host/rename/{campaign}")
def rename(request: Request, campaigns: Host, campaign: str, form: PostedForm) -> Response:
    campaigns.rename(_campaign(campaigns, campaign).id, campaign_title(form.get("title", "")))
    return responses.done(request, "/host")


@router.post("/host/delete/{campaign}")
def delete(request: Request, campaigns: Host, campaign: str, form: PostedForm) -> Response:
    """Deletes a campaign whose name was typed. A second tap does nothing."""
    if found := _find(campaigns, campaign):
        if fold(form.get("title", "")) != fold(found.title) or not form.get("title", "").strip():
            raise Refused(f"Nothing was deleted. To delete it, type its name: {found.title}")
        campaigns.delete(found.id)
    return responses.done(request, "/host")


def _list(campaigns: Campaigns, import_error: str = "") -> Response:
    books = {book.name: book for book in rulebooks()}
    store = campaigns.store
    shown = {
        "campaigns": store.campaigns(),
        "books": books,
        "import_error": import_error,
        "backups": store.backups,
        "trouble": store.backup_trouble,
    }
    return responses.seatless_page("host.html", 422 if import_error else 200, **shown)


def _gm_link(table: Table) -> str:
    return table.refresh().open_seats()[0].link()


def _find(campaigns: Campaigns, campaign: str) -> Campaign | None:
    return next((one for one in campaigns.store.campaigns() if one.id == campaign), None)


def _campaign(campaigns: Campaigns, campaign: str) -> Campaign:
    found = _find(campaigns, campaign)
    if found is None:
        raise NotFound
    return found
