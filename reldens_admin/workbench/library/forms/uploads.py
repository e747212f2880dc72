"""Forms that take files, and may have questions about them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.core import signing
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import Truncator

from reldens_admin.engine import js
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Room
from reldens_admin.workbench.library import intake, placing
from reldens_admin.workspace import storage
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.media import IMAGE_SUFFIXES
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.models.files import blob_path
from reldens_admin.workspace.names import base_name
from reldens_admin.workspace.usage import rooms_using

MAX_UPLOAD_BYTES = 256 * 2**20
REPLACE, KEEP_BOTH = "replace", "keep-both"


class ImagesInput(forms.FileInput):
    allow_multiple_selected = True

    def __init__(self, *more_suffixes: str) -> None:
        super().__init__({"accept": ",".join([*IMAGE_SUFFIXES, *more_suffixes])})


class UploadForm(forms.Form):
    """Holds on to the files that passed their checks, so that nobody uploads one twice."""

    kept = forms.CharField(widget=forms.HiddenInput, required=False)
    check_image = staticmethod(intake.check_image)

    def __init__(self, data: Any = None, files: Any = None, *, game: Game) -> None:
        super().__init__(data and data.copy(), files)
        self.game = game
        #: The digest of each file by its name, for each of the form's file fields.
        self.held: dict[str, dict[str, str]] = {}
        #: The paths of the game's files that may be overwritten.
        self.replace: set[str] = set()
        with suppress(signing.BadSignature):
            self.held = signing.loads(self.data.get("kept", ""), salt=__name__)

    @property
    def held_names(self) -> list[str]:
        return [name for files in self.held.values() for name in files]

    def take(self, field: str, upload: UploadedFile, check: Callable[[str, bytes], object]) -> None:
        name = js.printable(base_name(upload.name or ""))
        try:
            storage.check_size(name, upload.size or 0)
            check(name, content := upload.read())
        except UserError as error:
            self.add_error(field, str(error))
        else:
            self.held.setdefault(field, {})[name] = storage.store(name, content)["digest"]

    def full_clean(self) -> None:
        super().full_clean()
        self.data["kept"] = signing.dumps(self.held, salt=__name__)  # type: ignore[index]

    def clean_images(self) -> None:
        for upload in self.cleaned_data["images"]:
            self.take("images", upload, self.check_image)

    def ask(
        self,
        name: str,
        question: str,
        choices: dict[str, str],
        widget: type[forms.Widget] = forms.RadioSelect,
    ) -> str:
        """Add a question to the form. Returns its answer, or nothing until there is one."""
        self.fields[name] = forms.ChoiceField(label=question, choices=choices, widget=widget)
        if (answer := self[name].data) and answer in choices:
            return str(answer)
        self.add_error(name, "Answer this to go on.")
        return ""

    def ask_to_replace(self, file: GameFile, users: Sequence[Room], keep_both: str = "") -> None:
        """`keep_both` words the other answer, where there is one."""
        names = Truncator(", ".join(map(str, users))).chars(200)
        question = f"There is already a different {file.path}" + (names and f", used by {names}")
        choices = {KEEP_BOTH: keep_both} if keep_both else {}
        choices[REPLACE] = "Replace it in every room that uses it" if users else "Replace it"
        if self.ask(f"conflict-{file.pk}", f"{question}.", choices) == REPLACE:
            self.replace.add(file.path)

    def settle_image(self, folder: str, name: str, digest: str, owner: int | None = None) -> None:
        """Ask before an image takes the place of another, unless only the room `owner` uses it."""
        file = placing.namesake(folder, name)
        if file is None or file.digest == digest:
            return
        users = rooms_using([file.path], self.game)
        if [room.id for room in users] == [owner]:
            self.replace.add(file.path)
        else:
            self.ask_to_replace(file, users, "Keep both, and give the new one a number")


class SpritesForm(UploadForm):
    images = forms.Field(
        label="Spritesheets",
        widget=ImagesInput,
        required=False,
        help_text="PNG, JPEG, GIF or WebP images, with their frames in a grid.",
    )

    def clean(self) -> None:
        if not self.held.get("images") and not self.errors:
            self.add_error("images", "Choose at least one image.")
        for name, digest in self.held.get("images", {}).items():
            self.settle_image(SPRITES, name, digest)

    def save(self) -> list[GameFile]:
        return [
            placing.add_file(SPRITES, name, blob_path(digest).read_bytes(), self.replace)
            for name, digest in self.held["images"].items()
        ]
