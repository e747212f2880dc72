"""Version 1 of the API: its routes, how it reads a body, and how it words an error."""

import logging
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from config.editing import NoSuchSetting
from reldens_admin.api import config, game, publishing
from reldens_admin.api.responses import error
from reldens_admin.engine import js
from reldens_admin.workspace.errors import TryLater, UserError, temporary_cause
from reldens_admin.workspace.lint import NoSuchRoom

logger = logging.getLogger(__name__)


class _LocalSwagger(Swagger):
    """django-ninja takes this template when it is not an installed app."""

    template_cdn = str(settings.NINJA / "templates" / Swagger.template)


class JavaScriptParser(Parser):
    """Reads numbers as the engine will."""

    def parse_body(self, request: HttpRequest) -> Any:
        return js.parse(request.body.decode("utf-8-sig"))


api = NinjaAPI(
    title="Reldens Admin",
    version="1",
    description="The workspace's config, payloads, problems and pending changes. "
    "Make a token under Settings, API tokens, and enter it with Authorize.",
    urls_namespace="api",
    parser=JavaScriptParser(),
    # The default validator is a service on the internet.
    docs=_LocalSwagger({"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
api.add_router("/config", config.router)
api.add_router("", game.router)
api.add_router("", publishing.router)


@api.exception_handler(HttpError)
def http_error(request: HttpRequest, exception: HttpError) -> HttpResponse:
    cause = f": {exception.__cause__}." if exception.__cause__ else ""
    return error(exception.status_code, f"{exception}{cause}")


@api.exception_handler(ValidationError)
def invalid_request(request: HttpRequest, exception: ValidationError) -> HttpResponse:
    return error(422, " ".join(f"{e['loc'][-1]}: {e['msg']}." for e in exception.errors))


@api.exception_handler(UserError)
def refusal(request: HttpRequest, exception: UserError) -> HttpResponse:
    if isinstance(exception, TryLater):
        return error(503, str(exception))
    return error(404 if isinstance(exception, NoSuchRoom | NoSuchSetting) else 422, str(exception))


@api.exception_handler(Exception)
def crash(request: HttpRequest, exception: Exception) -> HttpResponse:
    logger.error("%s %s failed", request.method, request.path, exc_info=exception)
    if cause := temporary_cause(exception):
        return error(503, cause)
    return error(500, "The server failed. Its log has the details.")
