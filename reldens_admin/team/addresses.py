from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """Who is logging in. The proxy adds the last forwarded address; a client can forge the rest."""
    peer: str | None = request.META.get("REMOTE_ADDR")
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        if settings.PUBLIC_URL and not ip_address(peer or "").is_global:
            return str(ip_address(forwarded))
    return peer
