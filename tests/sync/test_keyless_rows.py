"""The sample's sets of levels have no keys, so they are known by their classes."""

import pytest
from django.core.management import CommandError

from reldens_admin.panel.links import list_url
from skills.models import ClassPath, Level, LevelSet
from tests.support.games import edit
from tests.sync.two_games import renumber, run

EXPERIENCE = """
    SELECT c.`key` FROM skills_levels l JOIN skills_class_path c ON c.levels_set_id = l.level_set_id
    WHERE l.required_experience = 111
"""


def edit_level_of(key):
    levels = Level.objects.filter(level_set=ClassPath.objects.get(key=key).levels_set_id)
    edit(levels.get(key=2), required_experience=111)


def test_an_edit_reaches_the_same_classs_levels_whatever_the_order_of_the_sets(dev, prod):
    renumber(prod.database, "skills_levels_set", {2: 3, 3: 2})
    edit_level_of("sorcerer")
    run("publish", "--yes", "--to", "prod")
    assert prod.database.query(EXPERIENCE) == (("sorcerer",),)
    assert "Has drifted" not in run("status")


def test_a_set_whose_class_the_game_lacks_is_missing(dev, prod):
    prod.database.query("UPDATE skills_class_path SET `key` = 'witch' WHERE `key` = 'sorcerer'")
    edit_level_of("sorcerer")
    with pytest.raises(CommandError, match="The game has no set of levels"):
        run("publish", "--yes", "--to", "prod")


def test_a_new_set_is_not_taken_for_one_that_the_game_has_added(dev, prod):
    prod.database.query("INSERT INTO skills_levels_set (label) VALUES ('Theirs')")
    edit(Level(level_set=edit(LevelSet(label="Ours")), key=1, label="1", required_experience=0))
    run("publish", "--yes", "--to", "prod")
    labels = prod.database.query("SELECT label FROM skills_levels_set WHERE id > 5 ORDER BY id")
    assert labels == (("Theirs",), ("Ours",))


def test_the_files_for_git_do_not_show_the_order_of_the_sets(dev, prod, tmp_path):
    renumber(prod.database, "skills_levels_set", {2: 3, 3: 2})
    exported = []
    for name in ("dev", "prod"):
        run("pull", name)
        run("export", "--files", folder := tmp_path / f"{name}-files")
        exported.append({p.relative_to(folder): p.read_bytes() for p in folder.rglob("*.yaml")})
    assert exported[0] == exported[1]
    run("import", tmp_path / "dev-files")
    assert "Pending: 0 changes" in run("status")


def test_a_new_classs_levels_are_not_given_to_the_games_new_class(dev, prod):
    prod.database.load("""
        INSERT INTO skills_levels_set (id) VALUES (6);
        INSERT INTO skills_levels (`key`, label, required_experience, level_set_id)
        VALUES (1, '1', 0, 6);
        INSERT INTO skills_class_path (`key`, levels_set_id, enabled) VALUES ('monk', 6, 0);
    """)
    levels = edit(LevelSet())
    for key, experience in ((1, 0), (2, 111)):
        edit(Level(level_set=levels, key=key, label="", required_experience=experience))
    edit(ClassPath(key="bard", label="Bard", levels_set=levels, enabled=0))
    run("publish", "--yes", "--to", "prod")
    assert prod.database.query(EXPERIENCE) == (("bard",),)


def test_a_deleted_class_takes_its_own_set_and_shifts_no_other(admin_client, dev, prod):
    renumber(prod.database, "skills_levels_set", {2: 4, 4: 2})
    admin_client.post(f"{list_url(ClassPath.table)}2/delete/", {"post": "yes"})
    assert LevelSet.objects.count() == 4
    run("publish", "--yes", "--to", "prod")
    run("pull", "dev", "--discard")
    edit_level_of("warlock")
    run("publish", "--yes", "--to", "prod")
    assert prod.database.query(EXPERIENCE) == (("warlock",),)
    assert (4,) not in prod.database.query("SELECT id FROM skills_levels_set")
