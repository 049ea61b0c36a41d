"""A board's address, from what people type or paste."""

import ipaddress
import re
import unicodedata
from urllib.parse import quote, urlsplit

from take0.files.errors import Take0Error

MAX_LENGTH = 300
_USUAL_PORTS = {"http": 80, "https": 443}
_HOST_NAME = re.compile(r"[a-z0-9_.-]+")
_SCHEME = re.compile(r"([a-z][a-z0-9+-]*):/+", re.IGNORECASE)
_BOARD_PAGE = re.compile(
    r"/(api/v1(/.*)?|(charts|players|runs)/[0-9a-f]+(/.*)?|account(/.*)?|event|crypt|search|join|docs|sign-(in|up))$"
)


def candidates(typed: str) -> list[str]:
    """The addresses that `typed` may mean, the likeliest first. Each has a scheme, and no slash at its end.

    Without a scheme, another machine is tried by HTTPS first. A page's address stands for its board's.
    """
    text = unicodedata.normalize("NFKC", typed)  # an IME types full-width colons and digits
    text = "".join(letter for letter in text if letter.isprintable()).strip(" \"'<>")
    if not text:
        raise Take0Error("type the board's address, such as scores.example.org")
    if len(text) > MAX_LENGTH:
        raise Take0Error(f"a board's address has at most {MAX_LENGTH} characters")
    scheme = ""
    if found := _SCHEME.match(text):
        scheme, text = found[1].lower(), text[found.end() :]
        if scheme not in _USUAL_PORTS:
            raise Take0Error(f"a board's address starts with https:// or http://, not {scheme}://")
    host, port, path = _parts(text.lstrip("/"))
    likely = ["http", "https"] if _is_this_machine(host) else ["https", "http"]
    schemes = [scheme] if scheme else likely
    paths = dict.fromkeys([_BOARD_PAGE.sub("", path), path])
    return [_joined(scheme, host, port, path) for scheme in schemes for path in paths]


def exposes_password(address: str) -> bool:
    """Whether a password would cross a network unencrypted."""
    return address.startswith("http:") and not is_on_this_machine(address)


def plain_http_warning(address: str) -> str:
    return (
        f"{address} uses plain HTTP, so others on the network can read your password. "
        "Use one that you use nowhere else, or ask the board's owner for an https:// address."
    )


def is_on_this_machine(address: str) -> bool:
    return _is_this_machine(urlsplit(address).hostname or "")


def short(address: str) -> str:
    """The address without its scheme, for the screen."""
    return address.partition("://")[2]


def _parts(text: str) -> tuple[str, int | None, str]:
    """The host, port and path of an address without a scheme, in ASCII."""
    mistake = Take0Error(
        f'"{text}" isn\'t a web address. One looks like scores.example.org or 192.168.1.5:8000'
    )
    try:
        parts = urlsplit(f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise mistake from error
    if parts.username is not None:
        raise Take0Error("leave the name and password out of the board's address")
    if not (_HOST_NAME.fullmatch(host) or _as_ip(host)):
        raise mistake
    return host, port, quote(parts.path.rstrip("/ "), safe="/%~:@+,=")


def _joined(scheme: str, host: str, port: int | None, path: str) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"{scheme}://{host}{'' if port in (None, _USUAL_PORTS[scheme]) else f':{port}'}{path}"


def _is_this_machine(host: str) -> bool:
    ip = _as_ip(host)
    return ip.is_loopback or ip.is_unspecified if ip else host.rstrip(".") == "localhost"


def _as_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
