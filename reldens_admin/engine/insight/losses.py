"""What the filter and the client's merger lose between them."""

from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.filter import ASSETS, OBJECTS, merge_defaults
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.payload import Payload


@dataclass(frozen=True)
class Loss:
    section: str
    index: str
    #: None if the whole entry is dropped.
    key: str | None
    #: What the server had.
    value: Json


def client_data(payload: Payload) -> JsonObject:
    return merge_defaults(payload.filtered, payload.scene.version)


def losses(payload: Payload) -> list[Loss]:
    held, found = client_data(payload), []
    for section in (ASSETS.key, OBJECTS.key):
        for index, sent in payload.complete[section].items():
            item = js.spread(held.get(section)).get(index)
            if item is None:
                found.append(Loss(section, index, None, sent))
                continue
            found += [
                Loss(section, index, key, value)
                for key, value in sent.items()
                if key not in item or js.stringify(item[key]) != js.stringify(value)
            ]
    return found
