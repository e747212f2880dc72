"""A game's project folder: the one with `.env`, `theme` and `dist`."""

import io
import re
from dataclasses import dataclass
from pathlib import Path

from dotenv import dotenv_values

from reldens_admin.engine.versions import V39_8, V39_9, V39_9_EARLY, Version
from reldens_admin.sync.sources.database import Address
from reldens_admin.workspace.errors import UserError

_PREFIX = "RELDENS_DB_"
_THEME = re.compile(r"""^(?:(?!//).)*\bprojectThemeName['"]?\s*:\s*['"`]([^'"`]+)""", re.MULTILINE)
_BETA = re.compile(r'"version"\s*:\s*"4\.0\.0-beta\.([0-9]+)(?:\.([0-9]+))?')


@dataclass(frozen=True)
class Project:
    folder: Path

    def _text(self, name: str) -> str:
        try:
            return (self.folder / name).read_text("utf-8-sig", errors="replace")
        except FileNotFoundError:
            return ""
        except OSError as error:
            raise UserError(f"Cannot read {self.folder / name}: {error.strerror}.") from None

    @property
    def address(self) -> Address:
        # Node does not expand ${...} in a .env, so a password may hold it.
        env = dotenv_values(stream=io.StringIO(self._text(".env")), interpolate=False)
        values = {
            key.removeprefix(_PREFIX): v for key, v in env.items() if key.startswith(_PREFIX) and v
        }
        if "NAME" not in values and "URL" in values:
            return Address.parse(values["URL"])
        if "NAME" not in values:
            raise UserError(
                f"{self.folder} has no .env file with RELDENS_DB_NAME or RELDENS_DB_URL. "
                "Name a game's project folder, .sql files or a mysql:// URL."
            )
        port = values.get("PORT", "3306")
        if not (port.isdecimal() and int(port) < 65536):
            raise UserError(f"RELDENS_DB_PORT in {self.folder / '.env'} is not a port number.")
        return Address(
            host=values.get("HOST", "localhost"),
            port=int(port),
            name=values["NAME"],
            user=values.get("USER", ""),
            password=values.get("PASSWORD", ""),
        )

    @property
    def theme_assets(self) -> Path:
        """Where the server reads its maps."""
        theme = _THEME.search(self._text("index.js"))
        return self.folder / "theme" / (theme[1] if theme else "default") / "assets"

    @property
    def dist_assets(self) -> Path:
        """Where browsers read maps and sprites."""
        return self.folder / "dist" / "assets"

    @property
    def version(self) -> Version | None:
        package = self._text("node_modules/reldens/package.json")
        if beta := _BETA.search(package):
            return V39_9 if (int(beta[1]), int(beta[2] or 0)) >= V39_9_EARLY.number else V39_8
        return V39_9 if package else None
