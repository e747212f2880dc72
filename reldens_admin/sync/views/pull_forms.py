"""The ways to name a game on the pull page."""

from typing import Any, BinaryIO, cast

from django import forms

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.sources import GameCopy, Progress, Source, assets, read_sql
from reldens_admin.sync.sql.files import MAX_SQL_BYTES, MAX_SQL_FILES, SUFFIXES
from reldens_admin.workspace.errors import UserError

MAX_UPLOAD_BYTES = assets.MAX_BYTES + MAX_SQL_BYTES


def _version_field() -> forms.ChoiceField:
    choices = [("", "Work it out"), *((name, name) for name in VERSIONS)]
    return forms.ChoiceField(label="Reldens version", choices=choices, required=False)


class ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    sql = forms.Field(
        label="SQL files",
        widget=ManyFiles({"accept": ",".join(SUFFIXES)}),
        help_text="A dump (.sql, or packed as .zip, .gz, .bz2 or .xz), or several files, which are "
        "read in order of name. They are read, never run.",
        error_messages={"required": "Choose at least one SQL file."},
    )
    zip = forms.FileField(
        label="Or a zip of the assets folder",
        required=False,
        widget=forms.FileInput({"accept": ".zip"}),
    )
    #: pull.js sends a chosen folder as these two.
    bundle = forms.FileField(required=False, allow_empty_file=True)
    listing = forms.JSONField(required=False)
    version = _version_field()

    def clean_sql(self) -> Any:
        if len(self.cleaned_data["sql"]) > MAX_SQL_FILES:
            raise forms.ValidationError(f"Choose at most {MAX_SQL_FILES} SQL files.")
        return sorted(self.cleaned_data["sql"], key=lambda file: file.name)

    def clean_listing(self) -> list[tuple[str, int]]:
        try:
            return [
                (str(path), abs(int(size))) for path, size in self.cleaned_data["listing"] or ()
            ]
        except (TypeError, ValueError, OverflowError):
            raise forms.ValidationError("The folder did not arrive whole. Try again.") from None

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("bundle") is None:
            return
        if data.get("zip"):
            raise forms.ValidationError("Choose the assets as a folder or as a zip, not both.")
        if sum(size for _, size in data.get("listing", ())) != data["bundle"].size:
            raise forms.ValidationError("The folder did not arrive whole. Try again.")

    def read(self, progress: Progress) -> tuple[GameCopy, None]:
        data = self.cleaned_data
        copy = read_sql(((file.name, cast(BinaryIO, file)) for file in data["sql"]), progress)
        if data["zip"]:
            copy.files = assets.read_zip(data["zip"].name, data["zip"], progress)
        elif data["bundle"] is not None:
            copy.files = assets.read_bundle(data["listing"], data["bundle"], progress)
        copy.version = VERSIONS.get(data["version"], copy.version)
        return copy, None


class ConnectForm(forms.Form):
    """It makes the server read its own disk and network, so it is for superusers."""

    prefix = "connect"

    place = forms.CharField(
        label="Project folder or database URL",
        widget=forms.TextInput(
            {
                "placeholder": "/srv/game or mysql://user:password@host/database",
                "autocomplete": "off",
            }
        ),
        help_text="In a project folder it finds the database, the theme's assets and the version.",
    )
    assets = forms.CharField(
        label="Assets folder", required=False, help_text="On this server. Only needed with a URL."
    )
    version = _version_field()

    @property
    def source(self) -> Source:
        data = self.cleaned_data
        return Source.parse([data["place"]]).but(
            assets=data["assets"], version_name=data["version"]
        )

    def read(self, progress: Progress) -> tuple[GameCopy, Source]:
        return self.source.read(progress), self.source


class EnvironmentForm(ConnectForm):
    field_order = ["name"]

    name = forms.CharField(max_length=40, widget=forms.TextInput({"placeholder": "prod"}))
    protected = forms.BooleanField(
        required=False, help_text="Publishing there takes its own permission, and typing its name."
    )


def refusal(form: forms.Form) -> UserError:
    """Such a form is not shown again, because a URL in it would hold a password."""
    return UserError(" ".join(str(error) for errors in form.errors.values() for error in errors))
