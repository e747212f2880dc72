import shutil
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest

from tests.support.reldens import free_port


def set_variable(game, name, value):
    with (game.folder / ".env").open("a") as variables:
        variables.write(f'RELDENS_{name}="{value}"\n')


class Relay:
    """A way to the database that a test can cut."""

    def __init__(self, address):
        self.address, self.is_open, self.ends = address, True, []
        self.door = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self.door.accept()[0]:
                if not self.is_open:
                    near.close()
                    continue
                far = socket.create_connection(self.address)
                self.ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    @staticmethod
    def _carry(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)

    @contextmanager
    def cut(self):
        self.is_open = False
        while self.ends:
            with self.ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        yield
        self.is_open = True


@pytest.fixture
def relay(live, game_database):
    relay = Relay((game_database.login["host"], game_database.login["port"]))
    set_variable(live, "DB_HOST", "127.0.0.1")
    set_variable(live, "DB_PORT", relay.door.getsockname()[1])
    yield relay
    with relay.cut(), relay.door:
        relay.door.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def twin(channel, live, tmp_path):
    """A second process on the same database, with a folder of its own."""
    game = replace(live, folder=tmp_path / "twin", port=free_port(), windows=[])
    shutil.copytree(live.folder, game.folder, symlinks=True)
    set_variable(game, "APP_PORT", game.port)
    yield replace(channel, game=game)
    game.stop()
    shutil.rmtree(game.folder)
