"""Requests to a board. Each one waits for the network, so none is made on the frame loop."""

from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error
from take0.online.address import candidates, short
from take0.online.answers import Health, Problem

MAX_ANSWER_BYTES = MEGABYTE
MAX_POST_BYTES = 4 * MEGABYTE  # a board's own limit, and so also the largest replay that it can hand back
_LONGEST_RETRY_AFTER_S = 3600
_REFUSALS = (400, 409, 413, 422)

Answer = TypeVar("Answer")


class BoardError(Take0Error):
    """A request failed. `status` is 0 unless the board itself answered: a proxy's error page doesn't count."""

    def __init__(self, cause: str, status: int = 0, retry_after_s: float = 0.0) -> None:
        super().__init__(cause)
        self.status = status
        self.retry_after_s = retry_after_s

    @property
    def is_refusal(self) -> bool:
        """Whether the board will never take what was sent."""
        return self.status in _REFUSALS


@dataclass(frozen=True)
class Client:
    """Talks to the board at `address`, and to nothing else."""

    address: str
    token: str = field(default="", repr=False)

    def ask(self, method: str, route: str, kind: type[Answer], body: bytes | None = None) -> Answer:
        answer = self.fetch(method, route, body)
        try:
            return msgspec.json.decode(answer, type=kind)
        except (ValueError, RecursionError) as error:
            raise BoardError(f"what answers at {short(self.address)} isn't a Take 0 board") from error

    def fetch(
        self, method: str, route: str, body: bytes | None = None, limit: int = MAX_ANSWER_BYTES
    ) -> bytes:
        """The body of a good answer. `route` is what follows /api/v1/."""
        from take0.online.wire import exchange  # HTTP and TLS are slow to import

        name = short(self.address)
        try:
            reply = exchange(method, f"{self.address}/api/v1/{route}", self.token, body, limit)
        except Take0Error as error:
            raise BoardError(f"the board at {name} can't be reached ({error.cause})") from error
        if 200 <= reply.status < 300:
            return reply.body
        if reply.location:
            target = reply.location.partition("/api/v1/")[0]
            raise BoardError(f"the address {name} leads on to {target}. If that is your board, sign in there")
        wait_s = min(reply.retry_after_s, _LONGEST_RETRY_AFTER_S)
        try:
            detail = msgspec.json.decode(reply.body, type=Problem).detail
        except (ValueError, RecursionError):
            detail = ""
        if detail:
            raise BoardError(detail, reply.status, wait_s)
        if reply.status == 413:  # a proxy's limit, which the same run would meet again at every try
            raise BoardError("this run is larger than the board's web server takes", reply.status)
        raise BoardError(f"no board answers at {name} (HTTP {reply.status})", 0, wait_s)


def locate(typed: str) -> str:
    """The first address that `typed` may mean at which a board answers. Nothing secret is sent."""
    errors = []
    for address in candidates(typed):
        try:
            Client(address).ask("GET", "health", Health)
        except BoardError as error:
            if error.status == 404:
                error = BoardError(f"no board answers at {short(address)} (HTTP 404)")
            errors.append(error)
        else:
            return address
    raise errors[0]
