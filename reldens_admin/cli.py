"""The entry point behind `./run`, `manage.py` and `reldens-admin`."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

_NEED_NO_WORKSPACE = {"check", "help", "makemigrations", "migrate", "version", "--help", "-h"}


def _upgrade_workspace() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Preparing the workspace...", file=sys.stderr)
        call_command("migrate", verbosity=0)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "reldens_admin.settings"
    argv = sys.argv if sys.argv[1:] else [*sys.argv, "serve"]
    try:
        django.setup()
        if argv[1] not in _NEED_NO_WORKSPACE:
            _upgrade_workspace()
        execute_from_command_line(argv)
    except BrokenPipeError:
        # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (DatabaseError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"Error: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(130)
