"""The game's maps, tilesets, images and sounds."""

from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from objects.sprites import game_sheets
from reldens_admin.engine.action_sprites import ACTION_SPRITES
from reldens_admin.engine.files import AUDIO, MAPS, SPRITES
from reldens_admin.engine.frames import whole
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import MapError
from reldens_admin.engine.vocabulary import SCENE_COLUMNS
from reldens_admin.panel.deleting import deleting
from reldens_admin.panel.files import file_url
from reldens_admin.panel.links import row_url
from reldens_admin.panel.outcomes import announce, saving
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.panel.permissions import WRITE
from reldens_admin.panel.used_by import implied_files, used_by
from reldens_admin.panel.wording import counted
from reldens_admin.workbench.library import intake
from reldens_admin.workbench.library.forms.uploads import MAX_UPLOAD_BYTES, SpritesForm
from reldens_admin.workspace import loader
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import ChangedSince, UserError
from reldens_admin.workspace.graph import uses_of
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.storage import MAX_FILE_BYTES, save_file
from reldens_admin.workspace.tables import content_tables
from reldens_admin.workspace.usage import rooms_by_file, rooms_using, unused

READ = "workspace.view_gamefile"
KINDS = ("sprites", "maps", "tilesets", "icons", "audio")
PER_PAGE = 48
_MAYBE_USED = "The engine loads it by itself, or a table that has not been pulled yet may use it."


def _describe(file: Any) -> Any:
    """Adds what the templates show of a file."""
    file.name = file.path.removeprefix(SPRITES).removeprefix(MAPS).removeprefix(AUDIO)
    file.url = file_url(file)
    return file


def _kind(path: str) -> str:
    if path.startswith((SPRITES, ACTION_SPRITES)):
        return "sprites"
    if path.startswith(AUDIO):
        return "audio"
    if not path.startswith(MAPS):
        return "icons"
    return "maps" if PurePosixPath(path).suffix.lower() == ".json" else "tilesets"


@page(READ)
def index(request: HttpRequest) -> HttpResponse:
    game, query = game_for(request), request.GET.get("q", "").strip().lower()
    rooms, unused_only = rooms_by_file(game), "unused" in request.GET

    def unused_among(files: Iterable[GameFile]) -> set[str]:
        return unused((file.path for file in files if file.path.lower() not in rooms), game)

    matches = [
        file
        for file in GameFile.objects.order_by("path")
        if query in file.path.rpartition("/")[2].lower()
    ]
    spare = unused_among(matches) if unused_only else set()
    found: dict[str, list[GameFile]] = {kind: [] for kind in KINDS}
    for file in matches:
        if file.path in spare or not unused_only:
            found[_kind(file.path)].append(file)
    kind = request.GET.get("kind", "")
    kind = kind if kind in found else next(filter(found.get, KINDS), KINDS[0])
    shown = Paginator(found[kind], PER_PAGE).get_page(request.GET.get("page"))
    spare = spare or unused_among(shown)
    return render_page(
        request,
        "library/files.html",
        "Files",
        kind=kind,
        counts={kind: len(files) for kind, files in found.items()},
        page=shown,
        files=[
            (_describe(file), len(rooms.get(file.path.lower(), ())), file.path not in spare)
            for file in shown
        ],
        is_filtered=query or unused_only,
    )


@page(READ)
def detail(request: HttpRequest, file_id: int) -> HttpResponse:
    file, game = _describe(get_object_or_404(GameFile, pk=file_id)), game_for(request)
    kind = _kind(file.path)
    context: dict[str, Any] = {"file": file, "kind": kind, "rooms": rooms_using([file.path], game)}
    context["used_by"] = used_by(request, file)
    context["is_unused"] = not (context["rooms"] or context["used_by"]) and unused(
        [file.path], game
    )
    context["maybe_used"] = _MAYBE_USED
    if kind == "sprites":
        context |= _sprite(file, game)
    elif kind == "maps":
        try:
            context["map"] = game.files.load_map(file.digest)
        except MapError as error:
            context["map_error"] = error
    return render_page(request, "library/file.html", file.name, **context)


def _sprite(file: Any, game: Game) -> dict[str, Any]:
    sheet = game_sheets(game.files).get(file.name)
    keys = ("frameWidth", "frameHeight", "margin", "spacing")
    grid = sheet and [(SCENE_COLUMNS["extra_params"][k], whole(sheet.params.get(k))) for k in keys]
    return {"grid": grid}


@page(READ)
def sprites(request: HttpRequest, folder: str = SPRITES) -> HttpResponse:
    """The address of each sprite by its name in the folder, for the previews on forms."""
    files = GameFile.objects.filter(path__startswith=folder).exclude(width=None).order_by("path")
    return JsonResponse({"sprites": [(f.path.removeprefix(folder), file_url(f)) for f in files]})


@page(WRITE, upload_bytes=MAX_UPLOAD_BYTES)
def upload_sprites(request: HttpRequest) -> HttpResponse:
    form = SpritesForm(request.POST or None, request.FILES or None, game=game_for(request))
    if form.is_valid():
        with saving(request, form, "Upload") as draft:
            files = form.save()
            what = _describe(files[0]).name if len(files) == 1 else counted(len(files), "sprite")
            draft.label = f"Upload {what}"
    if form.is_valid():
        announce(
            request, draft, f"Uploaded {what}." if draft.action else f"The game already has {what}."
        )
        if len(files) == 1:
            return redirect("library:file", files[0].pk)
        return redirect("library:files")
    return render_page(request, "library/upload_sprites.html", "Upload sprites", form=form)


def _refuse_if_used(file: GameFile) -> None:
    game = loader.load_game()
    users: list[object] = [*rooms_using([file.path], game)]
    users += (use.link.source._base_manager.get(pk=use.ids[0]) for use in uses_of(file))
    if users:
        raise UserError(f"{file} cannot be deleted, because {users[0]} uses it.")
    if not unused([file.path], game):
        raise UserError(f"{file} cannot be deleted. {_MAYBE_USED}")


@page(WRITE)
def delete(request: HttpRequest, file_id: int) -> HttpResponse:
    file = _describe(get_object_or_404(GameFile, pk=file_id))
    if request.method != "POST":
        _refuse_if_used(file)
        return render_page(request, "library/delete_file.html", f"Delete {file.name}?", file=file)
    with deleting(request, f"Delete file {file}"):
        _refuse_if_used(file)
        file.delete()
    messages.success(request, f"Deleted {file}. You can undo that in History.")
    return redirect("library:files")


@page(WRITE, upload_bytes=MAX_FILE_BYTES)
@require_POST
def upload_implied(request: HttpRequest, table: str, row_id: int) -> HttpResponse:
    """Store an image under the name by which the game looks for it, such as an item's icon."""
    if table not in content_tables():
        raise Http404
    if (upload := request.FILES.get("image")) is None:
        raise UserError("Choose an image.")
    with action("Upload", author=request.user) as draft:
        row = get_object_or_404(content_tables()[table], pk=row_id)
        if (path := request.POST.get("path", "")) not in implied_files(row):
            raise ChangedSince
        intake.check_image(upload.name or "", content := upload.read())
        save_file(path, content)
        draft.label = f"Upload {path}"
    announce(request, draft, f"Uploaded {path}.")
    return redirect(row_url(table, row_id))
