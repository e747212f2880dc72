"""No content makes a page or a command crash, turns into markup, or is changed by a form."""

import io
import json
import random
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.contrib import admin
from django.core.management import call_command
from django.db import models
from django.urls import reverse

from benchmarks.client import form_data
from reldens_admin.engine.checks import check_room
from reldens_admin.engine.vocabulary import RESERVED_KEYS, Kind
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.sync.rows import overwrite
from reldens_admin.workbench.repairs import ADDRESS
from reldens_admin.workspace import loader, reports, storage, tables
from reldens_admin.workspace.actions import action, apply
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.lint import all_problems
from reldens_admin.workspace.models import Action, GameFile, Report, StoredProblem
from tests.engine.rules.test_any_content import ODD

MARKUP = "\"'><x-markup>"
VALUES = [*ODD, MARKUP]
WORDS = [value for value in VALUES if isinstance(value, str)]
TEXTS = ["", " ", "0", "²", "a/../b", "two\r\nlines", "é🐉", "%s{0}[/b]\\", "9" * 255, MARKUP]
NUMBERS = [0, 1, 2, 7, -1, 999, 2**32 - 1, 2**63 - 1]
ROOM_PAGES = ["map/", "map/source/", "map/outline/", "map/tile-1/", "map/tile-1/npc/", "physics/"]
ROOM_PAGES += ["payload/", "payload/?json=client", "payload/download/", "delete/", "download/"]
GAME_PAGES = ["admin:index", "workbench:problems", "world:map", "config:world", "library:files"]
GAME_PAGES += ["sync:changes", "sync:changes_sql", "history:list"]


def odd_value(dice, param):
    """A value of the right shape, with nonsense at any depth."""
    if dice.random() < 0.3 or not (param.fields or param.item):
        return dice.choice(VALUES)
    if param.fields:
        return odd_object(dice, param.fields)
    items = [odd_value(dice, param.item) for _ in range(2)]
    return (
        dict(zip(dice.sample(WORDS, 2), items, strict=True)) if param.kind is Kind.TABLE else items
    )


def odd_object(dice, params):
    known = {param.key: odd_value(dice, param) for param in dice.choices(params, k=4)}
    return known | {dice.choice([*WORDS, *sorted(RESERVED_KEYS)]): dice.choice(VALUES)}


def odd_cell(dice, column, field, stored):
    if field.null and dice.random() < 0.2:
        return None
    if getattr(field, "vocabulary", ()) and dice.random() < 0.8:
        # The stored keys stay, so that a respawn parent, say, is still one.
        value = json.loads(stored or "{}") | odd_object(dice, field.vocabulary)
        return json.dumps(value).replace("1e+308", "1e999")
    field = field.target_field if field.is_relation else field
    if isinstance(field, models.CharField | models.TextField):
        return dice.choice([*TEXTS, json.dumps(dice.choice(VALUES))])
    return dice.choice(NUMBERS) if isinstance(field, models.BigIntegerField) else stored


def spoilt_rows(dice, registered, share):
    for table, model in registered.items():
        for pk, row in model.rows().items():
            odd = {
                column: odd_cell(dice, column, field, row[column])
                for column, field in model.columns().items()
                if not field.unique
                and dice.random() < (0.6 if getattr(field, "vocabulary", ()) else share)
            }
            yield Change(table, pk, row, row | odd)


def spoil_map(dice, file):
    data = json.loads(file.blob.read_bytes())
    layer, tileset = dice.choice(data["layers"]), data["tilesets"][0]
    places = [(part, key) for part in (data, layer, tileset) for key in part]
    for part, key in dice.sample([*places, (layer["data"], 0), (data["layers"], 0)], 3):
        part[key] = dice.choice(VALUES)
    storage.save_file(file.path, json.dumps(data).encode())


@contextmanager
def unchecked():
    with action(MARKUP, author=MARKUP, guarded=False) as draft:
        draft.objections = list  # Duplicate keys too: files that hold only rows can have them.
        yield


@pytest.fixture(params=range(3))
def dice(request, demo_game):
    """Seeded, and already used to spoil a share of the game's cells and one of its maps."""
    dice = random.Random(request.param)
    share = (0, 0.05, 0.3)[request.param % 3]
    mirrored = spoilt_rows(dice, tables.mirror_tables(), share)
    overwrite({(change.table, change.row_id): change.after for change in mirrored})
    with unchecked():
        apply(list(spoilt_rows(dice, tables.content_tables(), share)))
        spoil_map(dice, dice.choice(GameFile.objects.filter(path__endswith=".json").order_by("pk")))
    return dice


def urls(dice):
    yield from map(reverse, GAME_PAGES)
    yield reverse("history:action", args=[Action.objects.get().pk])
    for table, model in tables.all_tables().items():
        if admin.site.is_registered(model) and (ids := list(model.rows())):
            yield list_url(table)
            yield row_url(table, dice.choice(ids))
    for problem in StoredProblem.objects.exclude(repair=None).order_by("pk")[:3]:
        address = {name: getattr(problem, name) for name in (*ADDRESS, "room_id")}
        yield reverse("workbench:repair", query=address)
    for room_id in loader.load_game().rooms:
        room = f"{list_url('rooms')}{room_id}/"
        yield from (room + page for page in ROOM_PAGES)
        for obj in loader.load_scene(room_id).objects[:2]:
            yield f"{room}map/object-{obj.id}/"


def opens(room_id):
    return check_room(loader.load_scene(room_id)).payload is not None


def may_refuse(url):
    """Only a page that needs what its room lacks: a readable map, or scene data."""
    if asked := re.search(r"/room/(\d+)/payload/download/", url):
        return not opens(int(asked[1]))
    asked = re.search(r"/room/(\d+)/(map/tile-|download/)", url)
    return bool(asked) and loader.load_scene(int(asked[1])).map is None


def test_no_page_crashes_or_takes_text_for_markup(dice, admin_client):
    for url in urls(dice):
        is_part = re.search("/map/.", url)  # The map's page fetches these.
        response = admin_client.get(url, headers={"Accept": "application/json"} if is_part else {})
        if response.status_code == 422:
            assert may_refuse(url), f"{url} is refused: {response.text[-300:]}"
        else:
            assert response.status_code == 200, url
        if response["Content-Type"].startswith("text/html"):
            assert "<x-markup" not in response.text, url
        elif is_part:
            assert "<x-markup" not in response.json().get("html", ""), url


FORMS = {"objects": 4, "rooms": 2, "respawn": 1, "config": 3, "items_item": 2, "rewards_events": 1}


def test_every_form_gives_a_verdict_and_saves_untouched_without_a_change(dice, admin_client):
    for table, count in FORMS.items():
        for pk in dice.sample(list(tables.all_tables()[table].rows()), count):
            form = form_data(admin_client.get(url := row_url(table, pk)).text)
            assert "<x-markup" not in admin_client.post(url, form | {"_dry_run": 1}).text, url
            assert admin_client.post(url, form).status_code == 302, url
            assert Action.objects.count() == 1, url


def run(*command):
    """What a command prints, and its exit status."""
    out, status = io.TextIOWrapper(io.BytesIO(), "utf-8"), 0  # A terminal takes only Unicode.
    try:
        call_command(*command, stdout=out, stderr=io.TextIOWrapper(io.BytesIO(), "utf-8"))
    except SystemExit as stop:
        status = stop.code
    out.seek(0)
    return out.read(), status


def test_every_command_does_its_job(dice):
    problems = all_problems(game := loader.load_game())
    status = int(any(problem.is_error for problem in problems))
    text, code = run("lint")
    assert code == status
    assert all(problem.rule in text for problem in problems)
    assert run("lint", "--json")[0].count('"rule":') == len(problems)
    assert len(run("payload")[0].splitlines()) > len(game.rooms)
    assert "UPDATE `objects`" in run("export")[0]
    assert "INTO `objects`" in run("export", "--seed")[0]
    for room in game.rooms.values():
        if opens(room.id):
            assert json.loads(run("payload", "--raw", "--", room.name)[0])["roomName"]


def remembered():
    reports.refresh_all()
    return set(Report.objects.values_list()), {
        row[1:] for row in StoredProblem.objects.values_list()
    }


def test_no_change_leaves_a_size_or_a_badge_stale(demo_game):
    dice = random.Random(0)
    remembered()
    for table, model in reversed(tables.content_tables().items()):
        spoilt = list(spoilt_rows(dice, {table: model}, 0.5))
        for change in dice.sample(spoilt, min(len(spoilt), 2)):
            with unchecked():
                apply([replace(change, after=None) if dice.random() < 0.3 else change])
            kept = remembered()
            reports.forget_all()
            assert kept == remembered(), change
