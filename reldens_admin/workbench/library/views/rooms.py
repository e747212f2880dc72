"""Making rooms from maps, from other rooms and from archives."""

from contextlib import nullcontext

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header

from reldens_admin.panel.outcomes import announce, saving
from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.panel.permissions import WRITE
from reldens_admin.workbench.library import copies
from reldens_admin.workbench.library.archives.adding import add_room
from reldens_admin.workbench.library.archives.layout import MAX_ZIP_BYTES
from reldens_admin.workbench.library.archives.reading import Archive
from reldens_admin.workbench.library.archives.writing import write_archive
from reldens_admin.workbench.library.forms.maps import NewRoomForm
from reldens_admin.workbench.library.forms.replacing import ReplaceMapForm
from reldens_admin.workbench.library.forms.rooms import ArchiveForm, RoomCopyForm
from reldens_admin.workbench.library.forms.uploads import MAX_UPLOAD_BYTES
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.names import safe_stem
from rooms.models import Room


@page(WRITE, upload_bytes=MAX_UPLOAD_BYTES)
def new_room(request: HttpRequest) -> HttpResponse:
    form = NewRoomForm(request.POST or None, request.FILES or None, game=game_for(request))
    if form.is_valid():
        with saving(request, form, f"Add room {form.room_name}") as draft:
            room = form.save()
    if form.is_valid():
        announce(request, draft, " ".join([f"Added {room}.", *form.uploaded.notes]))
        return redirect("editor:room", room.pk)
    return render_page(request, "library/new_room.html", "New room from a map", form=form)


@page(WRITE, upload_bytes=MAX_UPLOAD_BYTES)
def replace_map(request: HttpRequest, room_id: int) -> HttpResponse:
    # The form works out from the old map where objects go, so that map must not change meanwhile.
    with Workspace.locked() if request.method == "POST" else nullcontext():
        return _replace_map(request, room_id)


def _replace_map(request: HttpRequest, room_id: int) -> HttpResponse:
    room = get_object_or_404(Room, pk=room_id)
    game = game_for(request)
    form = ReplaceMapForm(request.POST or None, request.FILES or None, game=game, room=room)
    if form.is_valid():
        with saving(request, form, f"Replace the map of {room}") as draft:
            form.save()
    if form.is_valid():
        done = " ".join([f"Replaced the map of {room}.", *form.uploaded.notes])
        announce(request, draft, done if draft.action else f"{room} already has this map.")
        return redirect("editor:room", room.pk)
    return render_page(request, "library/replace_map.html", "Replace the map", form=form, room=room)


@page(WRITE)
def duplicate(request: HttpRequest, room_id: int) -> HttpResponse:
    room = get_object_or_404(Room, pk=room_id)
    initial = {"name": copies.free_room_name(room.name), "title": room.title}
    form = RoomCopyForm(request.POST or None, initial=initial)
    if form.is_valid():
        with saving(request, form, f"Duplicate room {room}") as draft:
            [copy] = copies.duplicate_rooms({room: form.cleaned_data})
    if form.is_valid():
        announce(request, draft, f"This is {copy}, a copy of {room}.")
        return redirect("editor:room", copy.pk)
    title = "Duplicate the room"
    return render_page(request, "library/duplicate_room.html", title, form=form, room=room)


@page("workspace.view_workspace", "workspace.view_gamefile")
def download(request: HttpRequest, room_id: int) -> HttpResponse:
    room = get_object_or_404(Room, pk=room_id)
    disposition = content_disposition_header(True, f"{safe_stem(room.name)}.zip")
    return HttpResponse(
        write_archive(room, game_for(request)),
        content_type="application/zip",
        headers={"Content-Disposition": disposition},
    )


@page(WRITE, upload_bytes=MAX_ZIP_BYTES)
def add_archive(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        # Like a pull, it takes the room as it is, and then reports its problems.
        with saving(request, form, "Add a room", guarded=False) as draft:
            archive = Archive(form.cleaned_data["archive"])
            room, notes = add_room(archive, form.cleaned_data["name"])
            draft.label = f"Add room {room} from an archive"
    if form.is_valid():
        announce(request, draft, f"Added {room}, which was made for Reldens {archive.version}.")
        for note in notes:
            messages.warning(request, note)
        return redirect("editor:room", room.pk)
    return render_page(request, "library/add_archive.html", "Add a room from a zip", form=form)
