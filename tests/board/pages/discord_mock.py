"""A stand-in for Discord on loopback, after its published OAuth 2 and user API, and as strict."""

import base64
import html
import json
import re
import secrets
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

CLIENT_ID, CLIENT_SECRET = "1234567890", "the-client-secret"


class DiscordMock(ThreadingHTTPServer):
    """`user` is who is signed in to it. `faults` has a status and a body to answer with, by path."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.user = {"id": "80351110224678912", "username": "mina_k", "global_name": "Mina", "avatar": None}
        self.redirect_uri = None
        self.codes, self.tokens, self.faults = {}, {}, {}

    def options_for(self, public_url):
        """Register a board, as its owner would."""
        self.redirect_uri = f"{public_url}/account/discord/callback"
        keys = {"discord_client_id": CLIENT_ID, "discord_client_secret": CLIENT_SECRET}
        return {"public_url": public_url, "discord_url": self.url, **keys}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        if address.path == "/oauth2/authorize":
            self._answer(*self._consent(dict(parse_qsl(address.query))), "text/html; charset=utf-8")
        else:
            self._api("/api/v10/users/@me", self._user)

    def do_POST(self):
        self.form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self._api("/api/v10/oauth2/token", self._token)

    def _api(self, path, answer):
        if self.path != path:
            status, body = 404, {"message": "404: Not Found", "code": 0}
        elif not re.match(r"DiscordBot \(\S+, \S+\)", self.headers["User-Agent"]):
            status, body = 403, "error code: 1010"
        else:
            status, body = self.server.faults.get(path) or answer()
        self._answer(status, body if isinstance(body, str) else json.dumps(body), "application/json")

    def _consent(self, query):
        mock, state = self.server, {"state": query.pop("state", "")}
        known = {"client_id": CLIENT_ID, "redirect_uri": mock.redirect_uri}
        if query != known | {"response_type": "code", "scope": "identify"}:
            return 400, "Invalid OAuth2 request"
        mock.codes[code := secrets.token_hex(15)] = dict(mock.user)
        ways_back = {"Authorize": {"code": code}, "Cancel": {"error": "access_denied"}}
        return 200, " ".join(
            f'<a href="{html.escape(f"{mock.redirect_uri}?{urlencode(way | state)}")}">{label}</a>'
            for label, way in ways_back.items()
        )

    def _token(self):
        basic = base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if not self.headers["Content-Type"].startswith("application/x-www-form-urlencoded"):
            return 400, {"error": "invalid_request"}
        if self.headers["Authorization"] != f"Basic {basic}":
            return 401, {"error": "invalid_client"}
        if self.form.get("grant_type") != "authorization_code":
            return 400, {"error": "unsupported_grant_type"}
        user = self.server.codes.pop(self.form.get("code"), None)
        if user is None or self.form.get("redirect_uri") != self.server.redirect_uri:
            return 400, {"error": "invalid_grant"}
        self.server.tokens[f"Bearer {(token := secrets.token_hex(15))}"] = user
        rest = {"expires_in": 604800, "refresh_token": secrets.token_hex(15), "scope": "identify"}
        return 200, {"access_token": token, "token_type": "Bearer", **rest}

    def _user(self):
        user = self.server.tokens.get(self.headers["Authorization"])
        return (200, user) if user else (401, {"message": "401: Unauthorized", "code": 0})

    def _answer(self, status, text, kind):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
