import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from objects.models import ObjectStat
from reldens_admin.engine.combat.roster import Roster
from reldens_admin.engine.content.classes import PlayerClass
from reldens_admin.engine.content.enemies import Enemy
from reldens_admin.engine.content.relations import load
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.source import StoredRows
from skills.models import Attack, ClassPath
from tests.support.games import edit, shared

pytestmark = pytest.mark.usefixtures("sample_game")
ONE_FIGHT = ("--class", "warrior", "--level", "1", "--enemy", "enemy_1")


def balance(*arguments):
    out, err = StringIO(), StringIO()
    call_command("balance", *arguments, stdout=out, stderr=err)
    assert "Reldens 39.8" in err.getvalue()
    return out.getvalue()


def recorded(part):
    return json.loads(shared("sample/expected/balance.json").read_text())[part]


def test_every_recorded_hit_on_an_enemy_matches():
    assert json.loads(balance("--json")) == recorded("hits")


def test_every_recorded_stat_and_hit_back_matches():
    roster = Roster(load_game(), source := StoredRows())
    players = {
        (each.key, player.level): player
        for each in load(PlayerClass, source)
        for player in roster.players(each)
    }
    foes = {str(foe.enemy): foe for foe in roster.foes(load(Enemy, source))}
    assert len(players) == len(recorded("class_stats"))
    for row in recorded("class_stats"):
        player = players[row["class_key"], row["level"]]
        assert player.required_experience == row["required_experience"]
        assert {key: player.stats[f"stats/{key}"] for key in row["stats"]} == row["stats"]
    for row in recorded("enemy_hits"):
        foe, player = foes[row["enemy_object_class_key"]], players[row["class_key"], row["level"]]
        found = {skill.key: hit.damage for skill, hit in roster.strikes(foe, player)}
        assert found == row["damage_by_skill"]


def test_the_table_has_both_directions_the_kills_and_the_loot():
    assert [line.split("  ")[-1] for line in balance(*ONE_FIGHT).splitlines()[:2]] == [
        "Each kill gives",
        "10 XP, 3 branch",
    ]
    assert " 5/100/10 " in balance(*ONE_FIGHT)


def test_equipment_counts_and_an_enemy_without_stats_has_the_configs():
    edit(Attack.objects.get(skill__key="attackShort"), hitDamage=100)
    edit(ObjectStat.objects.get(object=6, stat__key="def"), value=150)

    def damage(*more):
        return json.loads(balance("--json", *ONE_FIGHT, *more))[0]["damage"]

    assert (damage(), damage("--wear", "axe")) == (100, 103)
    for row in ObjectStat.objects.filter(object=6):
        edit(row, object_id=1)
    assert damage() == 199


def test_a_hit_that_never_lands_has_no_hits_to_kill():
    edit(Attack.objects.get(skill__key="attackShort"), aimProperties="")
    [hit] = json.loads(balance("--json", *ONE_FIGHT))
    assert (hit["damage"], hit["hits_to_kill"]) == (0, None)


def test_a_class_that_is_switched_off_is_left_out():
    edit(ClassPath.objects.get(key="warrior"), enabled=0)
    classes = {hit["class_key"] for hit in json.loads(balance("--json"))}
    assert classes == {"journeyman", "sorcerer", "warlock", "swordsman"}
    assert json.loads(balance("--json", "--level", "99")) == []


@pytest.mark.parametrize("option", ["--class", "--enemy", "--wear"])
def test_an_unknown_key_is_named(option):
    with pytest.raises(CommandError, match=r"There is no \w+ coins\."):
        balance(option, "coins")
