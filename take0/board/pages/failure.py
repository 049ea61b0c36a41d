"""A refusal as a page."""

from http import HTTPStatus
from urllib.parse import quote

from fastapi import Request, Response

from take0.board.pages.visit import Visit
from take0.board.refusal import Refusal

_HEADINGS: dict[int, str] = {
    HTTPStatus.NOT_FOUND: "Nothing here",
    HTTPStatus.TOO_MANY_REQUESTS: "Too fast",
    HTTPStatus.INTERNAL_SERVER_ERROR: "The board broke its combo",
    HTTPStatus.SERVICE_UNAVAILABLE: "Back in a moment",
}


def is_for_a_page(request: Request) -> bool:
    return not f"{_own_path(request)}/".startswith("/api/")


def failure_page(request: Request, refusal: Refusal, headers: dict[str, str]) -> Response:
    """It asks nothing of the database, which may be what failed."""
    visit = getattr(request.state, "visit", None) or Visit(request, request.app.state.service)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        return visit.redirect("/sign-in")
    path, query = _own_path(request), request.scope["query_string"]
    if refusal.status == HTTPStatus.NOT_FOUND and path != (tidy_path := f"/{path.strip('/')}"):
        return visit.redirect(quote(tidy_path) + (f"?{quote(query, safe='%&=+')}" if query else ""))
    heading = _HEADINGS.get(refusal.status, "That didn't work")
    response = visit.page("failure.html", refusal.status, heading=heading, refusal=refusal)
    response.headers.update(headers)
    return response


def _own_path(request: Request) -> str:
    """The path without the public URL's, which a proxy may have left on."""
    path: str = request.scope["path"]
    root: str = request.app.root_path
    return path.removeprefix(root) if f"{path}/".startswith(f"{root}/") else path
