"""Answers with an ETag, and errors as JSON."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import parse_etags
from ninja import Schema
from ninja.errors import HttpError

from reldens_admin.api.models import revision_of
from reldens_admin.engine import js
from reldens_admin.engine.js import Json

JSON = "application/json"


class Error(Schema):
    error: str


def errors(*statuses: int) -> dict[int, Any]:
    """For the OpenAPI description: these errors, and those that any request can meet."""
    return dict.fromkeys(sorted({401, 403, 412, 422, 503, *statuses}), Error)


def error(status: int, message: str) -> HttpResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return HttpResponse(js.stringify({"error": message}), JSON, status=status, headers=headers)


@dataclass(frozen=True)
class Body:
    text: str
    content_type: str = JSON

    @classmethod
    def of(cls, value: Json) -> "Body":
        return cls(js.stringify(value))

    @cached_property
    def digest(self) -> str:
        return revision_of(self.text)

    @property
    def etag(self) -> str:
        return f'"{self.digest}"'


def check_conditions(request: HttpRequest, etag: str | None) -> int:
    """304 if the caller has this version already, else 200. Raises 412 for a failed condition."""
    # Django ignores an ETag that has lost its quotes, which would let a write through unguarded.
    if "HTTP_IF_MATCH" in request.META and not parse_etags(request.META["HTTP_IF_MATCH"]):
        raise HttpError(412, "If-Match must hold an ETag, with its double quotes.")
    outcome = get_conditional_response(request, etag)
    if outcome and outcome.status_code == 412:
        raise HttpError(412, "This is no longer as you last saw it. GET it again for its ETag.")
    return 304 if outcome else 200


def send(body: Body, status: int = 200, *, etag: str | None = None) -> HttpResponse:
    headers = {"ETag": etag or body.etag, "Cache-Control": "private, no-cache"}
    text = "" if status == 304 else body.text
    return HttpResponse(text, body.content_type, status=status, headers=headers)


def send_if_changed(request: HttpRequest, body: Body, *, etag: str | None = None) -> HttpResponse:
    return send(body, check_conditions(request, etag or body.etag), etag=etag)


def explain_wrong_method(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """django-ninja answers 405 in plain text, and offers no handler for it."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = view(request, **kwargs)
        if response.status_code != 405:
            return response
        explained = error(405, f"This address takes only {response['Allow']}.")
        explained["Allow"] = response["Allow"]
        return explained

    return wrapper
