from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from audio.forms import MusicForm
from audio.models import Sound
from reldens_admin.panel.files import file_url
from reldens_admin.panel.outcomes import announce, saving
from reldens_admin.panel.pages import page, render_page
from reldens_admin.panel.permissions import may, require_all
from rooms.models import Room


@page("rooms.view_room", "audio.view_sound", "workspace.view_gamefile")
def room_music(request: HttpRequest, room_id: int) -> HttpResponse:
    room, can_change = get_object_or_404(Room, pk=room_id), may(request, "change", Sound)
    form = MusicForm(room, request.POST if request.method == "POST" and can_change else None)
    if form.is_valid():
        with saving(request, form, f"Set the music of {room}") as draft:
            form.save()
            require_all(request, draft.changes)
    if form.is_valid():
        announce(request, draft, "Saved." if draft.action else "Nothing had changed.")
        return redirect("audio:room_music", room.pk)
    return render_page(
        request,
        "audio/room_music.html",
        f"Music of {room}",
        room=room,
        form=form,
        can_change=can_change,
        urls={name: file_url(file) for name, file in form.game_files.items()},
        others=[sound for sound in room.sounds.all() if sound != form.sound],
    )
