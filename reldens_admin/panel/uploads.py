"""Files in a row's form.

A file is sent as soon as it is chosen, and the form holds only a signed note of it. So the verdict
sees the file, and a form that is refused keeps it.
"""

from typing import Any, NamedTuple

from django import forms
from django.core import signing
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_POST

from reldens_admin.engine import js
from reldens_admin.engine.files import File
from reldens_admin.panel.files import file_url
from reldens_admin.panel.forms import RowForm
from reldens_admin.panel.pages import page
from reldens_admin.panel.permissions import WRITE
from reldens_admin.workspace import media, storage
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.filing import add_file
from reldens_admin.workspace.graph import uses_of
from reldens_admin.workspace.links import ImpliesFile, NamesFile, fits_file_name
from reldens_admin.workspace.models import Content, GameFile, Table
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.names import base_name
from reldens_admin.workspace.ownership import family

_KINDS = {
    "image": (media.IMAGE_SUFFIXES, media.check_image),
    "sound": (media.SOUND_SUFFIXES, media.check_sound),
}


class Upload(NamedTuple):
    """A checked file that is stored, but is not yet one of the game's."""

    name: str
    digest: str

    @classmethod
    def from_note(cls, note: str, kind: str) -> "Upload | None":
        try:
            upload = cls(*signing.loads(note, salt=f"{__name__}.{kind}"))
        except signing.BadSignature:
            return None
        return upload if blob_path(upload.digest).is_file() else None

    @property
    def url(self) -> str:
        return file_url(File(self.name, self.digest))

    def read(self) -> bytes:
        return blob_path(self.digest).read_bytes()


@page(WRITE, upload_bytes=storage.MAX_FILE_BYTES)
@require_POST
def hold(request: HttpRequest, kind: str) -> JsonResponse:
    if kind not in _KINDS:
        raise Http404
    if (file := request.FILES.get("file")) is None:
        raise UserError("Choose a file.")
    name, content = js.printable(base_name(file.name or "")), file.read()
    _KINDS[kind][1](name, content)
    upload = Upload(name, storage.store(name, content)["digest"])
    note = signing.dumps(upload, salt=f"{__name__}.{kind}")
    return JsonResponse({"note": note, "name": name, "url": upload.url})


class UploadInput(forms.Widget):
    template_name = "panel/upload.html"

    class Media:
        js = [forms.Script("panel/upload.js", type="module")]

    def __init__(self, kind: str) -> None:
        super().__init__()
        self.kind = kind

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {
            "kind": self.kind,
            "accept": ",".join(_KINDS[self.kind][0]),
            "max_bytes": storage.MAX_FILE_BYTES,
            "upload": Upload.from_note(value or "", self.kind),
        }


class UploadField(forms.Field):
    """Its value is an `Upload`, or None. The kind is "image" or "sound"."""

    def __init__(self, kind: str, **options: Any) -> None:
        self.kind = kind
        super().__init__(widget=UploadInput(kind), required=False, **options)

    def to_python(self, value: Any) -> Upload | None:
        upload = Upload.from_note(value or "", self.kind)
        if value and upload is None:
            raise forms.ValidationError("The file was lost. Choose it again.")
        return upload


def _other_user(path: str, row: Content) -> Table | None:
    """Something that uses the file, besides this row and its parts."""
    file = GameFile.objects.filter(path=path).first()
    lookups: dict[Any, str] = family(type(row)) if row.pk else {}
    for use in uses_of(file) if file else ():
        users = use.link.source._base_manager.filter(pk__in=use.ids)
        if lookup := lookups.get(use.link.source):
            users = users.exclude(**{lookup: row.pk})
        if user := users.first():
            return user
    return None


def check_free(path: str, row: Content) -> None:
    """Refuse to write over a file that something else uses."""
    if user := _other_user(path, row):
        raise forms.ValidationError(
            f"The game looks for this at assets/{path}, which the {user._meta.verbose_name} "
            f"{user} already uses. Choose another key, or leave the image out."
        )


def check_place(form: RowForm, field: str, link: ImpliesFile) -> None:
    """While cleaning: an upload that is named after a column needs a name that is safe and free."""
    if form.cleaned_data.get(field) and (name := form.value_of(link.column)):
        try:
            fits_file_name(name)
            check_free(link.path_of(name), form.instance)
        except forms.ValidationError as error:
            form.add_error(field, error)


def save_image(path: str, upload: Upload) -> GameFile:
    """Store it where the game looks for a PNG. Needs an open action."""
    return storage.save_file(path, media.as_png(upload.read()))


def add_own_file(row: Content, folder: str, name: str, content: bytes) -> GameFile:
    """Store a file for a column to name. It replaces one that only this row uses, and no other."""
    links = (link for link in row.mentions if isinstance(link, NamesFile))
    named = (path for link in links for path in link.values(row.to_row())) if row.pk else ()
    return add_file(folder, name, content, [path for path in named if not _other_user(path, row)])
