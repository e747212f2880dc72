import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from django.core.management import CommandError

from reldens_admin.engine.combat import ARITHMETIC
from reldens_admin.engine.combat.numbers import plain
from reldens_admin.engine.combat.roster import Foe, Player, Roster, kills_to_next_level
from reldens_admin.engine.content.classes import ClassName, PlayerClass
from reldens_admin.engine.content.enemies import Enemy
from reldens_admin.engine.content.items import EQUIPMENT, Item
from reldens_admin.engine.content.relations import load
from reldens_admin.workbench.balance.figures import Blow, loot_text
from reldens_admin.workbench.balance.picks import spread
from reldens_admin.workspace.commands import Command as BaseCommand
from reldens_admin.workspace.source import StoredRows

T = TypeVar("T")
_COLUMNS = 6


def _chosen(rows: Sequence[T], keys: Sequence[str], noun: str) -> list[T]:
    by_key = {str(row): row for row in rows}
    if unknown := [key for key in keys if key not in by_key]:
        raise CommandError(f"There is no {noun} {unknown[0]}.")
    return [by_key[key] for key in dict.fromkeys(keys)]


def _hits(roster: Roster, player: Player, foes: Sequence[Foe]) -> Iterator[dict[str, Any]]:
    attacks = [skill for skill in player.skills if skill.deals_damage]
    for foe in foes:
        for skill in attacks:
            hit = roster.strike(skill, player, foe).hit
            yield {
                "class_key": player.player_class.key,
                "level": player.level,
                "skill_key": skill.key,
                "enemy_object_class_key": foe.enemy.object_class_key,
                "damage": plain(hit.damage),
                "hits_to_kill": hit.hits_to_kill,
            }


def _cell(roster: Roster, player: Player, foe: Foe) -> str:
    blows = Blow(roster.strongest(player, foe)), Blow(roster.strongest(foe, player))
    counts = (*(blow.hits for blow in blows), kills_to_next_level(player, foe))
    return "/".join(str(count or "-") for count in counts)


class Command(BaseCommand):
    help = "Show damage and hits to kill, for each class and level against each enemy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print a JSON list of every hit")
        repeatable = partial(parser.add_argument, action="append", default=[], metavar="KEY")
        repeatable("--class", help="only these classes")
        repeatable("--enemy", help="only these enemies, by object_class_key")
        repeatable("--level", help="only these levels", type=int, metavar="N")
        repeatable("--wear", help="with this equipment on")

    def handle(self, *args: Any, **options: Any) -> None:
        roster = Roster(self.load_game(), source := StoredRows())
        names = load(ClassName, source)
        names = _chosen(names, options["class"], "class") or [c for c in names if c.enabled]
        enemies = [each for each in load(Enemy, source) if each.is_enemy]
        foes = roster.foes(_chosen(enemies, options["enemy"], "enemy") or enemies)
        equipment = load(Item, source, key=options["wear"], type=EQUIPMENT)
        worn, levels = _chosen(equipment, options["wear"], "equipment"), options["level"]
        classes = [
            [p for p in roster.players(each, worn) if not levels or p.level in levels]
            for each in load(PlayerClass, source, id={each.id for each in names})
        ]
        self.say(f"The arithmetic is that of Reldens {ARITHMETIC.name}, without critical hits.")
        if options["json"]:
            self._print_json(roster, [player for each in classes for player in each], foes)
        elif foes and any(classes):
            self.say("Each cell: hits to kill it / its hits to kill you / kills to the next level.")
            for players in filter(None, classes):
                self._print_table(roster, players if levels else spread(players, _COLUMNS), foes)
        else:
            self.say("No fights to show: they take an enemy, and a class with such levels.")

    def _print_json(self, roster: Roster, players: Sequence[Player], foes: Sequence[Foe]) -> None:
        """A player at a time, since a large game has millions of hits."""
        opening = "[\n"
        for player in players:
            if lines := list(map(json.dumps, _hits(roster, player, foes))):
                self.stdout.write(opening + ",\n".join(lines), ending="")
                opening = ",\n"
        self.stdout.write("[]" if opening == "[\n" else "\n]")

    def _print_table(self, roster: Roster, players: Sequence[Player], foes: Sequence[Foe]) -> None:
        head = [players[0].player_class.key, *(f"Level {player.level}" for player in players)]
        rows = [[str(foe.enemy), *(_cell(roster, each, foe) for each in players)] for foe in foes]
        first, *widths = (max(map(len, column)) for column in zip(head, *rows, strict=True))
        loots = ["Each kill gives", *(loot_text(foe.loot) or "nothing" for foe in foes)]
        for (name, *cells), loot in zip([head, *rows], loots, strict=True):
            self.stdout.write("  ".join([name.ljust(first), *map(str.rjust, cells, widths), loot]))
        self.stdout.write("")
