"""A small HTTP client on one kept-alive connection, so that it adds little to a timing."""

import http.client
from collections.abc import Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit


@dataclass(frozen=True)
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class Client:
    def __init__(self, url: str) -> None:
        self.url = url
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=300)
        self.cookies = SimpleCookie()

    def request(
        self,
        method: str,
        path: str,
        body: str | None = None,
        headers: Mapping[str, str] | None = None,
        expect: int | None = 200,
    ) -> Response:
        cookie = "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())
        sent = {"Cookie": cookie, **(headers or {})}
        try:
            self._connection.request(method, urlsplit(self.url).path + path, body, sent)
            reply = self._connection.getresponse()
            response = Response(reply.status, reply.headers, reply.read())
        except (OSError, http.client.HTTPException):
            self.reconnect()
            raise
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(header)
        if expect not in (None, response.status):
            raise RuntimeError(f"{method} {path} gave {response.status}: {response.body[:300]!r}")
        return response

    def reconnect(self) -> None:
        """Servers close a connection that has been idle for a few seconds."""
        self._connection.close()

    def get(self, path: str) -> Response:
        return self.request("GET", path)

    def post(self, path: str, data: Mapping[str, object], expect: int | None = 200) -> Response:
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        if token := self.cookies.get("reldens_admin_csrf"):
            headers["X-CSRFToken"] = token.value
        return self.request("POST", path, urlencode(data, doseq=True), headers, expect)

    def form(self, path: str) -> dict[str, str]:
        """What a browser would submit from this page, untouched."""
        return form_data(self.get(path).body.decode())


class _FormReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, str] = {}
        self._select = self._textarea = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        name, value = attributes.get("name") or "", attributes.get("value") or ""
        is_sent = attributes.get("type") not in ("submit", "checkbox") or "checked" in attributes
        if tag == "select":
            self._select = name
        elif tag == "option" and (self._select not in self.data or "selected" in attributes):
            self.data[self._select] = value
        elif tag == "textarea":
            self._textarea = name
        elif tag == "input" and is_sent and "disabled" not in attributes:
            self.data[name] = value

    def handle_data(self, data: str) -> None:
        if self._textarea:
            self.data[self._textarea] = data.removeprefix("\n")
            self._textarea = ""


def form_data(html: str) -> dict[str, str]:
    reader = _FormReader()
    reader.feed(html)
    return {name: value for name, value in reader.data.items() if name and "__prefix__" not in name}
