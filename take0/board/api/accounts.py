"""Routes for an account and its tokens."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

from take0.board import takeout
from take0.board.service import Address, Served
from take0.board.storage import tokens
from take0.board.storage.players import Player
from take0.board.storage.tokens import Kind

router = APIRouter()
_bearer = HTTPBearer(auto_error=False)


class Password(BaseModel):
    password: str


class Credentials(Password):
    name: str


async def _token(header: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    return header.credentials if header else ""


Token = Annotated[str, Depends(_token)]


def _holder(service: Served, token: Token) -> Player:
    with service.database.reading() as sql:
        return tokens.holder(sql, token, Kind.GAME)


SignedIn = Annotated[Player, Depends(_holder)]


@router.post("/players", status_code=HTTPStatus.CREATED)
def sign_up(service: Served, address: Address, body: Credentials) -> dict[str, str]:
    player, token = service.accounts.sign_up(body.name, body.password, address, Kind.GAME)
    return {"token": token, "name": player.name}


@router.post("/sessions")
def sign_in(service: Served, address: Address, body: Credentials) -> dict[str, str]:
    player, token = service.accounts.sign_in(body.name, body.password, address, Kind.GAME)
    return {"token": token, "name": player.name}


@router.delete("/sessions/current", status_code=HTTPStatus.NO_CONTENT)
def sign_out(service: Served, token: Token) -> None:
    with service.database.writing() as sql:
        tokens.revoke_secret(sql, token)


@router.delete("/sessions", status_code=HTTPStatus.NO_CONTENT)
def sign_out_everywhere(service: Served, player: SignedIn) -> None:
    with service.database.writing() as sql:
        tokens.revoke_all(sql, player.id)


@router.get("/me")
def who_am_i(player: SignedIn) -> dict[str, str | int]:
    return {"id": player.id, "name": player.name}


@router.get("/me/data")
def take_data(service: Served, player: SignedIn) -> StreamingResponse:
    pieces = takeout.takeout_json(service.database, player)
    return StreamingResponse(pieces, media_type="application/json", headers=takeout.HEADERS)


@router.delete("/me", status_code=HTTPStatus.NO_CONTENT)
def delete_account(service: Served, address: Address, player: SignedIn, body: Password) -> None:
    service.accounts.delete(player, body.password, address)
