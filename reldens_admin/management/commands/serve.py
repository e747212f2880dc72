import secrets
import socket
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import reverse

from reldens_admin import home
from reldens_admin.api.models import Revision
from reldens_admin.demo.install import install_demo
from reldens_admin.team.roles import update_roles
from reldens_admin.workspace import reports
from reldens_admin.workspace.commands import Command as BaseCommand
from reldens_admin.workspace.models import Workspace

THREADS = 4


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}.") from None
    # gunicorn sets this too late for the first connections, whose every answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _serve(listener: socket.socket, workers: int) -> None:
    application = get_wsgi_application()
    if sys.platform == "win32":
        import waitress

        waitress.serve(application, sockets=[listener], threads=workers * THREADS)
    else:
        from reldens_admin.management.gunicorn import Server

        connections.close_all()  # Workers must not share the parent's connection.
        Server(application, listener, workers=workers, threads=THREADS).run()


class Command(BaseCommand):
    help = "Serve the panel. An empty workspace gets the demo game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=2, help="processes (default: 2)")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        listener = listen(host, port)
        with home.setting_up(settings.HOME):
            update_roles()
            if Workspace.load().is_empty:
                install_demo()
            Revision.objects.record()
            if not User.objects.exists():
                password = secrets.token_urlsafe(12)
                User.objects.create_superuser("admin", password=password)
                self.stdout.write(f"Log in as admin with the password {password}")
        # The rules or the settings may have changed since the last start.
        reports.forget_all()
        reports.refresh_all()

        name = f"[{host}]" if ":" in host else host
        if not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS.append("*" if host in ("0.0.0.0", "::") else name)
        origin = settings.PUBLIC_URL or f"http://{name}:{listener.getsockname()[1]}"
        self.stdout.write(f"Reldens Admin is at {origin}{reverse('admin:index')}")
        self.stdout.flush()
        _serve(listener, workers)
