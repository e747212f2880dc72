from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from reldens_admin.sync import export
from reldens_admin.sync.export.script import writes_of
from reldens_admin.sync.folder.exporting import export_folder
from reldens_admin.sync.models import Release
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Write the pending changes as a MySQL migration, or the content as a seed or files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        kind = parser.add_mutually_exclusive_group()
        kind.add_argument("--down", action="store_true", help="the migration's reverse")
        kind.add_argument("--seed", action="store_true", help="all content, changed or not")
        kind.add_argument("--files", type=Path, metavar="DIR", help="all content, as files for git")
        parser.add_argument(
            "--room", action="append", default=[], metavar="NAME", help="seed only this room"
        )
        parser.add_argument("-o", "--output", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["room"] and not options["seed"]:
            raise CommandError("--room chooses the rooms of a seed. Add --seed.")
        self.load_game()
        if options["files"]:
            if options["output"]:
                raise CommandError("--files names the folder to write. Leave out --output.")
            export_folder(options["files"], self.say)
            return
        if options["seed"]:
            sql = export.seed_sql(options["room"])
        else:
            sql = export.pending_sql(down=options["down"])
            if not writes_of(sql):
                self.say("No rows have pending changes, so the migration does nothing.")
            for release in Release.objects.waiting():
                self.say(f"It leaves out “{release}”, which the game needs first.")
        if options["output"]:
            options["output"].write_bytes(sql.encode())
            self.say(f"Wrote {options['output']}.")
        else:
            # The file declares UTF-8, whatever the terminal's locale is.
            if reconfigure := getattr(self.stdout, "reconfigure", None):
                reconfigure(encoding="utf-8")
            self.stdout.write(sql)
