"""The host's pages, which create, import, rename, export and delete campaigns."""

from io import BytesIO

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from kolvir.base.errors import Refused, Unusable
from kolvir.base.words import fold
from kolvir.core.catalogue import names, rulebook, rulebooks
from kolvir.store import archive
from kolvir.store.errors import StoreTrouble
from kolvir.store.records import Campaign
from kolvir.table.campaigns import House
from kolvir.table.table import Table
from kolvir.web import responses
from kolvir.web.auth import Host, Posted, Uploaded, check_host, house_of, remember
from kolvir.web.forms import campaign_title
from kolvir.web.templating import environment
from kolvir.web.viewer import NotHere

router = APIRouter()


@router.get("/host/{token}")
def become_host(request: Request, token: str) -> Response:
    check_host(request, token)
    response = campaigns(house_of(request))
    remember(request, response, "/host", token)
    return response


@router.get("/host")
def campaigns(house: Host) -> Response:
    return _list(house)


@router.post("/host/create")
def create(request: Request, house: Host, form: Posted) -> Response:
    title = campaign_title(form.get("title", ""))
    if form.get("rulebook") not in names():
        raise Refused("Choose a rulebook.")
    table = house.start(title, rulebook(form["rulebook"]), form.get("newest", ""))
    return responses.done(request, _gm_link(table))


@router.post("/host/import")
def import_campaign(request: Request, house: Host, upload: Uploaded) -> Response:
    try:
        if not upload[1]:
            raise Unusable("Choose the file that was exported.")
        tables = house.restore(BytesIO(upload[1]))
    except Unusable as unusable:
        if responses.is_script(request) or isinstance(unusable, StoreTrouble):
            raise
        return _list(house, str(unusable.in_file(upload[0])))
    return responses.done(request, _gm_link(tables[0]) if len(tables) == 1 else "/host")


@router.get("/host/open/{campaign}")
def open_campaign(house: Host, campaign: str) -> Response:
    return RedirectResponse(_gm_link(house.table(_campaign(house, campaign).id)), 303)


@router.get("/host/campaign/{campaign}")
def manage(house: Host, campaign: str) -> Response:
    template = environment().get_template("host-campaign.html")
    return HTMLResponse(template.render(campaign=_campaign(house, campaign)))


@router.get("/host/export/{campaign}")
def export(house: Host, campaign: str) -> Response:
    found = _campaign(house, campaign)
    content = archive.exported(house.store, found).getvalue()
    return responses.download(content, f"{found.title}{archive.SUFFIX}", "application/gzip")


@router.post("/host/rename/{campaign}")
def rename(request: Request, house: Host, campaign: str, form: Posted) -> Response:
    house.rename(_campaign(house, campaign).id, campaign_title(form.get("title", "")))
    return responses.done(request, "/host")


@router.post("/host/delete/{campaign}")
def delete(request: Request, house: Host, campaign: str, form: Posted) -> Response:
    """Does nothing the second time."""
    if found := _find(house, campaign):
        if fold(form.get("title", "")) != fold(found.title) or not form.get("title", "").strip():
            raise Refused(f"Nothing was deleted. To delete it, type its name: {found.title}")
        house.delete(found.id)
    return responses.done(request, "/host")


def _list(house: House, import_error: str = "") -> Response:
    html = (
        environment()
        .get_template("host.html")
        .render(
            campaigns=house.store.campaigns(),
            books={book.name: book for book in rulebooks()},
            import_error=import_error,
        )
    )
    return HTMLResponse(html, 422 if import_error else 200)


def _gm_link(table: Table) -> str:
    return table.refresh().open_seats()[0].link()


def _find(house: House, campaign: str) -> Campaign | None:
    return next((one for one in house.store.campaigns() if one.id == campaign), None)


def _campaign(house: House, campaign: str) -> Campaign:
    found = _find(house, campaign)
    if found is None:
        raise NotHere
    return found
