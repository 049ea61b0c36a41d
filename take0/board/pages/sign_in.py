"""Signing up, in and out, with a name and a password."""

from fastapi import APIRouter, Response

from take0.board.pages.visit import Field, Posting, Visit, Visiting
from take0.board.refusal import Refusal
from take0.board.service import Address
from take0.board.storage import players, tokens
from take0.board.storage.tokens import Kind

_NOTICES = {"signed-out": "You are signed out.", "deleted": "Your account and all its runs are deleted."}

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(visit: Visiting, done: str = "") -> Response:
    return visit.redirect("/account") if visit.player else sign_in_form(visit, notice=_NOTICES.get(done, ""))


@router.post("/sign-in")
def sign_in(visit: Posting, address: Address, name: Field = "", password: Field = "") -> Response:
    try:
        _, token = visit.service.accounts.sign_in(name, password, address, Kind.BROWSER)
    except Refusal as refusal:
        return sign_in_form(visit, refusal, name)
    return visit.signed_in(token)


@router.get("/sign-up")
def sign_up_page(visit: Visiting) -> Response:
    return visit.redirect("/account") if visit.player else _sign_up_form(visit)


@router.post("/sign-up")
def sign_up(
    visit: Posting, address: Address, name: Field = "", password: Field = "", again: Field = ""
) -> Response:
    try:
        check_repeated(password, again)
        _, token = visit.service.accounts.sign_up(name, password, address, Kind.BROWSER)
    except Refusal as refusal:
        return _sign_up_form(visit, refusal, name)
    return visit.signed_in(token, "/account?done=joined")


@router.post("/sign-out")
def sign_out(visit: Posting) -> Response:
    with visit.service.database.writing() as sql:
        tokens.revoke_secret(sql, visit.secret)
    return visit.signed_out("/sign-in?done=signed-out")


def sign_in_form(visit: Visit, refusal: Refusal | None = None, name: str = "", notice: str = "") -> Response:
    return visit.form_page("sign_in.html", refusal, name=name, notice=notice)


def check_repeated(password: str, again: str) -> None:
    """A board has no e-mail address to send a new password to, so a slip of the finger is costly."""
    if password != again:
        raise Refusal("the two passwords differ")


def _sign_up_form(visit: Visit, refusal: Refusal | None = None, name: str = "") -> Response:
    with visit.service.database.reading() as sql:
        is_open = players.are_sign_ups_open(sql)
    return visit.form_page("sign_up.html", refusal, name=name, is_open=is_open)
