"""The entry point behind `./run`, `manage.py` and `reldens-admin`."""

import gc
import os
import sys
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from reldens_admin import home

_OWN_OPTIONS = {"--help", "-h", "--version"}
_NEED_NO_WORKSPACE = {"check", "help", "makemigrations", "migrate", "version", *_OWN_OPTIONS}


def _upgrade_workspace() -> None:
    with home.setting_up(settings.HOME):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Preparing the workspace...", file=sys.stderr)
            call_command("migrate", verbosity=0)


def _with_command(arguments: list[str]) -> list[str]:
    """With no command, or only options such as --port, it serves."""
    is_named = arguments and (arguments[0] in _OWN_OPTIONS or arguments[0][:1] != "-")
    return arguments if is_named else ["serve", *arguments]


def _fail(message: str) -> NoReturn:
    sys.exit(f"Error: {' '.join(message.split())}")


def main() -> None:
    # Rows come by the ten thousand and form no cycles, so frequent collections only cost time.
    gc.set_threshold(50_000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "reldens_admin.settings"
    argv = [sys.argv[0], *_with_command(sys.argv[1:])]
    try:
        django.setup()
        if argv[1] not in _NEED_NO_WORKSPACE:
            _upgrade_workspace()
        execute_from_command_line(argv)
    except BrokenPipeError:
        # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except DatabaseError as error:
        _fail(f"The workspace's database failed: {error}")
    except (ImproperlyConfigured, OSError) as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
