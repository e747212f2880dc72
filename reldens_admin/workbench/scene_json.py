"""Scene data laid out for reading."""

import json
import re
import secrets

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from reldens_admin.engine import js
from reldens_admin.engine.insight.losses import Loss, client_data
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.payload import Payload


def pretty(data: JsonObject) -> str:
    # Through the engine's own text, which puts the keys in its order.
    return js.printable(json.dumps(json.loads(js.stringify(data)), indent=2, ensure_ascii=False))


def client_view(payload: Payload, lost: list[Loss]) -> SafeString:
    """What the client holds, with what it has lost struck out in place."""
    held, mark = js.detach(client_data(payload)), secrets.token_hex(8)
    for number, loss in enumerate(lost):
        section = held.setdefault(loss.section, {})
        (section if loss.key is None else section[loss.index])[f"{mark}{number}"] = 0

    def strike(match: re.Match[str]) -> str:
        loss = lost[int(match[1])]
        member = js.stringify({loss.index if loss.key is None else loss.key: loss.value})
        return f"<del>{escape(member[1:-1])}</del>"

    return mark_safe(re.sub(rf"&quot;{mark}(\d+)&quot;: 0", strike, escape(pretty(held))))
