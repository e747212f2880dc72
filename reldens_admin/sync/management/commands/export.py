from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from reldens_admin.sync import environments, export, releases
from reldens_admin.sync.export.script import writes_of
from reldens_admin.sync.folder.exporting import export_folder
from reldens_admin.sync.management.shipping import add_conflict_options, choices_from
from reldens_admin.sync.models import Release
from reldens_admin.sync.publish.plan import Plan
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
        parser.add_argument(
            "--to", metavar="NAME", help="all that this environment lacks, for its own ids"
        )
        parser.add_argument("--released", action="store_true", help="with --to: only the releases")
        add_conflict_options(parser)
        parser.add_argument("-o", "--output", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["room"] and not options["seed"]:
            raise CommandError("--room chooses the rooms of a seed. Add --seed.")
        if options["to"] and (options["seed"] or options["files"]):
            raise CommandError("--to makes a migration. Leave out --seed and --files.")
        if not options["to"] and any(options[name] for name in ("released", "winner", "renamed")):
            raise CommandError("That option is for one environment's migration. Add --to NAME.")
        self.load_game()
        if options["files"]:
            if options["output"]:
                raise CommandError("--files names the folder to write. Leave out --output.")
            export_folder(options["files"], self.say)
            return
        if options["seed"]:
            sql = export.seed_sql(options["room"])
        elif options["to"]:
            sql = self._for_environment(options)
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

    def _for_environment(self, options: dict[str, Any]) -> str:
        plan = Plan.make(
            environments.named(options["to"]),
            choose=releases.nothing if options["released"] else releases.everything,
            choices=choices_from(options),
            by_hand=True,
        )
        if options["down"] and not plan.releases:
            raise CommandError(f"{plan.environment} lacks nothing to reverse. Use `rollback`.")
        if not plan.releases:
            self.say(f"{plan.environment} has every change, so the migration does nothing.")
        sql, reverse = plan.export()
        return reverse if options["down"] else sql
