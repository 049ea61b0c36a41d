"""Signing in with Discord. A newcomer then chooses a name, as theirs may be taken here.

What must last from one step to the next is in a cookie, so any worker can take any step.
"""

import hmac
import secrets
from http import HTTPStatus

import msgspec
from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from take0.board import discord
from take0.board.discord import DiscordUser
from take0.board.pages.sign_in import sign_in_form
from take0.board.pages.visit import Field, Posting, Visit, Visiting, is_same_secret
from take0.board.refusal import Refusal
from take0.board.service import Address
from take0.board.storage import players, tokens
from take0.board.storage.players import MAX_NAME_CHARS
from take0.board.storage.tokens import Kind
from take0.files.text import clean_line

STATE_COOKIE = "take0_discord_state"
NEWCOMER_COOKIE = "take0_discord_newcomer"
_NAME_PAGE = "/account/discord/name"
_STEP_S = 15 * 60  # the time that each step may take

router = APIRouter()


class _Newcomer(msgspec.Struct, frozen=True):
    """One whom Discord has vouched for, and who has no account yet."""

    discord_id: str
    name: str
    ends_ms: int


@router.get("/account/discord")
async def start(visit: Visiting) -> Response:
    state = secrets.token_urlsafe(32)
    url = discord.consent_url(visit.service.options, state)
    response = RedirectResponse(url, HTTPStatus.SEE_OTHER, {"Cache-Control": "no-store"})
    return visit.with_cookie(response, STATE_COOKIE, state, _STEP_S)


@router.get(discord.CALLBACK)
async def come_back(visit: Visiting, state: str = "", code: str = "", error: str = "") -> Response:
    if not (state and is_same_secret(state, visit.request.cookies.get(STATE_COOKIE, ""))):
        return sign_in_form(visit, _out_of_date())
    try:
        if error or not code:
            raise Refusal("the sign-in with Discord was cancelled", HTTPStatus.FORBIDDEN)
        user = await discord.user_for(visit.service.options, code)
        response = await run_in_threadpool(_admit, visit, user)
    except Refusal as refusal:
        response = sign_in_form(visit, refusal)
    return visit.with_cookie(response, STATE_COOKIE, "", 0)


@router.get(_NAME_PAGE)
def name_page(visit: Visiting) -> Response:
    if (newcomer := _newcomer(visit)) is None:
        return sign_in_form(visit, _out_of_date())
    return visit.form_page("discord_name.html", name=newcomer.name)


@router.post(_NAME_PAGE)
def sign_up(visit: Posting, address: Address, name: Field = "") -> Response:
    if (newcomer := _newcomer(visit)) is None:
        return sign_in_form(visit, _out_of_date())
    try:
        players.checked_name(name)
        visit.service.accounts.count_sign_up(address)
        with visit.service.database.writing() as sql:
            known = players.by_discord_id(sql, newcomer.discord_id)  # if the form is sent twice
            player = known or players.add(sql, name, None, newcomer.discord_id)
            token = tokens.issue(sql, player.unless_banned().id, Kind.BROWSER)
    except Refusal as refusal:
        return visit.form_page("discord_name.html", refusal, name=name)
    return visit.with_cookie(visit.signed_in(token, "/account?done=joined"), NEWCOMER_COOKIE, "", 0)


def _admit(visit: Visit, user: DiscordUser) -> Response:
    with visit.service.database.writing() as sql:
        if player := players.by_discord_id(sql, user.id):
            players.locked(sql, player.id).unless_banned()
            return visit.signed_in(tokens.issue(sql, player.id, Kind.BROWSER))
        players.check_sign_ups_open(sql)
    name = clean_line(user.global_name or user.username)[:MAX_NAME_CHARS]
    text = msgspec.json.encode(_Newcomer(user.id, name, sql.now_ms + 1000 * _STEP_S)).hex()
    return visit.with_cookie(
        visit.redirect(_NAME_PAGE), NEWCOMER_COOKIE, f"{text}.{_signature(visit, text)}", _STEP_S
    )


def _newcomer(visit: Visit) -> _Newcomer | None:
    text, _, signature = visit.request.cookies.get(NEWCOMER_COOKIE, "").partition(".")
    if not is_same_secret(signature, _signature(visit, text)):
        return None
    newcomer = msgspec.json.decode(bytes.fromhex(text), type=_Newcomer)
    with visit.service.database.reading() as sql:
        return newcomer if sql.now_ms < newcomer.ends_ms else None


def _signature(visit: Visit, text: str) -> str:
    """The client secret is the key: every worker has it, and no player does."""
    options = visit.service.options
    message = f"newcomer {options.public_url} {text}"
    return hmac.new(options.discord_client_secret.encode(), message.encode(), "sha256").hexdigest()


def _out_of_date() -> Refusal:
    cause = "this sign-in with Discord took too long, or began in another browser; start it again"
    return Refusal(cause, HTTPStatus.BAD_REQUEST)
