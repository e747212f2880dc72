import os
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from reldens_admin import environment, home

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package.
RESOURCES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# As an installed app, django-ninja would add a tenth of a second to every command.
NINJA = Path(str(find_spec("ninja").origin)).parent  # type: ignore[union-attr]
HOME = home.prepare()
ROUTE_PATH = environment.route_path()
PUBLIC_URL = environment.public_origin(ROUTE_PATH)
SCENE_DATA_PROCESSOR = os.environ.get("RELDENS_ADMIN_SCENE_PROCESSOR", "")
STATE_BUFFER_KB = environment.state_buffer_kb()
COURIER = "reldens_admin.live.courier.PluginCourier"

SECRET_KEY = home.secret_key(HOME)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "reldens_admin.apps.ProjectConfig",
    "reldens_admin.apps.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_jsonform",
    "reldens_admin.workspace",
    "reldens_admin.panel",
    "rooms",
    "config",
    "skills",
    "items",
    "objects",
    "audio",
    "features",
    "players",
    "reldens_admin.sync",
    "reldens_admin.support",
    "reldens_admin.live",
    "reldens_admin.workbench",
    "reldens_admin.api",
    "reldens_admin.demo",
    "reldens_admin.team",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "reldens_admin.panel.middleware.LengthLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "reldens_admin.panel.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "reldens_admin.urls"
WSGI_APPLICATION = "reldens_admin.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCES / "templates", NINJA / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "reldens_admin.panel.renderer.Renderer"

STATIC_URL = f"{ROUTE_PATH}/static/"
STATICFILES_DIRS = [RESOURCES / "static", NINJA / "static"]
WHITENOISE_USE_FINDERS = True  # No collectstatic step.

DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# A whole office has one address, so the address alone must not lock.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "panel/locked_out.html"
AXES_ENABLE_ADMIN = False
AXES_CLIENT_IP_CALLABLE = "reldens_admin.team.addresses.client_address"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:", "blob:"],
        "media-src": ["'self'", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# Cookies ignore ports, and the game itself often runs on this host.
SESSION_COOKIE_NAME = "reldens_admin_session"
CSRF_COOKIE_NAME = "reldens_admin_csrf"
CSRF_FAILURE_VIEW = "reldens_admin.panel.resending.csrf_failure"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{ROUTE_PATH}/"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # A room's page has a row for every exit.

if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    ALLOWED_HOSTS.append(split_domain_port(_public.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    if _public.scheme == "https":
        SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
        SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
        SECURE_SSL_HOST = _public.netloc
        SECURE_REDIRECT_EXEMPT = [r"(^|/)health$"]
        SECURE_HSTS_SECONDS = 365 * 24 * 3600
        # Subdomains and preloading bind hosts that are not the panel's to decide for.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
