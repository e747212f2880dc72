"""Reading the environment variables. No error repeats a value, which may hold a password."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from reldens_admin.home import private_database

#: How long a writer waits for its turn.
LOCK_SECONDS = 30


def _matching(name: str, pattern: str, advice: str) -> str:
    value = os.environ.get(name, "").strip()
    if value and not re.fullmatch(pattern, value, re.ASCII | re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must be {advice}.")
    return value


def route_path() -> str:
    """With a slash in front and none behind, so it is empty for the root."""
    pattern = r"/?([\w~-][\w.~-]*(/|\Z))*"
    path = _matching("RELDENS_ADMIN_ROUTE_PATH", pattern, "a plain path, such as /admin or /")
    return f"/{(path or 'reldens-admin').strip('/')}".rstrip("/")


def public_origin(route: str) -> str:
    pattern = rf"https?://([a-z\d.-]+|\[[a-f\d:]+\])(:\d+)?({re.escape(route)})?/?"
    advice = "like https://admin.example.com, with any path in RELDENS_ADMIN_ROUTE_PATH"
    url = urlsplit(_matching("RELDENS_ADMIN_PUBLIC_URL", pattern, advice).lower())
    return url.netloc and f"{url.scheme}://{url.netloc}"


def state_buffer_kb() -> int | None:
    advice = "a whole number of kilobytes, such as 64"
    return int(_matching("RELDENS_ENCODER_BUFFER_KB", r"\d{1,9}", advice) or 0) or None


def database(home: Path) -> dict[str, Any]:
    advice = (
        "postgres://USER:PASSWORD@HOST/NAME, with signs in the password percent-encoded, or "
        "sqlite:///FILE. It names the workspace; the game's database goes to the pull command"
    )
    # With an @ after the host, part of the password would be taken for the host or the name.
    pattern = r"sqlite:///[^:?].*|(postgres|postgresql|pgsql)://[^/?#]*/[^@]+"
    url = _matching("DATABASE_URL", pattern, advice)
    try:
        found = dj_database_url.parse(url or "sqlite://", conn_max_age=600, conn_health_checks=True)
    except ValueError:
        raise ImproperlyConfigured(f"DATABASE_URL must be {advice}.") from None
    if not found["ENGINE"].endswith("sqlite3"):
        options: dict[str, Any] = {
            "connect_timeout": 10,
            "options": f"-c lock_timeout={LOCK_SECONDS}s",
        }
        return {**found, "OPTIONS": options | found.get("OPTIONS", {})}
    path = Path(found["NAME"]).resolve() if url else home / "workspace.sqlite3"
    options = {
        "init_command": "PRAGMA journal_mode=WAL",
        # Writers queue up at the start, and do not fail when they meet halfway.
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
    }
    return {**found, "NAME": str(private_database(path)), "OPTIONS": options}
