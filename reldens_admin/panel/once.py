"""A request that is sent twice acts once, and both get the same answer.

Two requests are the same if their sender, address, fields and nonce are. A form's nonce is its CSRF
token, which Django masks anew for every page. A script that writes sends an `Idempotency-Key`
header.
"""

import base64
import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib import messages
from django.core.files import locks
from django.http import HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

from reldens_admin.workspace.storage import open_lock_file

View = Callable[..., Any]

KEPT_SECONDS = 3600


def _identity(request: HttpRequest) -> bytes | None:
    nonce = request.headers.get("Idempotency-Key")
    if not (nonce or "csrfmiddlewaretoken" in request.POST):
        return None
    files = [(name, f.name, f.size) for name, chosen in request.FILES.lists() for f in chosen]
    parts = [request.user.pk, request.get_full_path(), nonce, list(request.POST.lists()), files]
    return hashlib.sha512(json.dumps(parts).encode()).digest()


def _unshown_messages(request: HttpRequest) -> list[tuple[int, str]]:
    storage: Any = messages.get_messages(request)
    if storage.used:
        return []
    found = [(message.level, str(conditional_escape(message.message))) for message in storage]
    storage.used = False
    return found


def _pack(request: HttpRequest, response: HttpResponse) -> bytes:
    if isinstance(response, SimpleTemplateResponse):
        response.render()
    answer = [response.status_code, dict(response.headers), response.text]
    return json.dumps([*answer, _unshown_messages(request)]).encode()


def _unpack(request: HttpRequest, packed: bytes) -> HttpResponse:
    status, headers, text, said = json.loads(packed)
    # The browser has usually dropped the first answer, and the messages in its cookie.
    known = _unshown_messages(request)
    for level, message in said:
        if (level, message) not in known:
            messages.add_message(request, level, mark_safe(message))
    return HttpResponse(text, status=status, headers=headers)


def _forget_old(folder: Path) -> None:
    for entry in os.scandir(folder):
        with suppress(FileNotFoundError):
            if entry.stat().st_mtime < time.time() - KEPT_SECONDS:
                Path(entry).unlink()


def act_once(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST" or not (identity := _identity(request)):
            return view(request, *args, **kwargs)
        # An answer may hold a secret, so only the same request can read it.
        name, cipher = identity[:32].hex(), Fernet(base64.urlsafe_b64encode(identity[32:]))
        folder: Path = settings.HOME / "answers"
        folder.mkdir(mode=0o700, exist_ok=True)
        if name.startswith("0"):  # Often enough.
            _forget_old(folder)
        with open_lock_file(folder / name) as file:
            locks.lock(file, locks.LOCK_EX)
            file.seek(0)
            with suppress(InvalidToken):
                return _unpack(request, cipher.decrypt(file.read()))
            response = view(request, *args, **kwargs)
            with suppress(OSError):  # The work is done, and a full disk must not say otherwise.
                file.truncate(0)
                file.write(cipher.encrypt(_pack(request, response)))
            return response

    return wrapper
