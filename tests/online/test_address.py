import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.files.errors import Take0Error
from take0.online.address import candidates, exposes_password


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("scores.example.org", "https://scores.example.org"),
        ("  HTTPS://Scores.Example.org:443/ \r\n", "https://scores.example.org"),
        ("<http://example.org/club/Take0/>", "http://example.org/club/Take0"),
        ("http:/example.org", "http://example.org"),
        ("example.org/my board", "https://example.org/my%20board"),
        ("https://example.org/club/charts/0a1b?ruleset=precise#top", "https://example.org/club"),
        ("https://example.org/players/12", "https://example.org"),
        ("https://example.org/account", "https://example.org"),
        ("https://example.org/club/join", "https://example.org/club"),
        ("https://example.org/api/v1/", "https://example.org"),
        ("localhost:8000", "http://localhost:8000"),
        ("１２７.０.０.１：8000\u200b", "http://127.0.0.1:8000"),
        ("[::1]:8000/", "http://[::1]:8000"),
        ("bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_an_address_as_people_type_it(typed, meant):
    assert candidates(typed)[0] == meant


def test_a_doubtful_address_is_tried_each_way_but_https_is_never_given_up():
    assert candidates("example.org") == ["https://example.org", "http://example.org"]
    assert candidates("https://example.org/crypt") == ["https://example.org", "https://example.org/crypt"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type the board's address"),
        ("ftp://example.org", "not ftp://"),
        ("my board", "isn't a web address"),
        ("example.org:port", "isn't a web address"),
        ("http://", "isn't a web address"),
        ("http://localhost@example.org", "name and password"),
        ("x" * 400, "at most 300"),
    ],
)
def test_what_is_no_address(typed, cause):
    with pytest.raises(Take0Error, match=cause):
        candidates(typed)


@given(st.text("htps:/.[]@%?#-1a é\x00\udc80", max_size=14))
def test_any_text_gives_a_sentence_or_addresses_that_stand_for_themselves(typed):
    try:
        addresses = candidates(typed)
    except Take0Error:
        return
    assert all(address.isascii() and address in candidates(address) for address in addresses)


@pytest.mark.parametrize(
    ("address", "exposes"),
    [
        ("http://example.org", True),
        ("http://192.0.2.5:8000", True),
        ("http://localhost.example.org", True),
        ("http://127.0.0.1.example.org", True),
        ("https://example.org", False),
        ("http://localhost:8000", False),
        ("http://127.0.0.2", False),
        ("http://[::1]:8000", False),
    ],
)
def test_only_plain_http_to_another_machine_exposes_a_password(address, exposes):
    assert exposes_password(address) is exposes
