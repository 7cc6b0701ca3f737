"""Every refusal of the API, in one shape."""

from http import HTTPStatus
from typing import cast

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response

from kolvir.api.replies import Reply
from kolvir.base.errors import Forbidden, NoSeat, NotFound, Refused, Stale, TooFast, Unusable
from kolvir.core.faults import faults
from kolvir.store.errors import Deleted, StoreError

EXPLAINED = (
    Refused,
    Unusable,
    NoSeat,
    NotFound,
    TooFast,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
    Exception,
)
CODES = {
    400: "bad-request",
    401: "no-seat",
    403: "forbidden",
    404: "not-found",
    405: "wrong-method",
    409: "stale",
    413: "too-big",
    421: "wrong-host",
    422: "refused",
    429: "too-fast",
    500: "fault",
    503: "unavailable",
}


class Error(Reply):
    code: str
    message: str
    field: str | None
    """The field or parameter that is at fault, if one is."""


class Refusal(Reply):
    error: Error


def refusal(status: int, message: str, field: str | None = None) -> Response:
    code = CODES.get(status) or HTTPStatus(status).name.lower().replace("_", "-")
    body = Refusal(error=Error(code=code, message=message, field=field))
    return JSONResponse(body.model_dump(), status)


def explain(request: Request, error: Exception) -> Response:
    response = refusal(*_cause(error))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(error, TooFast):
        response.headers["Retry-After"] = str(error.retry_after)
    elif isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _cause(error: Exception) -> tuple[int, str, str | None]:
    match error:
        case NoSeat() | Deleted():
            return 401, "Send “Authorization: Bearer” and the last part of a seat’s link.", None
        case StoreError():
            return 503, error.cause, None
        case TooFast():
            return 429, str(error), None
        case Refused():
            return 409 if isinstance(error, Stale) else 422, str(error), error.field
        case Unusable():
            return 422, str(error), None
        case RequestValidationError():
            # It lists its errors as pydantic's own does.
            fault = faults(cast(ValidationError, error))[0]
            return 422, f"{fault.path[-1]}: {fault.cause}", str(fault.path[-1])
        case Forbidden():
            return 403, "This seat cannot do that.", None
        case NotFound() | HTTPException(status_code=404):
            return 404, "There is no such thing for this seat.", None
        case HTTPException(status_code=405):
            return 405, "This address does not take that method.", None
        case HTTPException():
            return error.status_code, error.detail, None
        case ClientDisconnect():
            return 400, "The request was cut short.", None
    return 500, "Kolvir met a fault of its own. All that was ruled before is safe.", None
