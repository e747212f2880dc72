"""Random histories of two games, beside a model that knows things only by their keys.

TEST_HISTORIES=500 runs that many.
"""

import io
import os
import random
from contextlib import suppress
from itertools import count

import pytest
from django.core.management import CommandError
from django.db import transaction

from config.models import Config
from objects.models import Asset, GameObject, Reward
from reldens_admin.sync import pending, releases, rows, selection, sources, summary
from reldens_admin.sync.merge.conflicts import Choices, Conflicts, Side
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull import pull
from rooms.models import Room
from tests.support.games import edit, quiet
from tests.support.uploads import png
from tests.sync.helpers import delete, editing, in_workspace, save_file
from tests.sync.two_games import START, add_npc, by_key, run, workspace_facts

STEPS = 24


def attempt(*command):
    """What the command said, and its error or None."""
    try:
        result = run(*command), None
    except CommandError as error:
        result = str(error), error
    print(*command, "\n", result[0])
    return result


def steps_between(old, new):
    """What happened to each thing, as its key and its fields before and after."""
    ends = (
        [
            ((kind, facts[kind, pk][0]), facts[kind, pk][1])
            if (kind, pk) in facts
            else (None, None)
            for facts in (old, new)
        ]
        for kind, pk in old | new
    )
    return [(*before, *after) for before, after in ends if before != after]


def family(key):
    """The same for an NPC under all of its keys."""
    return key[0], key[1].partition("~")[0]


class Replay:
    """What a game should hold after some lists of steps."""

    def __init__(self, facts, patches, winner):
        self.facts, self.has_conflict = dict(facts), False
        #: Brought back whole, or moved off a taken tile, which the model does not follow.
        self.unknown = set()
        #: A row to delete is missing, and the game may have given its id to another.
        self.may_ask = False
        self.done = []
        for number, steps in enumerate(patches):
            self.done.append([])
            for step in steps:
                later = [s for patch in patches[number + 1 :] for s in patch if s[3]]
                self._take(*step, later, winner)

    def _take(self, old_key, old, key, new, later, winner):
        found = next((k for k in (old_key, key) if k in self.facts), None)
        theirs, result = self.facts.get(found), new
        self.may_ask |= not (new or theirs)
        if old and new and not theirs:
            self.has_conflict = True
            self.unknown |= {family(key)} if winner == "--ours" else set()
            return
        if theirs and not new and theirs != old:
            self.has_conflict, key = True, found
            result = None if winner == "--ours" else theirs
        elif theirs and new:
            result = dict(theirs)
            for field in (f for f in new if new[f] != (old or {}).get(f)):
                if theirs[field] not in (new[field], (old or {}).get(field)):
                    if is_coming(key, field, theirs[field], later):
                        continue
                    self.has_conflict = True
                    if winner != "--ours":
                        continue
                result[field] = new[field]
        self.facts.pop(found, None)
        self.facts |= {key: result} if result else {}
        for other in (k for k in self.facts if result and k != key and k[0] == key[0] == "npc"):
            if all(self.facts[other][field] == result[field] for field in ("room", "tile")):
                self.has_conflict = True
                self.unknown |= {family(key), family(other)}
        if (found, theirs) != (result and key, result):
            self.done[-1].append((found, theirs, result and key, result))

    def assert_matches(self, facts):
        expected, actual = (
            {key: fields for key, fields in side.items() if family(key) not in self.unknown}
            for side in (self.facts, facts)
        )
        assert actual == expected


def is_coming(key, field, value, later):
    """Whether a later step leaves the field's row with that value."""

    def writes_row(old_key, old, new_key, new):
        if field == "quantity":
            return not old or old[field] != new[field]
        return old_key != new_key or any(old[f] != new[f] for f in new if f != "quantity")

    own = (step for step in later if family(step[2]) == family(key) and writes_row(*step))
    return key[1] != START and any(step[3][field] == value for step in own)


class History:
    def __init__(self, seed, games):
        self.rng, self.games, self.numbers = random.Random(seed), games, count(1)
        #: One side wins throughout, since a pull's answers are remembered.
        self.winner = self.rng.choice(["--ours", "--theirs"])
        self.releases = []
        #: For each game and each release that it has: what that did there, or None if unknown.
        self.had = {game.name: [] for game in games}
        self.dumps = []

    def pending_steps(self):
        now = workspace_facts()
        with transaction.atomic():
            rows.overwrite({change.key: change.before for change in pending.changes()})
            released = workspace_facts()
            transaction.set_rollback(True)
        return released, now

    def edit_here(self):
        rng, n = self.rng, next(self.numbers)
        npcs = list(
            GameObject.objects.filter(object_class_key__startswith="twin").order_by(
                "object_class_key"
            )
        )
        rooms = list(Room.objects.filter(scene_images="reldens-town.png").order_by("name"))
        kind = rng.choice(
            [
                "add",
                "add",
                "other",
                *["title", "title", "tile", "loot", "key", "delete"] * bool(npcs),
            ]
        )
        npc = npcs and rng.choice(npcs)
        if kind == "add":
            add_npc(
                f"twin{n}", 100 + n, rng.choice(["heal_potion_20", "spear"]), rng.choice(rooms).pk
            )
        elif kind == "loot":
            edit(Reward.objects.get(object=npc), drop_quantity=n + 1)
        elif kind == "delete":
            delete(npc)
        elif kind == "other":
            self.edit_other(n, rooms)
        else:
            key = f"{npc.object_class_key.partition('~')[0]}~{n}"
            values = {"title": {"title": f"Title {n}"}, "tile": {"tile_index": 100 + n}}
            edit(npc, **values.get(kind, {"object_class_key": key}))

    def edit_other(self, n, rooms):
        kind = self.rng.choice(["room", "start", "setting", "file"])
        if kind == "room":
            room = Room.from_row(rooms[0].to_row() | {"id": None, "name": f"room-{n}"})
            with editing():
                room.take_map_under_own_name()
                room.save()
            # A room whose sprites are all alike is an error.
            porter = Asset.objects.get(object=add_npc(f"porter{n}", 99, room=room.pk))
            edit(
                porter, asset_file="healer-1.png", extra_params='{"frameWidth":26,"frameHeight":71}'
            )
        elif kind == "start":
            edit(Config.objects.get(path=START), value=str(self.rng.choice(rooms).pk))
        elif kind == "setting":
            place = {"scope": "server", "path": f"test/{n % 2}", "type_id": 1}
            edit(Config.objects.filter(**place).first() or Config(**place), value=str(n))
        else:
            save_file(f"custom/sprites/test-{n % 2}.png", png() + bytes(n))

    def edit_there(self):
        rng, n, game = self.rng, next(self.numbers), self.rng.choice(self.games)
        keys = sorted(key for kind, key in game.facts() if kind == "npc")
        kind = rng.choice(["add", *["title", "title", "loot", "key", "delete"] * bool(keys)])
        key = keys and rng.choice(keys)
        if kind == "add":
            game.add_npc(f"twin{n}", 100 + n)
        elif kind == "title":
            game.change_npc(key, title=f"Title {n}")
        elif kind == "key":
            new = f"{key.partition('~')[0]}~{n}"
            sprite = "UPDATE objects_assets SET asset_key = %s WHERE object_id = %s"
            game.database.query(sprite, new, game.id_of(key))
            game.change_npc(key, object_class_key=new, client_key=new)
        elif kind == "loot":
            game.database.query(
                "UPDATE rewards SET drop_quantity = %s WHERE object_id = %s", n + 1, game.id_of(key)
            )
        else:
            game.delete_npc(key)

    def cut(self):
        if things := summary.summarise(pending.changes()):
            ticked = [
                thing.id for thing in self.rng.sample(things, self.rng.randint(1, len(things)))
            ]
            released, now = self.pending_steps()
            releases.cut("", lambda changes: selection.choose(ticked, changes).changes, author="")
            self.releases.append(steps_between(released, self.pending_steps()[0]))
            assert workspace_facts() == now

    def publish(self):
        game, only_released = self.rng.choice(self.games), self.rng.random() < 0.4
        is_cut = not only_released and bool(pending.changes())
        patches = self.releases[len(self.had[game.name]) :]
        patches += [steps_between(*self.pending_steps())] * is_cut
        before, rows_before = game.facts(), in_workspace()
        expected = Replay(before, patches, self.winner)
        command = ["publish", "--yes", "--to", game.name, *["--released"] * only_released]
        said, error = attempt(*command)
        # A pull may have answered it already, and then the command says so.
        has_asked = "the workspace" in said or "both sides" in said
        assert has_asked == expected.has_conflict or (has_asked and expected.may_ask), said
        if error:
            assert isinstance(error.__cause__, Conflicts), said
            assert game.facts() == before
            said, error = attempt(*command, self.winner)
        if error:
            # An NPC that was renamed on both sides can arrive beside its old self.
            assert "share the client key" in said
            assert len(set(map(family, expected.facts))) < len(expected.facts)
            assert game.facts() == before
            return
        expected.assert_matches(game.facts())
        assert in_workspace() == rows_before
        self.releases += patches[-1:] * is_cut
        self.had[game.name] += [None if expected.unknown else done for done in expected.done]

    def _pull(self, facts, had, pull_with):
        patches = [*self.releases[had:], steps_between(*self.pending_steps())]
        expected, before = Replay(facts, patches, self.winner), in_workspace()
        with suppress(Conflicts):
            pull_with(None)
            before = None
        if before:
            assert expected.has_conflict or expected.may_ask
            assert in_workspace() == before
            pull_with(Side(self.winner[2:]))
        expected.assert_matches(by_key(workspace_facts()))
        states = list(Release.objects.values_list("state", flat=True))
        assert states == ["applied"] * had + ["waiting"] * len(self.releases[had:])

    def pull(self):
        game = self.rng.choice(self.games)
        source = sources.Source(folder=str(game.folder))
        copy = source.read(quiet)
        self._pull(
            game.facts(),
            len(self.had[game.name]),
            lambda side: pull(copy, source=source, choices=Choices(otherwise=side)),
        )

    def dump(self):
        game = self.rng.choice(self.games)
        self.dumps.append((game.database.dump(), game.facts(), len(self.had[game.name])))

    def pull_old_dump(self):
        if self.dumps:
            sql, facts, had = self.rng.choice(self.dumps)
            copy = sources.read_sql([("old.sql", io.BytesIO(sql))], quiet)
            self._pull(facts, had, lambda side: pull(copy, choices=Choices(otherwise=side)))

    def roll_back(self):
        game = self.rng.choice(self.games)
        if not (had := self.had[game.name]):
            return
        before, rows_before, changes = game.facts(), in_workspace(), rows.by_key(pending.changes())
        undo = [(key, new, old_key, old) for old_key, old, key, new in had[-1] or ()]
        expected = Replay(before, [undo], "--theirs")
        gone = {family(key) for key, _, old_key, _ in undo if not old_key and key not in before}
        is_renamed = not gone.isdisjoint(map(family, before))
        said, error = attempt("rollback", "--yes", "--to", game.name)
        if error:
            assert "has built on it" in said
            assert had[-1] is None or expected.has_conflict or is_renamed, said
            assert game.facts() == before
        elif had.pop() is not None:
            assert not expected.has_conflict
            assert not is_renamed
            expected.assert_matches(game.facts())
        assert (in_workspace(), rows.by_key(pending.changes())) == (rows_before, changes)


WEIGHTS = {
    History.edit_here: 9,
    History.edit_there: 5,
    History.cut: 3,
    History.publish: 4,
    History.pull: 2,
    History.dump: 1,
    History.pull_old_dump: 1,
    History.roll_back: 1.5,
}


@pytest.mark.parametrize("seed", range(int(os.environ.get("TEST_HISTORIES", 3))))
def test_each_game_ends_as_its_keys_say_and_nothing_is_lost(dev, prod, seed):
    history = History(seed, [dev, prod])
    for step in [
        *history.rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS),
        History.publish,
    ]:
        print(step.__name__)
        step(history)
