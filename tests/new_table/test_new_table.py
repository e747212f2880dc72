import subprocess
import sys

from tests.support.games import ROOT, shared


def test_a_table_that_is_declared_in_models_alone_gets_everything(empty_database):
    """In a process of its own, since the app would be a part of every other test's game."""
    shared("sample")
    options = ["--ds=tests.new_table.settings", "-p", "no:cacheprovider", "-q"]
    command = [sys.executable, "-m", "pytest", *options, "tests/new_table/scenario.py"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout
    assert "skipped" not in result.stdout
