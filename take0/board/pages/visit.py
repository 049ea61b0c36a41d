"""One request for a page: who is asking, and the answers that they can get.

A browser has one cookie with a random secret. It is signed in while that secret is a token in the database. Each form
carries a key that is made from the secret, which another site can't read and so can't send.
"""

import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated
from urllib.parse import quote, urlsplit

from fastapi import Depends, Form, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse

from take0.board.options import Options
from take0.board.pages.rendering import render
from take0.board.refusal import Refusal
from take0.board.service import Served, Service
from take0.board.storage import tokens
from take0.board.storage.players import Player
from take0.board.storage.tokens import LIFE_MS, Kind

COOKIE = "take0_board"
READ = ["GET", "HEAD"]
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def root_of(options: Options) -> str:
    """The path that every link starts with. It is empty unless the public URL has one."""
    return quote(urlsplit(options.public_url).path, safe="/%")


@dataclass
class Visit:
    """`secret` is the cookie's, or empty. `player` is None unless the browser is signed in."""

    request: Request
    service: Service
    secret: str = ""
    player: Player | None = None

    @property
    def root(self) -> str:
        return root_of(self.service.options)

    @property
    def board_url(self) -> str:
        """The address to type into the game."""
        return self.service.options.public_url or str(self.request.base_url).rstrip("/")

    @property
    def form_key(self) -> str:
        return hmac.new(self.secret.encode(), b"form", "sha256").hexdigest()

    def page(self, template: str, status: int = HTTPStatus.OK, **values: object) -> Response:
        html = render(template, visit=self, root=self.root, options=self.service.options, **values)
        return HTMLResponse(html, status, _HEADERS)

    def form_page(self, template: str, refusal: Refusal | None = None, **values: object) -> Response:
        """A page with forms, and why the last one was refused. Only these pages give a stranger a cookie."""
        is_new = not self.secret
        self.secret = self.secret or secrets.token_urlsafe(32)
        # A 401 would have to name a kind of HTTP authentication, and a form is none.
        status = HTTPStatus.OK if refusal is None else refusal.status
        status = HTTPStatus.FORBIDDEN if status == HTTPStatus.UNAUTHORIZED else status
        response = self.page(template, status, problem=str(refusal or ""), **values)
        return self.with_cookie(response, COOKIE, self.secret) if is_new else response

    def redirect(self, path: str) -> Response:
        return RedirectResponse(self.root + path, HTTPStatus.SEE_OTHER, _HEADERS)

    def signed_in(self, token: str, path: str = "/account") -> Response:
        return self.with_cookie(self.redirect(path), COOKIE, token, LIFE_MS[Kind.BROWSER] // 1000)

    def signed_out(self, path: str) -> Response:
        return self.with_cookie(self.redirect(path), COOKIE, "", 0)

    def with_cookie(self, response: Response, name: str, value: str, life_s: int | None = None) -> Response:
        """With no `life_s`, it lasts until the browser is closed. It is Lax, to come along from Discord."""
        is_secure = self.board_url.startswith("https:")
        response.set_cookie(
            name, value, life_s, path=self.root or "/", secure=is_secure, httponly=True, samesite="lax"
        )
        return response


def is_same_secret(one: str, other: str) -> bool:
    return hmac.compare_digest(ascii(one), ascii(other))


async def _visit(request: Request, service: Served) -> Visit:
    secret = request.cookies.get(COOKIE, "")
    player = await run_in_threadpool(_holder, service, secret) if secret else None
    request.state.visit = visit = Visit(request, service, secret, player)
    return visit


def _holder(service: Service, secret: str) -> Player | None:
    with service.database.reading() as sql, suppress(Refusal):
        return tokens.holder(sql, secret, Kind.BROWSER)
    return None


Visiting = Annotated[Visit, Depends(_visit)]
Field = Annotated[str, Form()]


async def _posting(visit: Visiting, form_key: Field = "") -> Visit:
    # A site on a sister domain could set a cookie of its own choice, but browsers tell of it in this header.
    is_ours = visit.request.headers.get("sec-fetch-site", "none") in ("same-origin", "none")
    if not (is_ours and visit.secret and is_same_secret(form_key, visit.form_key)):
        cause = (
            "this form is out of date, or your browser keeps no cookies. "
            f"Open the page again at {visit.board_url}, and send it from there"
        )
        raise Refusal(cause, HTTPStatus.FORBIDDEN)
    return visit


Posting = Annotated[Visit, Depends(_posting)]  # a visit that sends one of our own forms
