"""Adding an archive's room to the workspace. Needs an open action."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.text import Truncator

from objects.models import Asset, GameObject
from reldens_admin.engine.collation import fold
from reldens_admin.engine.files import MAPS, SPRITES, map_path
from reldens_admin.workbench.library import intake, placing
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workbench.library.archives.reading import Archive
from reldens_admin.workbench.library.copies import (
    claim_object_keys,
    free_room_name,
)
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.copies import redirect, save_as_new
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content, Workspace
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.storage import digest_of
from rooms.models import ReturnPoint, Room


def _listed(names: Iterable[str]) -> str:
    return Truncator(", ".join(names)).chars(400)


@dataclass
class Notes:
    """How the added room differs from the archived one."""

    #: How many rows of each model were left out, and for want of what.
    left_out: Counter[type[Content]] = field(default_factory=Counter)
    lacking: dict[type[Content], set[str]] = field(default_factory=lambda: defaultdict(set))
    renamed: dict[str, str] = field(default_factory=dict)
    absent_files: list[str] = field(default_factory=list)
    of_map: list[str] = field(default_factory=list)

    def __iter__(self) -> Iterator[str]:
        yield from self.of_map
        for model, count in self.left_out.items():
            noun = model._meta.verbose_name if count == 1 else model._meta.verbose_name_plural
            lacking = _listed(sorted(self.lacking[model]))
            yield f"Left out {count:,} {noun}, because this game lacks: {lacking}."
        if pairs := [f"{old} is now {new}" for old, new in self.renamed.items() if old != new]:
            yield f"Some names were taken, or were not safe: {_listed(pairs)}."
        if self.absent_files:
            yield f"The archive does not have these files: {_listed(self.absent_files)}."


class _Matcher:
    """Turns an archive's keys into this game's ids."""

    def __init__(self, room: Room, notes: Notes) -> None:
        self.room, self.notes = room, notes
        self.object_ids: set[int] = set()
        self._values: dict[Any, dict[str, Any]] = {}

    def _value_for(self, reference: Reference[Any, Any], key: str | int) -> Any:
        if reference not in self._values:
            keys = layout.keys_for(reference)
            if reference.related_model is Room:
                keys[self.room.pk] = self.room.name
            self._values[reference] = {fold(str(k)): value for value, k in keys.items()}
        values = self._values[reference]
        # A game that was pulled without a table of fixed ids has those rows all the same.
        if not values and layout.is_known_by_id(reference) and key in range(2**32):
            return key
        return values.get(fold(str(key)))

    def _belongs(self, row: Any) -> bool:
        parent: Any = parent_of(row.table)
        if parent.related_model is GameObject:
            return getattr(row, parent.attname) in self.object_ids
        is_arrival = isinstance(row, ReturnPoint) and row.from_room_id == self.room.pk
        return is_arrival or row.room_id == self.room.pk

    def match(self, model: type[Content], values: Row) -> Content | None:
        """The unsaved row, or None if it has to be left out."""
        row = model.from_row(values)
        for reference in layout.outward_references(model):
            if (key := getattr(row, reference.attname)) is None:
                continue
            if (value := self._value_for(reference, key)) is None:
                target: Any = reference.related_model
                self.notes.left_out[model] += 1
                self.notes.lacking[model].add(f"{target._meta.verbose_name} {key}")
                return None
            setattr(row, reference.attname, value)
        if not self._belongs(row):
            return None
        if model is GameObject:
            self.object_ids.add(row.pk)
        return row


def add_room(archive: Archive, name: str = "") -> tuple[Room, Notes]:
    """With no name, the room keeps its own, or gets a free one like it."""
    notes = Notes()
    room = Room.from_row(archive.tables[Room][0] | {"id": current_draft().next_id(Room)})
    matcher = _Matcher(room, notes)
    matches = (
        matcher.match(model, values)
        for model, rows in archive.tables.items()
        if model is not Room
        for values in rows
    )
    parts = list(filter(None, matches))
    archived_name = room.name
    _add_map(archive, room, name, notes)
    redirect(parts, Room, "name", {archived_name: room.name})
    _add_sprites(archive, [part for part in parts if isinstance(part, Asset)], notes)
    notes.renamed |= claim_object_keys(parts)
    save_as_new([room, *parts])
    return room, notes


def _images(archive: Archive, folder: str, names: Iterable[str], notes: Notes) -> dict[str, bytes]:
    images = {}
    for name in dict.fromkeys(names):
        if (content := archive.asset(folder + name)) is None:
            notes.absent_files.append(name)
        else:
            intake.check_image(name, content)
            images[name] = content
    return images


def _add_map(archive: Archive, room: Room, name: str, notes: Notes) -> None:
    if (content := archive.asset(path := map_path(room.map_filename))) is None:
        raise UserError(f"The archive does not have the room's map, {layout.ASSETS}{path}.")
    tiled = intake.convert_map(path, content, placing.game_tileset, Workspace.load().version)
    notes.of_map = tiled.notes
    images = _images(archive, MAPS, tiled.images, notes)
    content, room.scene_images = placing.add_tilesets(tiled, images)
    notes.renamed |= zip(tiled.images, room.scene_images.split(","), strict=False)
    if not name:
        name = notes.renamed[room.name] = free_room_name(room.name, digest_of(content))
    room.name, room.map_filename = name, placing.add_map(name, content)


def _add_sprites(archive: Archive, assets: list[Asset], notes: Notes) -> None:
    images = _images(archive, SPRITES, (asset.asset_file for asset in assets), notes)
    names = {
        name: placing.add_file(SPRITES, name, content).path.removeprefix(SPRITES)
        for name, content in images.items()
    }
    notes.renamed |= names
    for asset in assets:
        asset.asset_file = names.get(asset.asset_file, asset.asset_file)
