import io
import zipfile

import pytest
from django.core.management import CommandError

from reldens_admin.live import entry
from reldens_admin.live.installing import SOURCE
from reldens_admin.workspace.errors import UserError
from tests.sync.two_games import run

INDEX = b"\xef\xbb\xbf// caf\xe9\r\nlet game = new ServerManager({});\r\ngame.createServers();\r\n"


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "index.js").write_bytes(INDEX)
    return tmp_path


def test_it_shows_the_change_and_makes_none_without_a_yes(project, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    with pytest.raises(CommandError, match="Nothing was done"):
        run("plugin", "install", str(project))
    assert list(files(project).values()) == [INDEX]
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert f"+{entry.line_for('game')}" in run("plugin", "install", str(project))


def test_twice_is_harmless_an_update_is_exact_and_removing_restores_every_byte(project):
    run("plugin", "install", str(project), "--yes")
    installed = files(project)
    line = entry.line_for("game").encode()
    assert (project / "index.js").read_bytes() == INDEX.replace(b"game.", line + b"\r\ngame.")
    assert "up to date" in run("plugin", "install", str(project), "--yes")
    (project / "reldens-admin/older.js").write_text("")
    (project / "reldens-admin/index.js").write_text("")
    run("plugin", "install", str(project), "--yes")
    assert files(project) == installed
    assert files(project / "reldens-admin") == files(SOURCE)
    run("plugin", "remove", str(project), "--yes")
    assert [path.read_bytes() for path in project.iterdir()] == [INDEX]
    assert "not there" in run("plugin", "remove", str(project), "--yes")


def test_a_folder_of_that_name_that_is_not_the_plugin_is_left_alone(project):
    (project / "reldens-admin").mkdir()
    (project / "reldens-admin/notes.txt").write_text("mine")
    for verb in ("install", "remove"):
        with pytest.raises(CommandError, match="is not a copy of the plugin"):
            run("plugin", verb, str(project), "--yes")
    with pytest.raises(CommandError, match=r"has no index\.js"):
        run("plugin", "install", str(project / "reldens-admin"), "--yes")


@pytest.mark.parametrize(
    ("before", "call", "indent", "server"),
    [
        ("async function go() {\n", "\tawait this.sm.createServers();", "\t", "this.sm"),
        ("// old.createServers()\nlog('a.createServers()')\n", "$s\n  .createServers()", "", "$s"),
        ("/* require('./reldens-admin') */\n", "  const p = s.createServers()", "  ", "s"),
        ("get('http://x');\nif (a) {\n", "return s.createServers().then(go)}", "", "s"),
    ],
)
def test_the_line_goes_before_the_call_however_that_is_written(before, call, indent, server):
    text = entry.with_line(before + call)
    assert text == f"{before}{indent}{entry.line_for(server)}\n{call}"
    assert entry.without_line(text) == before + call


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start();", "nowhere"),
        ("a.createServers();\nb.createServers();", "more than once"),
        ("new ServerManager({}).createServers();", "middle of a statement"),
        ("if (ready())\n  s.createServers();", "middle of a statement"),
        ("setUp().then(() =>\n  s.createServers());", "middle of a statement"),
        ("/* a\n b */ s.createServers();", "after a comment"),
        ("import { ServerManager } from 'reldens/server';\ns.createServers();", "ES module"),
        ("s.createServers();".encode("utf-16-le").decode(), "not UTF-8"),
    ],
)
def test_an_index_that_it_cannot_be_sure_of_gets_a_message(text, cause):
    with pytest.raises(UserError, match=cause):
        entry.with_line(text)


def test_a_line_that_the_maker_wrote_is_accepted_and_never_removed():
    text = 'const admin = require("./reldens-admin/");\nadmin.attach(s).createServers();'
    assert entry.with_line(text) == text
    with pytest.raises(UserError, match="a way of its own"):
        entry.without_line(text)


def test_the_zip_holds_the_plugin_and_the_line(tmp_path):
    run("plugin", "zip", str(tmp_path / "plugin.zip"))
    zipfile.ZipFile(tmp_path / "plugin.zip").extractall(tmp_path)
    assert files(tmp_path / "reldens-admin") == files(SOURCE)
    assert entry.line_for("appServer") in (tmp_path / "INSTALL.txt").read_text()
