"""Maps and images to upload, and short ways to look at what came of them."""

import io
import json

from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from reldens_admin.engine.checks import check_game, check_room
from reldens_admin.workspace import loader
from reldens_admin.workspace.models import GameFile
from tests.support.games import shared
from tests.support.scenes import tiled

TILED_EXAMPLES = {
    "desert": ("desert.tmx", "desert.tsx", "tmw_desert_spacing.png"),
    "orthogonal-outside": ("orthogonal-outside.tmx", "buch-outdoor.png"),
}


def tiled_example(name):
    """The fields that upload one of Tiled's own example maps."""
    tiled_map, *others = (upload(n, shared(n, "maps").read_bytes()) for n in TILED_EXAMPLES[name])
    return {"map": tiled_map, "images": others}


def png(colour="red", size=(96, 128), mode="RGB"):
    Image.new(mode, size, colour).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def repainted(name):
    """Another image, with the size of the game's tileset of this name if there is one."""
    file = GameFile.objects.filter(path=f"maps/{name}").first()
    return png(size=(file.width, file.height)) if file else png()


def upload(name, content):
    return SimpleUploadedFile(
        name, json.dumps(content).encode() if type(content) is dict else content
    )


def held(client, name, content, kind="image"):
    """The note that a row's form holds of a file that was chosen in it."""
    url = reverse("panel:hold", args=[kind])
    answer = client.post(
        url, {"file": upload(name, content)}, headers={"Accept": "application/json"}
    )
    return answer.json().get("note") or answer.json()


def chosen(name, content):
    """A file for Playwright to choose."""
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def map_using(*images, **options):
    tilesets = [{"firstgid": 1, "name": f"set{n}", "image": i} for n, i in enumerate(images)]
    return tiled(tilesets=tilesets, **options)


def content_of(path):
    return GameFile.objects.get(path=path).blob.read_bytes()


def answer(client, response, **values):
    """Submit a page of questions again, with no files but those in `values`."""
    kept = response.context["form"]["kept"].value()
    return client.post(response.request["PATH_INFO"], {"kept": kept} | values)


def complaints(response):
    return " ".join(text for texts in response.context["form"].errors.values() for text in texts)


def said(response):
    return " ".join(map(str, get_messages(response.wsgi_request)))


def errors_of(room):
    """The rules that find an error in the room, once for each error."""
    scene = loader.load_scene(room.pk)
    problems = [*check_room(scene).problems, *check_game(loader.load_game())]
    return sorted(p.rule for p in problems if p.is_error and p.room_id == room.pk)
