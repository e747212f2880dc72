import io

import pytest
from django.core.management import call_command

from reldens_admin.workspace import tables
from reldens_admin.workspace.models import Action, Edit, Workspace


class Repository:
    """A folder, and the two commands that work on it."""

    def __init__(self, path):
        self.path = path

    def _run(self, *arguments):
        call_command(*arguments, stderr=(said := io.StringIO()))
        return said.getvalue()

    def export(self):
        return self._run("export", "--files", str(self.path))

    def take_in(self, *options):
        return self._run("import", str(self.path), *options)

    def load(self):
        """Into a workspace that has been emptied."""
        for model in (Edit, Action, Workspace, *tables.all_tables().values()):
            tables.empty(model)
        return self.take_in()

    def files(self):
        found = (path for path in self.path.rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in found}

    def read(self, place):
        return (self.path / place).read_text("utf-8")

    def write(self, place, content):
        (self.path / place).parent.mkdir(parents=True, exist_ok=True)
        (self.path / place).write_bytes(content.encode() if isinstance(content, str) else content)

    def replace(self, place, old, new):
        """Replace the first `old`. Returns the place and the line, as a message gives them."""
        before, found, after = self.read(place).partition(old)
        assert found, old
        self.write(place, before + new + after)
        return f"{place}:{len(before.split(chr(10)))}"


@pytest.fixture
def repo(db, tmp_path):
    return Repository(tmp_path / "game")


@pytest.fixture
def other_repo(db, tmp_path):
    return Repository(tmp_path / "other")


@pytest.fixture
def exported(demo_game, repo):
    """The demo's files, beside a workspace that holds it as a game of its own."""
    Workspace.objects.update(is_demo=False)
    repo.export()
    return repo
