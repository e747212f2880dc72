"""Edits that would make a room smaller. Each saving is found by running the engine on the edit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.filter import OBJECTS
from reldens_admin.engine.insight.groups import groups_of
from reldens_admin.engine.insight.losses import losses
from reldens_admin.engine.inspection import Inspection, inspect_room
from reldens_admin.engine.js import Json
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.vocabulary import COLUMNS

#: Each idea costs a run of the engine.
MAX_IDEAS_OF_A_KIND = 5

_DIALOG = ("content", "options")
#: Not the maker's to align: they come from columns and rows, or make an object what it is.
_INDIVIDUAL = ("id", "targetName", "layerName", "animations", "type", "isInteractive", *_DIALOG)


@dataclass(frozen=True)
class Idea:
    id: str
    title: str
    detail: str
    #: The objects as they would be.
    objects: list[GameObject]


@dataclass(frozen=True)
class Advice:
    idea: Idea
    saved_bytes: int
    #: What else the edit would do on this version. Empty if nothing.
    catch: str


def _patched(obj: GameObject, **patches: Mapping[str, Json]) -> GameObject:
    try:
        texts = {column: json_edit.patch(getattr(obj, column), p) for column, p in patches.items()}
    except js.JsonError:
        return obj
    return replace(obj, **texts)  # type: ignore[arg-type]


def _share_sprites(payload: Payload) -> Iterator[Idea]:
    images = {
        asset["asset_key"]: (
            asset["asset_file"],
            js.stringify(js.read_params(asset["extra_params"])),
        )
        for asset in payload.complete["preloadAssets"].values()
    }
    users: dict[tuple[str, str], dict[str, list[GameObject]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for entry in payload.entries.values():
        key = OBJECTS.group_name(entry.data)
        if entry.spawn is None and key and key in images:
            users[images[key]][key].append(entry.source)
    for (file, _), by_key in sorted(users.items(), key=lambda pair: -len(pair[1])):
        if len(by_key) > 1:
            key = max(by_key, key=lambda key: len(by_key[key]))
            objects = list(chain.from_iterable(by_key.values()))
            yield Idea(
                f"share:{key}",
                f"Give the {len(objects)} objects that show {file} one sprite key",
                f"With asset_key set to {key} they form a group, and send common values once.",
                [_patched(obj, client_params={"asset_key": key}) for obj in objects],
            )


def _align_values(payload: Payload) -> Iterator[Idea]:
    for group in groups_of(payload):
        for holdout in group.holdouts:
            if holdout.odd_ones and holdout.key not in _INDIVIDUAL:
                usual = "none" if holdout.usual is UNSET else js.stringify(holdout.usual)
                yield Idea(
                    f"align:{group.name}:{holdout.key}",
                    f"Align {holdout.key} in the group {group.name}",
                    f"Most have {usual}, unlike {', '.join(map(str, holdout.odd_ones))}. "
                    "This changes how those look, so check that the difference was not meant.",
                    [
                        _patched(o, client_params={holdout.key: holdout.usual})
                        for o in holdout.odd_ones
                    ],
                )


def _hide_dialogs(payload: Payload) -> Iterator[Idea]:
    moved = []
    for obj in payload.scene.loaded:
        dialog = {key: obj.client[key] for key in _DIALOG if key in obj.client}
        if dialog and obj.kind in (COLUMNS["private_params"]["content"].classes or ()):
            # Where both columns have a key, the private one is already what the NPC says.
            private = {key: value for key, value in dialog.items() if key not in obj.private}
            moved.append(
                _patched(obj, private_params=private, client_params=dict.fromkeys(dialog, UNSET))
            )
    if moved:
        yield Idea(
            "dialogs",
            "Move dialog text to the private params",
            "The server sends a dialog when a player opens it, so scene data need not carry it. "
            "Players also can no longer read it in advance.",
            moved,
        )


def _lost_keys(payload: Payload) -> set[tuple[str, str | None]]:
    return {(loss.index, loss.key) for loss in losses(payload)}


def _try(idea: Idea, before: Inspection, payload: Payload) -> Advice | None:
    edited = {obj.id: obj for obj in idea.objects}
    scene = replace(payload.scene, objects=[edited.get(o.id, o) for o in payload.scene.objects])
    after = inspect_room(scene, payload.processor)
    if after.payload is None or after.payload.bytes >= payload.bytes:
        return None
    known = {problem.identity for problem in before.problems}
    catches = [p.message for p in after.problems if p.is_error and p.identity not in known]
    if lost := {key or "entry" for _, key in _lost_keys(after.payload) - _lost_keys(payload)}:
        keys = ", ".join(sorted(lost))
        catches.append(f"Not on {scene.version.name}: its client would lose the objects' {keys}.")
    return Advice(idea, payload.bytes - after.payload.bytes, next(iter(catches), ""))


def advise(inspection: Inspection) -> list[Advice]:
    """Largest saving first."""
    payload = inspection.payload
    if payload is None:
        return []
    ideas = [
        idea
        for find in (_share_sprites, _align_values, _hide_dialogs)
        for idea in islice(find(payload), MAX_IDEAS_OF_A_KIND)
    ]
    found = filter(None, (_try(idea, inspection, payload) for idea in ideas))
    return sorted(found, key=lambda advice: -advice.saved_bytes)
