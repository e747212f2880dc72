"""What a running game must do to show some changes, and what it cannot do without a restart."""

from collections.abc import Iterator, Sequence

from django.utils.text import get_text_list

from reldens_admin.engine.config import PLAYER_BODY, WORLD
from reldens_admin.engine.files import AUDIO, MAPS
from reldens_admin.live.protocol import File, Kind, Publish
from reldens_admin.sync.publish import files
from reldens_admin.workspace import affected, loader
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.declarations import ReadAt
from reldens_admin.workspace.graph import links_to, row_links
from reldens_admin.workspace.ownership import Owners
from reldens_admin.workspace.tables import ids_by_table, tracked_tables

_NAMED = 5
_BY_TABLE = {"stats": Kind.STATS, "locale": Kind.TEXT, "snippets": Kind.TEXT}
_BY_APP = {
    "config": Kind.CONFIG,
    "rooms": Kind.ROOMS,
    "items": Kind.ITEMS,
    "skills": Kind.SKILLS,
    "audio": Kind.AUDIO,
}
#: The settings that the game copies while it starts.
_READ_AT_START = (
    *(f"server/{path}" for path in ("firebase", "admin", "scores", "actions/pvp", "shutdownTime")),
    "server/rewards/avoidGuestRewardsOnLogin",
    "server/players/guestsUser/emailDomain",
    "server/players/disconnectUsersOnServerChange",
    "server/players/physicsBody/usePlayerSpeedProperty",
    "server/players/physicsBody/playerSpeedPropertyPath",
    *(f"client/ui/{path}" for path in ("chat", "teams/sharedProperties", "lifeBar/enabled")),
    "client/actions/skills/affectedProperty",
    "client/general/users/allowGuestUserName",
    "client/map/tileData",
    "client/rewards",
)
#: The settings that a room, its world or its objects copy when it is made.
_READ_BY_ROOMS = (
    WORLD,
    PLAYER_BODY,
    "server/enemies",
    "server/objects/actions",
    "server/players/stateHandler",
    "server/players/physicsBody/speed",
    "server/players/physicsBody/usePlayerSpeedConfig",
    "client/general/controls/allowSimultaneousKeys",
    "client/players/animations/basedOnPress",
    "client/players/animations/diagonalHorizontal",
)
#: The settings that go into the game's list of rooms.
_READ_WITH_ROOMS = ("server/rooms/maps", "server/players/guestUser", "client/rooms/selection")


def _kind_of(table: str) -> Kind | None:
    model = tracked_tables()[table]
    if model.read_at is not ReadAt.STARTUP:
        return None
    return _BY_TABLE.get(table) or _BY_APP.get(model._meta.app_label)


def _kinds(changes: Sequence[Change], paths: Sequence[str]) -> list[str]:
    kinds = {_kind_of(table) for table in {change.table for change in changes}}
    if any(path.startswith(MAPS) for path in paths):
        kinds.add(Kind.ROOMS)
    if any(affected.sets_any(change, *_READ_WITH_ROOMS) for change in changes):
        kinds.add(Kind.ROOMS)
    if any(path.startswith(AUDIO) for path in paths):
        kinds.add(Kind.AUDIO)
    return [kind for kind in Kind if kind in kinds]


def _users(changes: Sequence[Change]) -> Iterator[Change]:
    """A room keeps copies of the items, skills and stats that its objects name."""
    changes = [change for change in changes if change.table not in loader.SCENE_TABLES]
    owners = Owners(changes)
    keys = {change.key for change in changes}
    keys.update(key for c in changes for row in c.rows for key in owners.above(c.table, row))
    for table, ids in ids_by_table(key for key in keys if key[0] not in loader.SCENE_TABLES):
        for link in row_links(links_to(table)):
            if (
                link.is_by_id
                and tracked_tables()[link.source.table].read_at is ReadAt.ROOM_CREATION
            ):
                for pk, row in link.rows_naming(ids).items():
                    yield Change(link.source.table, pk, row, row)


def _rooms(changes: Sequence[Change]) -> list[str]:
    game = loader.load_game()
    touched = affected.rooms_touched([*_users(changes), *changes], game)
    former = {c.before["name"] for c in changes if c.table == "rooms" and c.before}
    return sorted(former.union(game.rooms[pk].name for pk in touched if pk in game.rooms))


def _settings(changes: Sequence[Change]) -> list[str]:
    rows = (row for change in changes if change.table == "config" for row in change.rows)
    return sorted({f"{row['scope']}/{row['path']}" for row in rows})


def _restart_reasons(changes: Sequence[Change]) -> list[str]:
    models = (tracked_tables()[table] for table in {change.table for change in changes})
    names = sorted(
        str(model._meta.verbose_name_plural)
        for model in models
        if model.read_at is ReadAt.STARTUP and not _kind_of(model.table)
    )
    names += _settings([c for c in changes if affected.sets_any(c, *_READ_AT_START)])
    if names[_NAMED:]:
        names[_NAMED - 1 :] = [f"{len(names) - _NAMED + 1} more"]
    return [f"The game reads {get_text_list([*names], 'and')} only at startup."] if names else []


def steps_for(changes: Sequence[Change]) -> Publish:
    """Call it while the tables hold the game as the changes leave it."""
    added = (c.after for c in changes if c.table == loader.FILES and c.after)
    sizes = {row["path"]: row["size"] for row in added}
    changed = [File(**vars(file), size=sizes.get(file.path, 0)) for file in files.by_path(changes)]
    return Publish(
        files=changed,
        reload=_kinds(changes, [file.path for file in changed]),
        settings=_settings(changes),
        rooms=_rooms(changes),
        all_rooms=any(affected.sets_any(change, *_READ_BY_ROOMS) for change in changes),
        restart=_restart_reasons(changes),
    )
