import re

import pytest

from items.models import Item
from reldens_admin.sync.export import pending_sql
from reldens_admin.sync.export.script import Script, writes_of
from tests.support.games import edit
from tests.sync.helpers import assert_stops, retitle
from tests.sync.review.zone import add_npc


def test_banners_part_the_checks_from_the_writes(sample_game):
    retitle(5, "Bruce")
    _, checks, writes, _ = re.split(r"^-- (?:CHECKS|WRITES|END)$", pending_sql(), flags=re.M)
    assert ("FOR UPDATE" in checks, "UPDATE `objects`" in checks) == (True, False)
    assert ("FOR UPDATE" in writes, "UPDATE `objects`" in writes) == (False, True)
    assert not re.search(r"^SET @safe", writes, flags=re.M)


def test_the_writes_can_be_read_alone():
    script = Script("Title")
    script.stop_on_drift()
    assert writes_of(str(script)) == ""
    script.add("DO 1")
    assert writes_of(str(script)) == "DO 1;"


def test_foreign_keys_are_off_for_just_the_writes_that_ask():
    script = Script("Title")
    script.stop_on_drift()
    for number, keys in enumerate([False, False, True, False]):
        script.add(f"DO {number}", foreign_keys=keys)
    steps = re.findall(r"DO \d|checks = (?:0|@old)", writes_of(str(script)))
    off, on = "checks = 0", "checks = @old"
    assert steps == [off, "DO 0", "DO 1", on, "DO 2", off, "DO 3", on]


@pytest.mark.parametrize("options", [(), ("--force",)])
def test_a_failed_write_among_those_without_foreign_keys_keeps_nothing(
    sample_game, game_database, options
):
    edit(Item.objects.get(key="coins"), key="gold")
    add_npc("hermit", 4, 50)
    game_database.query("ALTER TABLE items_item ADD CONSTRAINT no_gold CHECK (`key` <> 'gold')")
    assert_stops(game_database, "no_gold", *options)
