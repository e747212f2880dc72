"""Every enemy against every class, level by level."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from html import escape
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.utils.safestring import mark_safe

from reldens_admin.engine.combat.roster import Foe, Player, Roster, kills_to_next_level
from reldens_admin.engine.content.enemies import MayFight
from reldens_admin.workbench.balance import figures
from reldens_admin.workbench.balance.figures import HIT_BANDS, KILL_BANDS, Blow
from reldens_admin.workbench.balance.picks import Picks, spread

MAX_COLUMNS = 12
#: A line is one class against one enemy.
LINES_PER_PAGE = 50


class Cell(NamedTuple):
    band: str
    text: str
    detail: str = ""


def _hits(blow: Blow) -> Cell:
    return Cell(blow.band, blow.hits_text, blow.damage)


def _dealt(roster: Roster, player: Player, foe: Foe) -> Cell:
    return _hits(Blow(roster.strongest(player, foe)))


def _taken(roster: Roster, player: Player, foe: Foe) -> Cell:
    return _hits(Blow(roster.strongest(foe, player)))


def _kills(roster: Roster, player: Player, foe: Foe) -> Cell:
    if player.experience_to_next is None:
        return Cell("none", "top level")
    kills = kills_to_next_level(player, foe)
    needed = f"{figures.amount(max(player.experience_to_next, 0))} XP"
    return Cell(figures.band(kills, KILL_BANDS), f"{kills:,}" if kills else "never", needed)


class Measure(NamedTuple):
    label: str
    caption: str
    bands: tuple[int, ...]
    cell: Callable[[Roster, Player, Foe], Cell]


MEASURES = {
    "dealt": Measure(
        "Hits to kill an enemy",
        "The hits that a player needs with their strongest skill, and the damage of each.",
        HIT_BANDS,
        _dealt,
    ),
    "taken": Measure(
        "Hits to kill a player",
        "The hits that the enemy needs with its strongest skill, and the damage of each.",
        HIT_BANDS,
        _taken,
    ),
    "kills": Measure(
        "Kills to the next level",
        "The kills that a lone player needs on average, and the experience that takes.",
        KILL_BANDS,
        _kills,
    ),
}


class Group(NamedTuple):
    foe: Foe
    room: str
    life: str
    loot: str
    #: Each class's key, with its cells as HTML.
    lines: list[tuple[str, str]]


class HeatMap:
    def __init__(self, picks: Picks, fight_url: str) -> None:
        """`fight_url` ends where a further parameter can follow."""
        self._picks, self._fight_url = picks, escape(fight_url)
        wanted = picks.query.get("show", "")
        self.shown = wanted if wanted in MEASURES else next(iter(MEASURES))
        self.measure = MEASURES[self.shown]
        self.legend = [*figures.legend(self.measure.bands), ("never", "never")]

    @cached_property
    def _players(self) -> dict[str, dict[int, Player]]:
        picks = self._picks
        found = ((each.key, picks.roster.players(each, picks.worn)) for each in picks.classes)
        return {key: {player.level: player for player in players} for key, players in found}

    @cached_property
    def all_levels(self) -> list[int]:
        """Those in the chosen range."""
        first, last = self._picks.number("from") or 1, self._picks.number("to")
        levels = {level for players in self._players.values() for level in players}
        return sorted(level for level in levels if first <= level <= (last or level))

    @cached_property
    def levels(self) -> list[int]:
        return spread(self.all_levels, MAX_COLUMNS)

    @property
    def rooms(self) -> list[tuple[int, str]]:
        """Those that have enemies."""
        rooms, ids = self._picks.roster.game.rooms, {e.room_id for e in self._picks.enemy_names}
        found = [(rooms[pk].id, rooms[pk].name) for pk in ids if pk in rooms]
        return sorted(found, key=lambda room: room[1])

    @cached_property
    def page(self) -> "Page[MayFight]":
        picks = self._picks
        words, room = picks.query.get("q", "").strip().casefold(), picks.number("room")
        enemies = [
            each
            for each in picks.enemy_names
            if words in str(each).casefold() and room in (None, each.room_id)
        ]
        per_page = max(1, LINES_PER_PAGE // max(len(self._players), 1))
        return Paginator(enemies, per_page).get_page(picks.query.get("page"))

    def _cells(self, players: dict[int, Player], foe: Foe) -> Iterator[str]:
        """A template would take longer over these than the arithmetic does."""
        for level in self.levels:
            if player := players.get(level):
                cell = self.measure.cell(self._picks.roster, player, foe)
                fight = f"class={player.player_class.id}&amp;level={level}&amp;enemy={foe.enemy.id}"
                yield (
                    f'<td data-band="{cell.band}"><a href="{self._fight_url}{fight}">'
                    f"<b>{escape(cell.text)}</b> <small>{escape(cell.detail)}</small></a></td>"
                )
            else:
                yield "<td></td>"

    @cached_property
    def groups(self) -> Sequence[Group]:
        roster = self._picks.roster
        return [
            Group(
                foe,
                str(roster.game.rooms.get(foe.enemy.room_id, "")),
                figures.amount(foe.stats.get(roster.settings.life, 0)),
                figures.loot_text(foe.loot),
                [
                    (key, mark_safe("".join(self._cells(players, foe))))
                    for key, players in self._players.items()
                ],
            )
            for foe in self._picks.foes([each.id for each in self.page] if self.levels else [])
        ]
