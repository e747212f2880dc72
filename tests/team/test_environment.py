import pytest
from django.core.exceptions import ImproperlyConfigured

from reldens_admin import environment, home


@pytest.mark.parametrize(
    ("value", "expected"),
    [("", "/reldens-admin"), ("/", ""), ("panel", "/panel"), ("/a/b.c/", "/a/b.c")],
)
def test_the_route_path_takes_any_slashes(monkeypatch, value, expected):
    monkeypatch.setenv("RELDENS_ADMIN_ROUTE_PATH", value)
    assert environment.route_path() == expected


@pytest.mark.parametrize("value", ["https://A.example:8443/", "https://a.example:8443/panel"])
def test_the_public_url_may_include_the_route_path(monkeypatch, value):
    monkeypatch.setenv("RELDENS_ADMIN_PUBLIC_URL", value)
    assert environment.public_origin("/panel") == "https://a.example:8443"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("RELDENS_ADMIN_ROUTE_PATH", "/<hunter2>"),
        ("RELDENS_ADMIN_ROUTE_PATH", "/../hunter2"),
        ("RELDENS_ADMIN_PUBLIC_URL", "hunter2.example"),
        ("RELDENS_ADMIN_PUBLIC_URL", "https://a.example/hunter2"),
        ("RELDENS_ADMIN_PUBLIC_URL", "https://me:hunter2@a.example"),
        ("RELDENS_ENCODER_BUFFER_KB", "hunter2"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "sqlite://:memory:"),
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/game"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:port/name"),
        ("DATABASE_URL", "postgres://me:12/hunter2@127.0.0.1/name"),
    ],
)
def test_a_bad_value_is_named_and_not_repeated(monkeypatch, tmp_path, name, value):
    readers = {
        "RELDENS_ADMIN_ROUTE_PATH": environment.route_path,
        "RELDENS_ADMIN_PUBLIC_URL": lambda: environment.public_origin("/panel"),
        "RELDENS_ENCODER_BUFFER_KB": environment.state_buffer_kb,
        "DATABASE_URL": lambda: environment.database(tmp_path),
    }
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must be") as error:
        readers[name]()
    assert "hunter2" not in str(error.value)


def test_a_home_that_is_a_file_is_named(monkeypatch):
    monkeypatch.setenv("RELDENS_ADMIN_HOME", __file__)
    with pytest.raises(ImproperlyConfigured, match="RELDENS_ADMIN_HOME cannot be"):
        home.prepare()


def test_files_that_a_copy_has_opened_up_are_made_private_again(monkeypatch, tmp_path):
    monkeypatch.setenv("RELDENS_ADMIN_HOME", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/other.db")
    (tmp_path / "files").mkdir()
    for name in ("secret-key", "other.db", "other.db-wal", "other.db-shm"):
        (tmp_path / name).touch()
    for path in tmp_path.iterdir():
        path.chmod(0o755)
    home.secret_key(home.prepare())
    environment.database(tmp_path)
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}
