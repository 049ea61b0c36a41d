"""Every way in which a request can fail, as a status and one sentence."""

import logging
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as NoFreeConnection
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from take0.board.pages.failure import failure_page, is_for_a_page
from take0.board.refusal import Refusal
from take0.files.errors import Take0Error

DATABASE_TROUBLE = (OperationalError, InterfaceError, NoFreeConnection)
_PLAINER: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "the request's body can't be read",
    HTTPStatus.NOT_FOUND: "there is nothing at this address",
    HTTPStatus.METHOD_NOT_ALLOWED: "this address doesn't take that kind of request",
}
_log = logging.getLogger("uvicorn.error")


def answer_failures(app: FastAPI) -> None:
    """`Exception` is for our own faults, which uvicorn also logs."""
    for kind in (
        Take0Error,
        HTTPException,
        RequestValidationError,
        ClientDisconnect,
        *DATABASE_TROUBLE,
        Exception,
    ):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if refusal.retry_s:
        headers["Retry-After"] = str(refusal.retry_s)
    if is_for_a_page(request):
        return failure_page(request, refusal, headers)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse({"detail": str(refusal)}, refusal.status, headers)


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Take0Error():
            return Refusal(error.cause)
        case HTTPException():
            return Refusal(_PLAINER.get(error.status_code, error.detail), error.status_code)
        case RequestValidationError():
            return _invalid(error)
        case ClientDisconnect():
            return Refusal("the request was cut short", HTTPStatus.BAD_REQUEST)
    if isinstance(error, DATABASE_TROUBLE):
        _log.error("The database failed: %s", getattr(error, "orig", error))
        return Refusal("the board's database doesn't answer just now", HTTPStatus.SERVICE_UNAVAILABLE, 5)
    return Refusal("the board met an error, which is in its log", HTTPStatus.INTERNAL_SERVER_ERROR)


def _invalid(error: RequestValidationError) -> Refusal:
    """The value that was sent isn't repeated, as it may be a password."""
    first = error.errors()[0]
    part, name = first["loc"][0], first["loc"][-1]
    if part == "path":
        return Refusal(_PLAINER[HTTPStatus.NOT_FOUND], HTTPStatus.NOT_FOUND)
    if name == part or not isinstance(name, str):
        return Refusal("the request's body should be a JSON object, sent as application/json")
    if first["type"] == "missing":
        return Refusal(f'the request needs a "{name}"')
    return Refusal(f'the request\'s "{name}" is wrong: {first["msg"][:1].lower()}{first["msg"][1:]}')
