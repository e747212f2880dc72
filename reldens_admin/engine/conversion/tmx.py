"""Tiled's XML, read into the shape of its JSON."""

import json
import math
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from reldens_admin.engine.js import MAX_DEPTH, Json, JsonObject
from reldens_admin.engine.maps import invalid, parse_json

MAX_ELEMENTS = 500_000
_TEXTS = {"name", "source", "class", "type", "version", "tiledversion", "trans", "tintcolor"}
_FLAGS = {"visible", "locked", "infinite"}
_LAYER_TYPES = {
    "layer": "tilelayer",
    "group": "group",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
}
#: The client reads a tileset's tiles as a list only from maps later than 1.0.
_JSON_VERSION = "1.10"


def _number(text: str) -> Json:
    """The text itself, if it is no number."""
    with suppress(ValueError):
        if math.isfinite(value := float(text)):
            return int(value) if value.is_integer() else value
    return text


def _attributes(element: Element) -> JsonObject:
    return {
        key: text if key in _TEXTS else text == "1" if key in _FLAGS else _number(text)
        for key, text in element.attrib.items()
    }


def _property(element: Element) -> JsonObject:
    kind, text = element.get("type", "string"), element.get("value", element.text or "")
    value = _number(text) if kind in ("int", "float", "object") else text
    return {
        "name": element.get("name"),
        "type": kind,
        "value": text == "true" if kind == "bool" else value,
    }


def _common(element: Element) -> JsonObject:
    values = _attributes(element)
    if properties := element.findall("properties/property"):
        values["properties"] = list(map(_property, properties))
    if (image := element.find("image")) is not None:
        values |= {f"image{key}": _number(image.get(key, "0")) for key in ("width", "height")}
        values["image"] = image.get("source")
    return values


def _tile(element: Element) -> JsonObject:
    frames = list(map(_attributes, element.findall("animation/frame")))
    return _common(element) | ({"animation": frames} if frames else {})


def _tileset(element: Element) -> JsonObject:
    if "source" in element.attrib:
        return _attributes(element)
    tiles = list(map(_tile, element.findall("tile")))
    return {"margin": 0, "spacing": 0} | _common(element) | ({"tiles": tiles} if tiles else {})


def _cells(element: Element, encoding: str | None) -> str | list[int]:
    if encoding == "base64":
        return element.text or ""
    cells = (element.text or "").split(",") if encoding else [t.get("gid", "0") for t in element]
    try:
        return list(map(int, cells))
    except ValueError:
        raise invalid("has a layer with a tile that is not a number") from None


def _layers(parent: Element, depth: int = 0) -> list[JsonObject]:
    if depth > MAX_DEPTH:
        raise invalid(f"has groups more than {MAX_DEPTH} deep")
    return [_layer(child, depth) for child in parent if child.tag in _LAYER_TYPES]


def _layer(element: Element, depth: int) -> JsonObject:
    layer = {"name": "", "x": 0, "y": 0, "opacity": 1, "visible": True} | _common(element)
    layer["type"] = _LAYER_TYPES[element.tag]
    if element.tag == "group":
        layer["layers"] = _layers(element, depth + 1)
    elif (data := element.find("data")) is not None:
        encoding = data.get("encoding")
        if encoding == "base64":
            layer |= {"encoding": encoding, "compression": data.get("compression", "")}
        if chunks := data.findall("chunk"):
            layer["chunks"] = [_attributes(c) | {"data": _cells(c, encoding)} for c in chunks]
        elif (data.text or "").strip() or len(data):
            layer["data"] = _cells(data, encoding)
        else:
            layer["chunks"] = []
    return layer


def _from_xml(text: str, kind: str) -> JsonObject:
    if text.count("<") > MAX_ELEMENTS:
        raise invalid(f"has more than {MAX_ELEMENTS:,} XML elements. Store its layers as CSV")
    try:
        root = fromstring(text)
    except DefusedXmlException:
        raise invalid("defines XML entities, which Tiled never does") from None
    except ParseError as error:
        raise invalid(f"is not valid XML ({error})") from None
    if root.tag != kind:
        raise invalid(f"is a <{root.tag:.40}> file, where a {kind} is needed")
    if kind == "tileset":
        return _tileset(root)
    parts = {"layers": _layers(root), "tilesets": list(map(_tileset, root.findall("tileset")))}
    return _common(root) | {"type": "map", "version": _JSON_VERSION} | parts


def load(content: bytes, kind: str) -> tuple[JsonObject, bytes]:
    """A "map" or a "tileset" in either format, and its text as UTF-8 if that is JSON."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise invalid("is not UTF-8 text") from None
    if text.lstrip().startswith("<"):
        return _from_xml(text.lstrip(), kind), b""
    if not isinstance(data := parse_json(text), dict):
        raise invalid("is not a JSON object")
    return data, text.encode()
