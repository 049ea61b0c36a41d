"""A signed-in player's own page, and its forms."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse

from take0.board import takeout
from take0.board.pages.sign_in import check_repeated
from take0.board.pages.visit import Field, Posting, Visit, Visiting
from take0.board.refusal import Refusal
from take0.board.service import Address, Id
from take0.board.storage import players, tokens
from take0.board.storage.allowances import MINUTE_MS
from take0.board.storage.players import Player
from take0.board.storage.tokens import LIFE_MS, Kind

_NOTICES = {
    "joined": "Welcome! Now sign in from the game, and your runs will be posted here.",
    "password": "Your password is set. The game and your other browsers are signed out.",
    "revoked": "That sign-in has ended.",
}

router = APIRouter(prefix="/account")


async def _player(visit: Visiting) -> Player:
    if visit.player is None:
        raise Refusal("you aren't signed in", HTTPStatus.UNAUTHORIZED)  # which leads to the sign-in page
    return visit.player


SignedIn = Annotated[Player, Depends(_player)]


@router.get("")
def account_page(visit: Visiting, player: SignedIn, done: str = "") -> Response:
    return _account_page(visit, player, notice=_NOTICES.get(done, ""))


@router.post("/code")
def make_code(player: SignedIn, visit: Posting) -> Response:
    """Only the code's hash is stored, so this answer is the one place that shows it."""
    with visit.service.database.writing() as sql:
        players.locked(sql, player.id)
        for token in tokens.tokens_of(sql, player.id):
            if token.kind is Kind.CODE:
                tokens.revoke(sql, player.id, token.id)
        code = tokens.issue(sql, player.id, Kind.CODE)
    return visit.page("code.html", code=code, minutes=LIFE_MS[Kind.CODE] // MINUTE_MS)


@router.post("/password")
def set_password(
    player: SignedIn,
    visit: Posting,
    address: Address,
    current: Field = "",
    password: Field = "",
    again: Field = "",
) -> Response:
    accounts = visit.service.accounts
    try:
        check_repeated(password, again)
        if player.password_hash:
            accounts.prove(player.name, current, address)
        accounts.set_password(player.id, password)
    except Refusal as refusal:
        return _account_page(visit, player, refusal)
    with visit.service.database.writing() as sql:
        token = tokens.issue(sql, players.locked(sql, player.id).id, Kind.BROWSER)
    return visit.signed_in(token, "/account?done=password")


@router.post("/sign-ins/{token_id}/revoke")
def revoke(player: SignedIn, visit: Posting, token_id: Id) -> Response:
    with visit.service.database.writing() as sql:
        tokens.revoke(sql, player.id, token_id)
    return visit.redirect("/account?done=revoked")


@router.get("/data")
def take_data(visit: Visiting, player: SignedIn) -> Response:
    pieces = takeout.takeout_json(visit.service.database, player)
    return StreamingResponse(pieces, media_type="application/json", headers=takeout.HEADERS)


@router.post("/delete")
def delete(
    player: SignedIn, visit: Posting, address: Address, password: Field = "", sure: Field = ""
) -> Response:
    try:
        if not sure:
            raise Refusal("tick the box to delete your account")
        visit.service.accounts.delete(player, password, address)
    except Refusal as refusal:
        return _account_page(visit, player, refusal)
    return visit.signed_out("/sign-in?done=deleted")


def _account_page(visit: Visit, player: Player, refusal: Refusal | None = None, notice: str = "") -> Response:
    if refusal and refusal.status == HTTPStatus.UNAUTHORIZED:  # its sentence speaks of a name, too
        refusal = Refusal("that isn't your password, so nothing is changed", refusal.status)
    with visit.service.database.reading() as sql:
        sign_ins, own_id = tokens.tokens_of(sql, player.id), tokens.id_of(sql, visit.secret)
    return visit.form_page(
        "account.html", refusal, player=player, sign_ins=sign_ins, own_id=own_id, notice=notice
    )
