"""Reading a game from wherever it is kept."""

from reldens_admin.sync.sources.assets import read_assets
from reldens_admin.sync.sources.copy import GameCopy, Progress
from reldens_admin.sync.sources.source import Source
from reldens_admin.sync.sources.sql_files import open_all, read_sql

__all__ = ["GameCopy", "Progress", "Source", "open_all", "read_assets", "read_sql"]
