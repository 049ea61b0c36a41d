"""Reading pages and sending their forms, without a browser."""

import re
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from fastapi.testclient import TestClient

from tests.board.hosting import PASSWORD

_NEVER_CLOSED = ("meta", "link", "img", "input")


class Page(HTMLParser):
    """An answer as a tree. A tag that is closed out of turn fails the test."""

    def __init__(self, answer):
        super().__init__()
        assert answer.headers["content-type"] == "text/html; charset=utf-8", answer.text
        self.answer, self.status, self.path = answer, answer.status_code, answer.url.path
        self.tree = Element("page")
        self._open = [self.tree]
        self.feed(answer.text)
        assert self._open == [self.tree]

    def handle_starttag(self, tag, attributes):
        element = SubElement(self._open[-1], tag, {name: value or "" for name, value in attributes})
        if tag not in _NEVER_CLOSED:
            self._open.append(element)

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag

    def handle_data(self, data):
        SubElement(self._open[-1], "words").text = data

    def all(self, what):
        """Elements by a tag or a .class, or by several, each inside the one before."""
        found = [self.tree]
        for step in what.split():
            inside = (element for outer in found for element in outer.iterfind(".//*"))
            found = [each for each in inside if each.tag == step or step in _classes(each)]
        return found

    def texts(self, what):
        return [" ".join("".join(element.itertext()).split()) for element in self.all(what)]

    def text(self, what):
        [text] = self.texts(what)
        return text

    def link(self, label):
        links = {text: link.get("href") for text, link in zip(self.texts("a"), self.all("a"), strict=True)}
        return links.get(label)

    def addresses(self):
        """Of all that the page loads, links to or posts to."""
        return {each.get(name) for each in self.tree.iter() for name in ("href", "src", "action")} - {None}


def _classes(element):
    return [f".{name}" for name in element.get("class", "").split()]


class Reader:
    """One person, with cookies of their own."""

    def __init__(self, board, url="http://localhost"):
        self.http = TestClient(board.app, base_url=url, raise_server_exceptions=False)

    def open(self, path, **query):
        return Page(self.http.get(path, params=query or None))

    def send(self, page, action, **fields):
        """Fill in the page's first form whose address ends in `action`. It must have each of the fields."""
        form = next(form for form in page.all("form") if re.search(f"{action}$", form.get("action")))
        given = {each.get("name"): each.get("value", "") for each in form.iter("input") if each.get("name")}
        assert fields.keys() <= given.keys()
        return Page(self.http.post(form.get("action"), data=given | fields))

    def sign_in(self, name, password=PASSWORD):
        return self.send(self.open("/sign-in"), "/sign-in", name=name, password=password)

    def sign_up(self, name, password=PASSWORD, again=PASSWORD):
        return self.send(self.open("/sign-up"), "/sign-up", name=name, password=password, again=again)

    @property
    def name(self):
        """Who is signed in, or "Sign in"."""
        return self.open("/join").text(".me")
