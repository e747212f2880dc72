"""Adding an archive's room to the workspace. Needs an open action."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from audio.models import Sound
from objects.models import Asset, GameObject
from reldens_admin.engine.files import AUDIO, MAPS, SPRITES, map_path
from reldens_admin.panel.wording import listed
from reldens_admin.sync.folder.entries import Entry
from reldens_admin.sync.folder.localising import Localiser, misfits
from reldens_admin.workbench.library import intake, placing
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workbench.library.archives.reading import Archive
from reldens_admin.workbench.library.copies import (
    claim_object_keys,
    claim_sound_keys,
    free_room_name,
)
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.copies import redirect, save_as_new
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.graph import links_from
from reldens_admin.workspace.media import check_sound
from reldens_admin.workspace.models import Content, Workspace
from reldens_admin.workspace.portable import Name, Orphan, Portable, UnknownName
from reldens_admin.workspace.storage import digest_of
from reldens_admin.workspace.tables import content_tables
from rooms.models import ReturnPoint, Room

#: Above any id in a game, so that saving can tell the archive's rows from the game's.
_FIRST_UNSAVED_ID = 2**40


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
        for model, number in self.left_out.items():
            noun = model._meta.verbose_name if number == 1 else model._meta.verbose_name_plural
            lacking = listed(sorted(self.lacking[model]))
            yield f"Left out {number:,} {noun}, because this game lacks: {lacking}."
        if pairs := [f"{old} is now {new}" for old, new in self.renamed.items() if old != new]:
            yield f"Some names were taken, or were not safe: {listed(pairs)}."
        if self.absent_files:
            yield f"The archive does not have these files: {listed(self.absent_files)}."


class _Matcher(Localiser):
    """Turns an archive's names into ids: its own for a while, and otherwise this game's."""

    def __init__(self, archive: Archive, notes: Notes) -> None:
        entries = (entry for found in archive.tables.values() for entry in found.values())
        self._unsaved = dict(zip(entries, count(_FIRST_UNSAVED_ID)))
        super().__init__(archive.tables, self._unsaved)
        self._notes, self._game = notes, Portable(self._index)
        [self.room] = archive.tables[Room.table].values()

    def find_elsewhere(self, table: str, name: Name) -> int:
        if table == GameObject.table or isinstance(name, Orphan):
            raise UnknownName(table, name)
        pk = self._game.find(table, name)
        # A game that was pulled without a table of fixed ids has those rows all the same.
        if self._index.all_ids(table) and self._index.key(table, pk) is None:
            raise UnknownName(table, name)
        return pk

    def _with_games_keys(self, table: str, row: Row) -> Row:
        """References by key, spelt as this game spells them."""
        for link in links_from(table):
            if link.is_foreign_key and not link.is_by_id and row[link.column] is not None:
                target, column = link.target, link.target_column
                ids = self._index.ids(target.table, {column: row[link.column]}, (column,))
                if not ids:
                    raise UnknownName(target.table, row[link.column])
                row[link.column] = target.rows(pk=ids[0])[ids[0]][column]
        return row

    def _belongs(self, entry: Entry) -> bool:
        if entry.table == ReturnPoint.table and entry.parent is None:
            return bool(entry.row["from_room_id"] == self.room.name)
        return entry is self.room or entry.parent in self._unsaved

    def _match(self, entry: Entry) -> Content | None:
        model = content_tables()[entry.table]
        try:
            row = self._with_games_keys(entry.table, self.local_row(entry))
        except UnknownName as error:
            self._notes.left_out[model] += 1
            self._notes.lacking[model].add(str(error).removeprefix("no "))
            return None
        for misfit in misfits(entry, row):
            raise misfit
        return model.from_row(row)

    def rows(self) -> Iterator[Any]:
        """Unsaved, and the room first. A row that has to be left out takes its parts along."""
        for entry in list(self._unsaved):
            if self._belongs(entry) and (row := self._match(entry)):
                yield row
            else:
                del self._unsaved[entry]


def add_room(archive: Archive, name: str = "") -> tuple[Room, Notes]:
    """With no name, the room keeps its own, or gets a free one like it."""
    notes = Notes()
    room, *parts = _Matcher(archive, notes).rows()
    archived_name = room.name
    _add_map(archive, room, name, notes)
    redirect(parts, Room, "name", {archived_name: room.name})
    _add_sprites(archive, [part for part in parts if isinstance(part, Asset)], notes)
    _add_sounds(archive, [part for part in parts if isinstance(part, Sound)], notes)
    notes.renamed |= claim_object_keys(parts)
    claim_sound_keys(parts)
    save_as_new([room, *parts])
    return room, notes


def _contents(
    archive: Archive, folder: str, names: Iterable[str], notes: Notes
) -> dict[str, bytes]:
    found, check = {}, check_sound if folder == AUDIO else intake.check_image
    for name in dict.fromkeys(names):
        if (content := archive.asset(folder + name)) is None:
            notes.absent_files.append(name)
        else:
            check(name, content)
            found[name] = content
    return found


def _add_map(archive: Archive, room: Room, name: str, notes: Notes) -> None:
    if (content := archive.asset(path := map_path(room.map_filename))) is None:
        raise UserError(f"The archive does not have the room's map, {layout.ASSETS}{path}.")
    tiled = intake.convert_map(path, content, placing.game_tileset, Workspace.load().version)
    notes.of_map = tiled.notes
    images = _contents(archive, MAPS, tiled.images, notes)
    content, room.scene_images = placing.add_tilesets(tiled, images)
    notes.renamed |= zip(tiled.images, room.scene_images.split(","), strict=False)
    if not name:
        name = notes.renamed[room.name] = free_room_name(room.name, digest_of(content))
    room.name, room.map_filename = name, placing.add_map(name, content)


def _add_files(archive: Archive, folder: str, names: Iterable[str], notes: Notes) -> dict[str, str]:
    """Returns the names that they have in this game."""
    placed = {
        name: placing.add_file(folder, name, content).path.removeprefix(folder)
        for name, content in _contents(archive, folder, names, notes).items()
    }
    notes.renamed |= placed
    return placed


def _add_sprites(archive: Archive, assets: list[Asset], notes: Notes) -> None:
    names = _add_files(archive, SPRITES, (asset.asset_file for asset in assets), notes)
    for asset in assets:
        asset.asset_file = names.get(asset.asset_file, asset.asset_file)


def _add_sounds(archive: Archive, sounds: list[Sound], notes: Notes) -> None:
    for sound in sounds:
        old = sound.files_name.split(",")
        names = _add_files(archive, AUDIO, filter(None, old), notes)
        sound.files_name = ",".join(names.get(name, name) for name in old)
