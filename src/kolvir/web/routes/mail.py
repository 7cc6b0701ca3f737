"""E-mail: the host's mailbox, and each player's address."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.base.errors import NotFound, Refused
from kolvir.core.views import Role
from kolvir.mail.account import Account, account_from
from kolvir.mail.channel import INSTALL, MAIL, is_installed, need_libraries
from kolvir.mail.recipients import Recipients
from kolvir.mail.records import Pace, Recipient
from kolvir.table.campaigns import Campaigns
from kolvir.table.channels import Status, Trouble
from kolvir.web import responses
from kolvir.web.auth import COOKIE, CurrentVisit, Host, Visit, campaigns_of
from kolvir.web.parameters import PostedForm
from kolvir.web.ui import Query

host_router = APIRouter(prefix="/host/mail")
router = APIRouter()

_HOURS = [str(hour) for hour in range(24)]


@host_router.get("")
def show_mailbox(campaigns: Host) -> Response:
    return _mailbox_page(campaigns)


@host_router.post("")
def save_mailbox(request: Request, campaigns: Host, form: PostedForm) -> Response:
    records = MAIL.store(campaigns)
    try:
        records.set_up(account_from(form, records.setup(Account)))
    except Refused as refused:
        return _mailbox_page(campaigns, 422, form, error=str(refused))
    records.remove(Status)
    return responses.done(request, "/host/mail")


@host_router.post("/test")
def try_mailbox(campaigns: Host) -> Response:
    account = MAIL.store(campaigns).setup(Account)
    if account is None:
        return _mailbox_page(campaigns, 422, error="Save your address and password first.")
    try:
        need_libraries()
        from kolvir.mail.worker import try_out

        try_out(account, campaigns.clock())
    except Trouble as trouble:
        return _mailbox_page(campaigns, 422, error=str(trouble))
    return _mailbox_page(campaigns, works=True)


@host_router.post("/off")
def switch_off(request: Request, campaigns: Host) -> Response:
    MAIL.store(campaigns).set_up(None)
    return responses.done(request, "/host/mail")


def _mailbox_page(
    campaigns: Campaigns,
    status: int = 200,
    typed: Mapping[str, str] | None = None,
    error: str = "",
    works: bool = False,
) -> Response:
    records = MAIL.store(campaigns)
    account, state = records.setup(Account), records.get(Status)
    fields = dict(typed or _fields(account))
    fields.pop("password", None)
    return responses.seatless_page(
        "host-mail.html",
        status,
        address=account.address if account else "",
        fields=fields,
        error=error,
        works=works,
        trouble=state.trouble if account and state and not (works or error) else "",
        install="" if is_installed() else INSTALL,
    )


def _fields(account: Account | None) -> dict[str, str]:
    if account is None:
        return {}
    fields = {"address": account.address, "user": account.user * (account.user != account.address)}
    for kind, server in (("smtp", account.smtp), ("imap", account.imap)):
        fields |= {f"{kind}_host": server.host, f"{kind}_port": str(server.port)}
        fields[f"{kind}_security"] = "starttls" if server.starttls else "tls"
    return fields


@dataclass(frozen=True)
class Row:
    seat: str
    name: str
    recipient: Recipient | None
    trouble: str


def _recipients(request: Request, visit: Visit) -> Recipients:
    return Recipients(MAIL.store(campaigns_of(request)), visit.seat.campaign_id)


def _players(request: Request, visit: Visit) -> dict[str, tuple[str, str]]:
    """The name and the token of each seat whose address this visitor may set, by its id."""
    seat = visit.seat
    if seat.role is Role.PLAYER:
        return {seat.id: (seat.name, request.cookies[COOKIE])}
    if seat.role is not Role.GM:
        raise NotFound
    own = campaigns_of(request).seat(request.cookies[COOKIE])
    state = (own or seat).desk.state
    theirs = (one for one in state.open_seats() if one.character)
    return {
        one.id: (seat.view.name(one.character), one.token)
        for one in theirs
        if seat.seen_as in ("", one.character)
    }


@router.get("/page/email")
def show_addresses(request: Request, visit: CurrentVisit) -> Response:
    return _addresses_page(request, visit)


@router.post("/email")
def set_address(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    recipients, seat, answer = _recipients(request, visit), form.get("seat", ""), form.get("answer")
    players = _players(request, visit)
    if seat not in players or (answer == "confirm" and visit.seat.role is not Role.GM):
        raise NotFound
    token, address, when = players[seat][1], form.get("address", ""), form.get("when", "")
    try:
        if answer == "stop":
            recipients.stop(seat)
        elif answer == "confirm":
            if not recipients.confirm(seat, token, address):
                raise Refused("That address has changed meanwhile. Look at it once more.")
        elif recipients.records.setup(Account) is None:
            raise Refused("E-mail is switched off at this table.")
        else:
            pace: Pace = "daily" if when in _HOURS else "as it comes"
            hour = int(when) if when in _HOURS else 0
            recipients.give(seat, token, address, pace, hour, campaigns_of(request).clock())
    except Refused as refused:
        return _addresses_page(request, visit, form, str(refused))
    return responses.done(request, f"{visit.base}/page/email#email-{seat}")


def _addresses_page(
    request: Request, visit: Visit, typed: Query | None = None, error: str = ""
) -> Response:
    recipients, rows = _recipients(request, visit), []
    for seat, (name, token) in _players(request, visit).items():
        found = recipients.get(seat, token)
        rows.append(Row(seat, name, found, recipients.trouble(seat, found) if found else ""))
    context = {
        "is_on": recipients.records.setup(Account) is not None,
        "rows": rows,
        "typed": typed or {},
        "error": error,
        "zone": datetime.now().astimezone().tzname(),
    }
    return responses.page(visit.viewer(), "email", Query(), None, context, 422 if error else 200)
