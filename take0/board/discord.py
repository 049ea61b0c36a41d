"""Asking Discord who a player is, by OAuth 2's authorization code grant. No token of Discord's is kept."""

import logging
from http import HTTPStatus
from typing import Annotated

import httpx2
import msgspec
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from authlib.oauth2.rfc6749.parameters import prepare_grant_uri

from take0 import __version__
from take0.board.options import Options
from take0.board.refusal import Refusal

CALLBACK = "/account/discord/callback"  # owners register it with Discord, so it never changes
_SCOPE = "identify"  # the id and the names, without the e-mail address
_WAIT_S = 10
_log = logging.getLogger("uvicorn.error")


class DiscordUser(msgspec.Struct, frozen=True):
    """Only the `id` is for good. `global_name` is the name that is shown, if they have set one."""

    id: Annotated[str, msgspec.Meta(pattern="^[0-9]{1,20}$")]
    username: str
    global_name: str | None = None


def consent_url(options: Options, state: str) -> str:
    """Discord's page that asks the player, and then sends them to CALLBACK with `state` and a code."""
    page = f"{options.discord_url}/oauth2/authorize"
    return prepare_grant_uri(
        page, options.discord_client_id, "code", options.public_url + CALLBACK, _SCOPE, state
    )


async def user_for(options: Options, code: str) -> DiscordUser:
    """Raises Refusal. What the owner could mend goes to the log."""
    api = f"{options.discord_url}/api/v10"
    try:
        async with AsyncOAuth2Client(
            options.discord_client_id,
            options.discord_client_secret,
            redirect_uri=options.public_url + CALLBACK,
            timeout=_WAIT_S,
            # Discord may block a request whose agent hasn't this form.
            headers={"User-Agent": f"DiscordBot ({httpx2.URL(options.public_url)}, {__version__})"},
        ) as client:
            await client.fetch_token(f"{api}/oauth2/token", grant_type="authorization_code", code=code)
            answer = await client.get(f"{api}/users/@me")
        return msgspec.json.decode(answer.raise_for_status().content, type=DiscordUser)
    except (AuthlibBaseError, httpx2.HTTPError, msgspec.DecodeError, ValueError) as error:
        raise _refusal_for(error) from error


def _refusal_for(error: Exception) -> Refusal:
    reason = error.error if isinstance(error, AuthlibBaseError) else None
    if reason == "invalid_grant":
        return Refusal("this sign-in with Discord is too old, or was used already", HTTPStatus.BAD_REQUEST)
    if reason == "invalid_client":
        _log.error("Discord refuses TAKE0_DISCORD_CLIENT_ID or TAKE0_DISCORD_CLIENT_SECRET.")
        return Refusal("Discord doesn't know this board; tell the board's owner", HTTPStatus.BAD_GATEWAY)
    _log.error("A sign-in with Discord failed: %r", error)
    return Refusal("Discord doesn't answer as it should just now; try again later", HTTPStatus.BAD_GATEWAY)
