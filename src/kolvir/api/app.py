"""The API as an application of its own, so that all its errors take its own shape."""

from fastapi import FastAPI
from starlette.datastructures import State

from kolvir.api import errors, routes

ROOT = "/api"


def create_api(state: State) -> FastAPI:
    """`state` is the web application's, with its `campaigns`, `limits` and `notifier`."""
    api = FastAPI(
        title="Kolvir",
        version="1",
        openapi_url="/v1/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    api.state = state
    api.include_router(routes.router, prefix="/v1")
    for error in errors.EXPLAINED:
        api.add_exception_handler(error, errors.explain)
    return api
