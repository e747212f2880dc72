"""Naming the copies of the game, such as dev and production."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils import timezone

from reldens_admin.sync.models import Environment
from reldens_admin.sync.records import Record
from reldens_admin.sync.sources import GameCopy, Source, connection
from reldens_admin.sync.turns import moving_baseline
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.workspace import new_stamp


class NotConnected(UserError):
    pass


def pulled() -> Environment | None:
    return Environment.objects.filter(is_pulled=True).first()


def pulled_source() -> Source | None:
    return connection.source_of(environment) if (environment := pulled()) else None


def named(name: str | None) -> Environment:
    """With no name, the pulled one."""
    found = Environment.objects.filter(name__iexact=name).first() if name else pulled()
    if found:
        return found
    names = ", ".join(Environment.objects.exclude(name="").values_list("name", flat=True))
    if name:
        _check_name(name)  # Anything else may be a URL, which an error must not show.
        advice = f"These are: {names}." if names else "Name one with `connect`."
        raise UserError(f"No environment is named {name}. {advice}")
    raise NotConnected(
        "No game is connected. Pull from a mysql:// URL or a project folder, "
        + (f"choose one of {names}, " if names else "")
        + "or export the SQL and apply it yourself."
    )


def source_of(environment: Environment) -> Source:
    if source := connection.source_of(environment):
        return source
    raise NotConnected(
        f"No game is connected as {environment}: a backup holds no passwords. Connect it again."
    )


def _at(source: Source) -> Environment | None:
    place = source.place
    found = ((each, connection.source_of(each)) for each in Environment.objects.all())
    return next((each for each, known in found if known and known.place == place), None)


def _check_name(name: str) -> None:
    try:
        Environment._meta.get_field("name").run_validators(name or " ")
    except ValidationError:
        raise UserError("Name it with up to 40 letters, digits, _ and -, such as prod.") from None


def connect(name: str, source: Source, *, protected: bool | None = None) -> Environment:
    """Give a source this name, once it can be read. It takes the name from any other."""
    _check_name(name)
    copy = source.read(lambda note: None, with_mirrors=False)
    with moving_baseline():
        with Workspace.locked():
            namesake, environment = (
                Environment.objects.filter(name__iexact=name).first(),
                _at(source),
            )
            if environment and environment.name and environment != namesake:
                raise UserError(f"That database is connected already, as {environment}.")
            if namesake and not environment and namesake.identity == copy.identity != "":
                environment = namesake  # As after a restore, or by another address.
            environment = environment or Environment(source_id=new_stamp())
            if namesake and namesake != environment:
                environment.is_protected = namesake.is_protected
                namesake.delete()
            environment.name = name
            environment.is_protected = environment.is_protected if protected is None else protected
            environment.save()
            note_read(environment, copy)
            connection.keep(environment, source)
        connection.forget_unused()
    return environment


def disconnect(environment: Environment) -> None:
    with moving_baseline():
        environment.delete()
        connection.forget_unused()


def make_pulled(source: Source | None) -> Environment | None:
    """The caller keeps the source. An unnamed environment lasts only while it is pulled."""
    environment = (_at(source) or Environment(source_id=new_stamp())) if source else None
    others = Environment.objects.exclude(source_id=environment.source_id if environment else "")
    others.filter(name="").delete()
    others.update(is_pulled=False)
    if environment:
        environment.is_pulled = True
        environment.save()
    return environment


def note_records(environment: Environment, records: Mapping[str, Record]) -> None:
    titles = {uid: record.title for uid, record in records.items()}
    # Pairs, since PostgreSQL does not keep the order of an object's keys.
    environment.update(seen_at=timezone.now(), releases=list(titles.items()))


def note_read(environment: Environment, copy: GameCopy) -> None:
    environment.update(identity=copy.identity)
    note_records(environment, copy.records or {})
