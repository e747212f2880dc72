"""Edits that would make a room smaller. Each saving is found by running the engine on the edit."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice

from reldens_admin.engine import js, json_edit
from reldens_admin.engine.checks import RoomCheck, check_room
from reldens_admin.engine.filter import OBJECTS
from reldens_admin.engine.game import Game
from reldens_admin.engine.insight.groups import groups_of
from reldens_admin.engine.insight.losses import losses
from reldens_admin.engine.insight.traffic import UPDATE_POSITION, Traffic
from reldens_admin.engine.js import Json
from reldens_admin.engine.json_edit import UNSET
from reldens_admin.engine.payload import Payload
from reldens_admin.engine.rows import GameObject
from reldens_admin.engine.vocabulary import NPC_KINDS, SCENE_COLUMNS

#: Each idea costs a run of the engine.
MAX_IDEAS_OF_A_KIND = 5

_FEWEST_TO_HALVE = 4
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
    #: It saves on each respawn, and not when a player joins.
    stops_resends: bool = False

    @property
    def fingerprint(self) -> str:
        """Of all that it would write."""
        edits = [(o.id, o.private_params, o.client_params, o.respawns) for o in self.objects]
        return hashlib.sha256(ascii(edits).encode()).hexdigest()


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
        # One that shares its key would no longer answer a click.
        is_clickable = entry.source.kind in NPC_KINDS
        if entry.spawn is None and key and key in images and not is_clickable:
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
        if dialog and obj.kind in (SCENE_COLUMNS["private_params"]["content"].classes or ()):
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


def _halve_spawns(payload: Payload) -> Iterator[Idea]:
    spawns = sorted(payload.scene.spawns, key=lambda spawn: -spawn.respawn.instances_limit)
    for spawn in spawns:
        obj, row = spawn.parent, spawn.respawn
        if row.instances_limit >= _FEWEST_TO_HALVE:
            half = replace(row, instances_limit=row.instances_limit // 2)
            yield Idea(
                f"halve:{row.id}",
                f"Spawn {half.instances_limit:,} of {obj}, not {row.instances_limit:,}",
                "Each spawned object has an entry in the scene data, and a body in the state.",
                [replace(obj, respawns=[half if r is row else r for r in obj.respawns])],
            )


def _stop_resends(traffic: Traffic) -> Iterator[Idea]:
    if parents := {spawn.parent.id: spawn.parent for spawn in traffic.resending}:
        yield Idea(
            "resends",
            "Do not send the scene again when an enemy respawns",
            f"It sets {UPDATE_POSITION} to false on the room's enemies. Their bodies still carry "
            "their positions. Drops on the ground still resend the scene, unless the game has "
            "the plugin.",
            [_patched(obj, private_params={UPDATE_POSITION: False}) for obj in parents.values()],
            stops_resends=True,
        )


def _lost_keys(payload: Payload) -> set[tuple[str, str | None]]:
    return {(loss.index, loss.key) for loss in losses(payload)}


def _try(idea: Idea, before: RoomCheck, payload: Payload, send_all: bool) -> Advice | None:
    edited = {obj.id: obj for obj in idea.objects}
    scene = replace(payload.scene, objects=[edited.get(o.id, o) for o in payload.scene.objects])
    after = check_room(scene, payload.processor)
    if after.payload is None:
        return None
    still_sent = 0 if idea.stops_resends else after.payload.sent_bytes(send_all)
    if (saved := payload.sent_bytes(send_all) - still_sent) <= 0:
        return None
    known = {problem.identity for problem in before.problems}
    catches = [p.message for p in after.problems if p.is_error and p.identity not in known]
    if lost := {key or "entry" for _, key in _lost_keys(after.payload) - _lost_keys(payload)}:
        keys = ", ".join(sorted(lost))
        catches.append(f"Not on {scene.version.name}: its client would lose the objects' {keys}.")
    return Advice(idea, saved, next(iter(catches), ""))


def advise(check: RoomCheck, game: Game) -> list[Advice]:
    """Largest saving first."""
    payload = check.payload
    if payload is None:
        return []
    ideas = [
        idea
        for find in (_share_sprites, _align_values, _hide_dialogs, _halve_spawns)
        for idea in islice(find(payload), MAX_IDEAS_OF_A_KIND)
    ]
    ideas += _stop_resends(Traffic(payload, game, players=1))
    found = filter(None, (_try(idea, check, payload, game.sends_all) for idea in ideas))
    return sorted(found, key=lambda advice: -advice.saved_bytes)
