import atexit
import os
import shutil
import tempfile

# A home of its own, so that no test can touch a real workspace.
os.environ["RELDENS_ADMIN_HOME"] = _home = tempfile.mkdtemp(prefix="reldens-admin-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in [n for n in os.environ if n.startswith("RELDENS_") and n != "RELDENS_ADMIN_HOME"]:
    del os.environ[_name]
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from reldens_admin.settings import *  # noqa: E402, F403
from reldens_admin.settings import DATABASES, MIDDLEWARE  # noqa: E402

_on_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"] |= {
    "CONN_MAX_AGE": 0,
    # A file, because the live server's threads need connections of their own.
    "TEST": {"NAME": f"{_home}/test.sqlite3" if _on_sqlite else f"test_reldens_{os.getpid()}"},
}
if _on_sqlite:
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
# Each test client would scan the static files again; the live server has its own handler.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.startswith("whitenoise")]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
