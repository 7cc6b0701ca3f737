"""What only a GM posts: answers to drafts, undo, and changes to the campaign and its seats."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from kolvir.base.errors import NotFound, Refused
from kolvir.core.values import LINE_LIMIT
from kolvir.table.campaigns import campaign_title
from kolvir.web import responses
from kolvir.web.auth import CurrentVisit, GmDesk, campaigns_of
from kolvir.web.draft_form import amendment_from, words_to_send
from kolvir.web.pages.log import whole_number
from kolvir.web.pages.post import player_seat
from kolvir.web.parameters import PostedForm
from kolvir.web.routes.commands import go_back

router = APIRouter()


@router.post("/draft")
def answer_draft(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    table, key, answer = desk.table, form.get("key", ""), form.get("answer", "amend")
    proposal = desk.drafts(as_read=True).get(key)
    if proposal is None:
        # Only a refusal keeps her words on her screen. A second tap finds them in the log.
        rulings = (entry.ruling for entry in table.state.log if entry.intent == key)
        told = "\n".join(words for ruling in rulings for words in ruling.tellings.values())
        if any(words not in told for words in words_to_send(form)):
            raise Refused("That one has been dealt with meanwhile. Your words were not sent.")
        return go_back(request, visit, form, "That one has been dealt with.")
    amendment = amendment_from(form, proposal, table.state.truth)
    if answer == "set aside":
        desk.set_aside(key, amendment)
        return go_back(request, visit, form, "Dropped." if proposal.intent.by_gm else "Sent back.")
    if answer == "accept":
        desk.accept(proposal, form.get("digest", ""), amendment)
        return go_back(request, visit, form, "Ruled.")
    kept = {"keep": True, "reopen": False}.get(answer, amendment.kept)
    later = answer == "later" or (amendment.later and not kept)
    table.amend(key, amendment.but(kept=kept, later=later))
    said = {"keep": "Kept for the turn.", "later": "It waits at the end of your list."}
    return go_back(request, visit, form, said.get(answer, ""))


@router.post("/release")
def release(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    pairs = (pair.partition(" ") for pair in form.getlist("draft"))
    desk.table.release({key: digest for key, _, digest in pairs}, form.getlist("leaving"))
    return go_back(request, visit, form, "The turn is released.")


@router.post("/undo")
def undo(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    desk.table.undo(whole_number(form, "to"), whole_number(form, "latest"))
    return go_back(request, visit, form, "Undone.")


@router.post("/mend")
def mend(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    desk.mend(whole_number(form, "number"))
    return responses.done(request, f"{visit.base}/", "The draft is ready.")


@router.post("/add-gm")
def add_gm(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    label = " ".join(form.get("label", "").split())
    if not label or len(label) > LINE_LIMIT:
        raise Refused(f"Give the other GM a name, of {LINE_LIMIT} characters at most.")
    desk.table.add_gm(label)
    return go_back(request, visit, form, f"{label} has a seat.")


@router.post("/revoke")
def revoke(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    seat = form.get("seat", "")
    if seat not in desk.table.state.seats:
        raise NotFound
    desk.table.revoke(seat)
    if seat == visit.seat.id:
        return responses.done(request, desk.table.state.seats[seat].link())
    return go_back(request, visit, form, "The old link is dead. Hand over the new one.")


@router.post("/rename")
def rename(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    campaigns_of(request).rename(desk.table.campaign.id, campaign_title(form.get("title", "")))
    return go_back(request, visit, form, "Renamed.")


@router.post("/remove-gm")
def remove_gm(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    campaigns_of(request).remove_gm(desk, form.get("seat", ""))
    return responses.done(request, f"{visit.base}/page/seats", "Their seat is gone, and its link.")


@router.post("/letter-sent")
def letter_sent(request: Request, visit: CurrentVisit, desk: GmDesk, form: PostedForm) -> Response:
    """Marks as read what the GM has copied out for a player who does not come to the table."""
    viewer = visit.viewer()
    seat = player_seat(viewer, form.get("who", ""))
    latest = [told.number for told in desk.table.story(seat.character)[:1]]
    desk.table.mark_seen(seat, min(whole_number(form, "number"), max(latest, default=0)))
    return responses.done(request, f"{viewer.base}/page/post", "Marked as sent.")
