"""What the writer and the reader of an archive agree on."""

MANIFEST = "room.yaml"
FORMAT_1_MANIFEST = "room.json"
ASSETS = "assets/"

MAX_ZIP_BYTES = 64 * 2**20
MAX_EXPANDED_BYTES = 128 * 2**20
MAX_FILES = 1000
MAX_ROWS = 10_000
