"""A limit on the size of each request's body, and on the time that it may take to arrive."""

import asyncio
from contextlib import suppress
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from take0.board.judging.limits import MAX_POST_BYTES
from take0.files.disk import MEGABYTE

MAX_OTHER_BYTES = 8 * 1024  # names and passwords
_UPLOAD_S = 120
_MOST_DRAINED_BYTES = 64 * MEGABYTE
_DRAIN_PAUSE_S = 1


class BodyLimits:
    """ASGI middleware. A body that is too large is refused before any of it is parsed."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        body = _Body(scope, receive)

        async def send_after_body(message: Message) -> None:
            if message["type"] == "http.response.start":
                await body.drain()
            await send(message)

        await self._app(scope, body.receive, send_after_body)


class _Body:
    def __init__(self, scope: Scope, receive: Receive) -> None:
        headers = Headers(scope=scope)
        self._receive = receive
        self._limit = MAX_POST_BYTES if scope["path"].endswith("/runs") else MAX_OTHER_BYTES
        self._promised = int(headers.get("content-length", 0))
        self._waits_for_us = "expect" in headers
        self._size = 0
        self._has_more = True
        self._deadline_s: float | None = None

    async def receive(self) -> Message:
        if not self._has_more:  # the wait is for the client to leave
            return await self._receive()
        self._check_size(self._promised)
        try:
            message = await self._next()
        except TimeoutError:
            raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The request took too long to arrive.") from None
        self._check_size(self._size)
        return message

    async def drain(self) -> None:
        """Throw away what is still being sent. Most clients read no answer until they have sent it all."""
        if self._waits_for_us or self._promised > _MOST_DRAINED_BYTES:
            return
        with suppress(TimeoutError):
            while self._has_more and self._size < _MOST_DRAINED_BYTES:
                await asyncio.wait_for(self._next(), _DRAIN_PAUSE_S)

    async def _next(self) -> Message:
        self._deadline_s = self._deadline_s or asyncio.get_running_loop().time() + _UPLOAD_S
        async with asyncio.timeout_at(self._deadline_s):
            message = await self._receive()
        self._size += len(message.get("body", b""))
        self._has_more = message.get("more_body", False)
        return message

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            limit = (
                f"{self._limit // MEGABYTE} MB" if self._limit >= MEGABYTE else f"{self._limit // 1024} kB"
            )
            sentence = f"The request is larger than this board's limit of {limit}."
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, sentence)
