"""The wheel, away from the checkout."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from benchmarks.client import Client
from tests.support.games import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_holds_the_apps_with_every_template_and_static_file(installed):
    packages = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert packages == {path.parent.name for path in ROOT.glob("*/migrations")} | {"reldens_admin"}
    for name in ("templates", "static"):
        assert files_in(installed / "reldens_admin" / name) == files_in(ROOT / name)
    plugin = "reldens_admin/live/plugin"
    assert files_in(installed / plugin) == files_in(ROOT / plugin)
    [entry_points] = installed.glob("*.dist-info/entry_points.txt")
    assert "reldens-admin = reldens_admin.cli:main" in entry_points.read_text()


def test_the_wheel_serves_the_demo_game(installed, tmp_path):
    script = "from reldens_admin.cli import main; main()"
    env = os.environ | {"PYTHONPATH": str(installed), "RELDENS_ADMIN_HOME": "", "DATABASE_URL": ""}
    command = [sys.executable, "-c", script, "serve", "--port=0", "--workers=1"]
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as server:
        try:
            password, url = (server.stdout.readline().decode().split()[-1] for _ in range(2))
            client = Client(url)
            client.get("login/")
            client.post("login/", {"username": "admin", "password": password}, expect=302)
            assert b"Lantern Bay" in client.get("").body
            client.get("static/panel/panel.css")
            client.reconnect()
        finally:
            server.terminate()
    assert (tmp_path / ".reldens-admin/workspace.sqlite3").is_file()
