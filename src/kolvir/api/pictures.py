"""Uploading and fetching pictures. Each docstring describes its route in OpenAPI."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from kolvir.api.replies import Reply
from kolvir.api.requests import Reader, Seated
from kolvir.core.pictures import media_type

router = APIRouter(tags=["Any seat"])

_FILE = {"schema": {"type": "string", "format": "binary"}}
_TAKES = {"requestBody": {"content": {"application/octet-stream": _FILE}, "required": True}}
_GIVES: dict[int | str, dict[str, Any]] = {
    200: {"content": {"image/jpeg": _FILE, "image/webp": _FILE}}
}


class Uploaded(Reply):
    picture: str
    """Its id, for a command's field."""


def picture_response(content: bytes) -> Response:
    """A picture that the seat's own browser may cache, since an id never means another one."""
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return Response(content, media_type=media_type(content), headers=headers)


@router.post("/pictures", openapi_extra=_TAKES)
async def add_picture(request: Request, seat: Seated) -> Uploaded:
    """Stores a picture. The body is the file. Nobody is shown it until a command names it."""
    return Uploaded(picture=await run_in_threadpool(seat.add_picture, await request.body()))


@router.get("/pictures/{id}", responses=_GIVES)
def picture(seat: Reader, id: str, small: bool = False) -> Response:
    """A picture that this seat has been shown, or has uploaded."""
    response = picture_response(seat.picture(id, small))
    # Every seat has the same address here.
    response.headers["Vary"] = "Authorization"
    return response
