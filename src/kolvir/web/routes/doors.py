"""The ways in: a seat's link, and the host's link that creates campaigns."""

from io import BytesIO

from fastapi import APIRouter, Request
from starlette.responses import FileResponse, HTMLResponse, RedirectResponse, Response

from kolvir.books import names, rulebook, rulebooks
from kolvir.core.values import LINE_LIMIT
from kolvir.table.errors import Refused
from kolvir.table.house import House
from kolvir.table.table import Table
from kolvir.web import answers
from kolvir.web.drawing import book_assets
from kolvir.web.kit import Query
from kolvir.web.look import NotHere, base_of
from kolvir.web.templating import environment
from kolvir.web.visit import Host, Posted, Uploaded, check_host, house_of, join, remember

router = APIRouter()


@router.get("/")
def porch(request: Request) -> Response:
    words = "Each seat here has a link of its own. Open yours, or ask your GM for it."
    return answers.notice(request, "A Kolvir table", words, 200)


@router.get("/books/{book}/{asset}")
def book_asset(book: str, asset: str) -> Response:
    if book not in names() or asset not in book_assets(rulebook(book)):
        raise NotHere
    return FileResponse(rulebook(book).folder / asset, headers={"Cache-Control": "no-cache"})


@router.get("/join/{token}")
def take_seat(request: Request, token: str) -> Response:
    visit = join(request, token)
    response = answers.page(visit.look(), "home", Query())
    remember(request, response, base_of(visit.seat), token)
    return response


@router.get("/host/{token}")
def become_host(request: Request, token: str) -> Response:
    check_host(request, token)
    response = campaigns(house_of(request))
    remember(request, response, "/host", token)
    return response


@router.get("/host")
def campaigns(house: Host) -> Response:
    books = {book.name: book for book in rulebooks()}
    template = environment().get_template("host.html")
    return HTMLResponse(template.render(campaigns=house.store.campaigns(), books=books))


@router.post("/host/create")
def create(request: Request, house: Host, form: Posted) -> Response:
    title = " ".join(form.get("title", "").split())
    if not title or len(title) > LINE_LIMIT:
        raise Refused(f"Give the campaign a name, of {LINE_LIMIT} characters at most.")
    if form.get("rulebook") not in names():
        raise Refused("Choose a rulebook.")
    book = rulebook(form["rulebook"])
    # The same name and book again is a second tap, or a GM looking for her campaign.
    same = [c for c in house.store.campaigns() if (c.title, c.rulebook) == (title, book.name)]
    table = house.table(same[0].id) if same else house.create(title, book)
    return answers.done(request, gm_link(table))


@router.post("/host/import")
def import_campaign(request: Request, house: Host, upload: Uploaded) -> Response:
    if not upload[1]:
        raise Refused("Choose the file that was exported.")
    tables = house.restore(BytesIO(upload[1]))
    return answers.done(request, gm_link(tables[0]) if len(tables) == 1 else "/host")


@router.get("/host/open/{campaign}")
def open_campaign(house: Host, campaign: str) -> Response:
    return RedirectResponse(gm_link(_table(house, campaign)), 303)


def gm_link(table: Table) -> str:
    return table.refresh().open_seats()[0].link()


def _table(house: House, campaign: str) -> Table:
    if all(one.id != campaign for one in house.store.campaigns()):
        raise NotHere
    return house.table(campaign)
