"""The panel learns from each game's own database whether it runs the plugin."""

import json

import pytest
from django.core.management import CommandError

from objects.models import Asset
from reldens_admin.engine.plugin import Plugin
from reldens_admin.workspace import reports
from reldens_admin.workspace.models import StoredProblem, Workspace
from reldens_admin.workspace.plugin import note_plugin
from tests.support.games import ROOT, edit
from tests.sync.two_games import run


def report(game, *, client_script=False, days_ago=0):
    game.database.load((ROOT / "reldens_admin/live/plugin/schema.sql").read_text())
    game.database.query(
        "REPLACE INTO reldens_admin_processes "
        "(name, protocol, plugin, started_at, seen_at, report) "
        "VALUES ('game:8080', 1, '1', UTC_TIMESTAMP(), UTC_TIMESTAMP() - INTERVAL %s DAY, %s)",
        days_ago,
        json.dumps({"client_script": client_script}),
    )


def pulled():
    run("pull", "dev")
    return Workspace.load().plugin


def has_invisible_sprites():
    reports.refresh_all()
    return StoredProblem.objects.filter(rule="sprites-all-alike").exists()


def test_a_pull_records_what_the_game_reports(dev):
    assert has_invisible_sprites()
    report(dev)
    assert pulled() is Plugin.SERVER
    assert not has_invisible_sprites()
    report(dev, client_script=True)
    assert pulled() is Plugin.SERVER_AND_CLIENT
    # As after a restart, before anybody has joined.
    report(dev)
    assert pulled() is Plugin.SERVER_AND_CLIENT
    report(dev, days_ago=31)
    assert pulled() is Plugin.ABSENT
    assert has_invisible_sprites()


def test_a_dump_of_the_same_game_leaves_what_is_known(dev, tmp_path):
    note_plugin(Plugin.SERVER)
    (dump := tmp_path / "dump.sql").write_bytes(dev.database.dump())
    run("pull", dump)
    assert Workspace.load().plugin is Plugin.SERVER


def test_a_publish_is_checked_by_whether_that_environment_has_it(dev, prod):
    report(dev)
    spaced = "UPDATE objects_assets SET extra_params = REPLACE(extra_params, '{', '{ ')"
    for game in (dev, prod):
        game.database.query(f"{spaced} WHERE object_id = 14")
    pulled()
    edit(Asset.objects.get(object=14), extra_params=Asset.objects.get(object=15).extra_params)
    run("publish", "--yes")
    with pytest.raises(CommandError, match="Players see no sprites"):
        run("publish", "--to", "prod", "--yes")
    report(prod)
    run("publish", "--to", "prod", "--yes")
    params = "SELECT DISTINCT extra_params FROM objects_assets WHERE object_id IN (14, 15)"
    assert len(prod.database.query(params)) == 1
