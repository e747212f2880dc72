import socket

from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication


class Server(BaseApplication):  # type: ignore[misc]
    """gunicorn on a socket that is already listening."""

    def __init__(
        self, application: WSGIHandler, listener: socket.socket, *, workers: int, threads: int
    ) -> None:
        self.application = application
        self.options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "threads": threads,
            "loglevel": "warning",
            "limit_request_line": 8190,  # Its most. An address carries what is ticked on Changes.
            "graceful_timeout": 5,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)
        if "control_socket_disable" in self.cfg.settings:
            self.cfg.set("control_socket_disable", True)

    def load(self) -> WSGIHandler:
        return self.application
