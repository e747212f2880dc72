"""The command line, in processes of its own."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from benchmarks.client import Client
from reldens_admin.management.commands.serve import listen
from tests.support.games import ROOT

HTTPS = {"RELDENS_ADMIN_PUBLIC_URL": "https://admin.example.com"}


def start(home, *arguments, **variables):
    env = os.environ | {"RELDENS_ADMIN_HOME": str(home), "DATABASE_URL": ""} | variables
    env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # Left by the browser tests.
    command = [sys.executable, ROOT / "manage.py", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=env, text=True, umask=0o022, **pipes)


def run(home, *arguments, **variables):
    process = start(home, *arguments, **variables)
    output, errors = process.communicate(timeout=120)
    return subprocess.CompletedProcess(arguments, process.returncode, output, errors)


def greeting(server):
    """What `serve` prints, up to its address."""
    lines = []
    for line in server.stdout:
        lines.append(line.strip())
        if line.startswith("Reldens Admin is at"):
            return lines
    pytest.fail(server.stderr.read())


@contextmanager
def serving(home, *arguments, **variables):
    with start(home, "serve", "--workers", "1", *arguments or ["--port=0"], **variables) as server:
        try:
            yield server
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    """Two servers that started together in an existing, empty folder which anybody can read."""
    home = tmp_path_factory.mktemp("home")
    home.chmod(0o755)
    with serving(home) as one, serving(home) as other:
        first, second = sorted([greeting(one), greeting(other)], key=len, reverse=True)
        client = Client(second[-1].split()[-1])
        client.get("login/")
        client.post("login/", {"username": "admin", "password": first[0].split()[-1]}, expect=302)
        rooms = client.get("rooms/room/").body.decode()
        client.reconnect()
        modes = {path.name: path.stat().st_mode for path in home.rglob("*")}
    return {"home": home, "greetings": (first, second), "rooms": rooms, "modes": modes}


@pytest.fixture
def home(first_start, tmp_path):
    return shutil.copytree(first_start["home"], tmp_path / "home")


def test_servers_that_start_together_share_one_demo_game_and_one_password(first_start):
    first, second = first_start["greetings"]
    assert first[0].startswith("Log in as admin with the password")
    assert len(second) == 1
    assert second[0].startswith("Reldens Admin is at http://127.0.0.1:")
    assert "rooms/room/1/" in first_start["rooms"]


def test_only_the_owner_can_read_the_workspace(first_start):
    modes = first_start["modes"]
    assert {"secret-key", "workspace.sqlite3", "workspace.sqlite3-wal", "files"} <= modes.keys()
    assert any(len(name) == 64 for name in modes)
    assert [name for name, mode in modes.items() if mode & 0o077] == []


@pytest.mark.parametrize(("route", "path"), [("/", "/"), ("tools/panel", "/tools/panel/")])
def test_the_panel_moves_to_the_route_path_and_keeps_its_password(first_start, home, route, path):
    with serving(home, RELDENS_ADMIN_ROUTE_PATH=route) as server:
        [line] = greeting(server)
        client = Client(line.split()[-1])
        assert client.url.partition("127.0.0.1:")[2].lstrip("0123456789") == path
        assert f'href="{path}static/panel/panel.css"' in client.get("login/").body.decode()
        password = first_start["greetings"][0][0].split()[-1]
        done = client.post("login/", {"username": "admin", "password": password}, expect=302)
        assert done.headers["Location"] == path
        for page in ("", "health", "static/panel/panel.css", "rooms/room/"):
            client.get(page)
        client.reconnect()


def test_behind_https_cookies_are_secure_and_plain_requests_are_sent_there(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with serving(home, f"--port={port}", **HTTPS) as server:
        assert greeting(server) == ["Reldens Admin is at https://admin.example.com/reldens-admin/"]
        client = Client(f"http://127.0.0.1:{port}/reldens-admin/")
        client.get("health")
        plain = client.request("GET", "login/", expect=301)
        assert plain.headers["Location"] == "https://admin.example.com/reldens-admin/login/"
        proxied = {"Host": "admin.example.com", "X-Forwarded-Proto": "https"}
        secure = client.request("GET", "login/", headers=proxied)
        assert "Secure" in secure.headers["Set-Cookie"]
        assert secure.headers["Strict-Transport-Security"]
        client.request("GET", "login/", headers=proxied | {"Host": "other.example"}, expect=400)
        client.reconnect()


def test_the_public_url_alone_makes_the_deployment_check_pass(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert run(tmp_path, *check).returncode == 1
    assert run(tmp_path, *check, **HTTPS).returncode == 0


def test_a_connection_made_before_the_workers_start_sends_without_delay():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def the_line(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_a_busy_port_is_one_line(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = the_line(run(home, f"--port={port}"))
    assert f"Cannot listen on 127.0.0.1, port {port}" in line


def test_a_bad_variable_is_one_line(tmp_path):
    line = the_line(run(tmp_path, "lint", RELDENS_ENCODER_BUFFER_KB="lots"))
    assert "RELDENS_ENCODER_BUFFER_KB must be" in line


def test_an_unreachable_database_is_one_line_with_no_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://me:hunter2@127.0.0.1:{closed.getsockname()[1]}/name"
        line = the_line(run(tmp_path, "lint", DATABASE_URL=url))
    assert "database failed" in line
    assert "hunter2" not in line
