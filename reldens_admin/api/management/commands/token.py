from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from reldens_admin.api.models import Access, Token
from reldens_admin.workspace.commands import Command as BaseCommand


class Command(BaseCommand):
    help = "Make, list or revoke API tokens."

    def add_arguments(self, parser: ArgumentParser) -> None:
        verbs = parser.add_subparsers(dest="verb", required=True)
        create = verbs.add_parser("create", help="make a token, and print it once")
        create.add_argument("name")
        create.add_argument(
            "--scope", choices=Access.values, default=Access.CLIENT.value, help="default: client"
        )
        verbs.add_parser("list", help="print each token's name, scope and state")
        verbs.add_parser("revoke", help="stop a token from working").add_argument("name")

    def handle(self, *args: Any, verb: str, **options: Any) -> None:
        if verb == "create":
            self._create(Token(name=options["name"], scope=options["scope"]))
        elif verb == "list":
            for token in Token.objects.all():
                state = "revoked" if token.revoked_at else "active"
                self.stdout.write(f"{token.name}\t{token.scope}\t{state}")
        elif Token.objects.filter(name=options["name"]).revoke():
            self.say(f"Revoked {options['name']}.")
        else:
            raise CommandError(f"No active token is named {options['name']}.")

    def _create(self, token: Token) -> None:
        try:
            token.full_clean(validate_constraints=False)
        except ValidationError as error:
            raise CommandError(f"Choose another name. {' '.join(error.messages)}") from None
        self.stdout.write(token.issue("command line"))
        self.say("Keep this token now: it cannot be shown again.")
