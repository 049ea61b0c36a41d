"""One HTTP exchange, bounded in time and size."""

import ssl
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple
from urllib.error import URLError
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request, UnknownHandler

from take0 import __version__
from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error, reason_for
from take0.files.text import clean_line
from take0.online.address import is_on_this_machine

SILENCE_S = 8.0  # the longest wait for a connection, or for the next bytes
_POST_SILENCE_S = 40.0  # a board judges a run before it answers
_READING_S = 60.0


class Reply(NamedTuple):
    status: int
    body: bytes
    retry_after_s: float
    location: str  # where a redirect points


def exchange(method: str, url: str, token: str, body: bytes | None, limit: int) -> Reply:
    """Raises Take0Error, whose cause fits in brackets, if no whole answer of at most `limit` bytes comes."""
    headers = {"Accept": "application/json", "User-Agent": f"Take0/{__version__}"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    if body is not None:
        headers["Content-Type"] = "application/json"
    silence_s = _POST_SILENCE_S if token and body else SILENCE_S
    try:
        with _opener(url).open(Request(url, body, headers, method=method), timeout=silence_s) as response:
            location = response.headers.get("Location", "") if 300 <= response.status < 400 else ""
            wait_s = _seconds_until(response.headers.get("Retry-After", ""))
            return Reply(response.status, _read(response, limit), wait_s, clean_line(location[:200]))
    except (OSError, HTTPException, ValueError) as error:
        raise Take0Error(_cause_of(error)) from error


def _opener(url: str) -> OpenerDirector:
    """It has no handler for redirects, so a token or password goes only where it was sent."""
    opener = OpenerDirector()
    for handler in (HTTPHandler(), HTTPSHandler(context=_tls()), UnknownHandler()):
        opener.add_handler(handler)
    if not is_on_this_machine(url):
        opener.add_handler(ProxyHandler())
    return opener


@cache  # reading the system's certificates takes tens of ms
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _read(response: HTTPResponse, limit: int) -> bytes:
    body, give_up_s = bytearray(), time.monotonic() + _READING_S
    while piece := response.read1(1 << 16):
        body += piece
        if len(body) > limit:
            raise Take0Error(f"its answer is larger than the limit of {limit // MEGABYTE} MB")
        if time.monotonic() > give_up_s:
            raise TimeoutError
    if response.length:
        raise Take0Error("its answer was cut short")
    return bytes(body)


def _seconds_until(retry_after: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0.0


def _cause_of(error: BaseException) -> str:
    match error:
        case URLError(reason=BaseException() as reason):
            return _cause_of(reason)
        case URLError():
            return "the system's proxy isn't an HTTP one"
        case ssl.SSLCertVerificationError():
            return f"its certificate isn't trusted: {error.verify_message.rstrip('.')}"
        case ssl.SSLError():
            return "it doesn't speak HTTPS"
        case TimeoutError():
            return "it didn't answer in time"
        case OSError():
            return reason_for(error)
    return "its answer isn't HTTP"
