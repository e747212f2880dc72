from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reldens_admin.engine.js import printable
from reldens_admin.live import installing
from reldens_admin.workspace import commands


class Command(commands.Command):
    help = "Add the game plugin to a project folder, update it, or take it out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        for verb, meaning in (("install", "add or update it"), ("remove", "take it out")):
            sub = verbs.add_parser(verb, help=f"{meaning}, after showing the change")
            sub.add_argument("project", type=Path, help="the folder with the game's index.js")
            sub.add_argument("--yes", action="store_true", help="do not ask first")
        packing = verbs.add_parser("zip", help="pack it, with instructions, for another machine")
        packing.add_argument("file", type=Path, nargs="?", default=Path(installing.ZIP_NAME))

    def handle(self, *args: Any, verb: str, **options: Any) -> None:
        if verb == "zip":
            options["file"].write_bytes(installing.as_zip())
            self.say(f"Wrote {options['file']}. Its INSTALL.txt says what to do.")
            return
        installs = verb == "install"
        edit = installing.Edit.make(options["project"].expanduser(), installs=installs)
        if not edit:
            self.say(f"Nothing to do: the plugin is {'up to date' if installs else 'not there'}.")
            return
        self.say(f"In {edit.project}:")
        for line in edit.describe():
            self.say(printable(f"  {line}"))
        if not options["yes"]:
            self.require_yes(verb.capitalize())
        edit.apply()
        done = f"Installed the plugin {installing.version()}" if installs else "Removed the plugin"
        self.say(f"{done}. Restart the game once.")
        if not installs:
            self.say("Then press “I have removed the plugin” on Home, or it looks merely stopped.")
