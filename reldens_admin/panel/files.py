"""Serving the game's maps, images and sounds to people who are logged in."""

from pathlib import PurePosixPath

from django.http import FileResponse, Http404, HttpRequest
from django.urls import reverse
from django.views.decorators.cache import cache_control

from reldens_admin.engine.files import File
from reldens_admin.panel.pages import game_for, page
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.models.files import blob_path

CONTENT_TYPES = {
    "json": "application/json",
    "tsj": "application/json",
    "tsx": "text/plain",
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "gif": "image/gif",
    "webp": "image/webp",
    "mp3": "audio/mpeg",
    "ogg": "audio/ogg",
    "opus": "audio/ogg",
    "wav": "audio/wav",
    "m4a": "audio/mp4",
    "aac": "audio/aac",
    "flac": "audio/flac",
    "webm": "audio/webm",
}


def file_url(file: File | GameFile) -> str:
    """The address holds the content's hash, so a browser may keep the file for good."""
    suffix = PurePosixPath(file.path).suffix.lstrip(".").lower()
    return reverse("panel:file", args=[file.digest, suffix])


def url_of_path(request: HttpRequest, path: str) -> str:
    """Empty if the game has no such file, or if this person may not see files."""
    file = game_for(request).files.by_path.get(path)
    return file_url(file) if file and request.user.has_perm("workspace.view_gamefile") else ""


@page("workspace.view_gamefile", cacheable=True)
@cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)
def serve(request: HttpRequest, digest: str, suffix: str) -> FileResponse:
    if suffix not in CONTENT_TYPES or not blob_path(digest).is_file():
        raise Http404
    return FileResponse(blob_path(digest).open("rb"), content_type=CONTENT_TYPES[suffix])
