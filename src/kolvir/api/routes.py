"""The routes of any seat."""

from fastapi import APIRouter

from kolvir.api import bodies, drafts, replies
from kolvir.api.requests import Actor, Body, GmDesk, OnceKey, Seated

router = APIRouter()


@router.get("/seat")
def seat(seat: Seated) -> replies.SeatReply:
    return replies.about(seat)


@router.get("/story")
def story(seat: Seated, after: int = 0) -> replies.Story:
    return replies.story(seat, after)


@router.get("/actions")
def actions(seat: Seated, actor: Actor = "") -> replies.Actions:
    return replies.actions(seat, actor)


@router.post("/do/{verb}")
def do(
    seat: Seated, verb: str, body: Body, actor: Actor = "", key: OnceKey = ""
) -> replies.Outcome:
    return replies.do(seat, verb, body, key, actor)


@router.get("/search")
def search(seat: Seated, q: str = "") -> replies.Results:
    return replies.search(seat, q)


@router.get("/drafts")
def waiting(desk: GmDesk) -> drafts.Drafts:
    return drafts.drafts(desk)


@router.post("/drafts/{key}/accept")
def accept(desk: GmDesk, key: str, body: Body) -> replies.Outcome:
    return drafts.accept(desk, key, bodies.read(drafts.Acceptance, body))
