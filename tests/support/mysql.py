"""A real MariaDB or MySQL, reached as TEST_MYSQL_URL says."""

import os
import shutil
import subprocess
import uuid
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from urllib.parse import quote, urlsplit

import pymysql
import pytest

from tests.support.games import shared

SERVER = urlsplit(os.environ.get("TEST_MYSQL_URL", "mysql://root@127.0.0.1:3306"))
LOGIN = {
    "host": SERVER.hostname,
    "port": SERVER.port or 3306,
    "user": SERVER.username,
    "password": SERVER.password or "",
}


@dataclass
class GameDatabase:
    name: str
    connection: pymysql.Connection
    login: dict = field(default_factory=LOGIN.copy)

    @property
    def url(self):
        user, password = (quote(self.login[name], safe="") for name in ("user", "password"))
        return f"mysql://{user}:{password}@{LOGIN['host']}:{LOGIN['port']}/{self.name}"

    @contextmanager
    def account(self, privileges, password="s3cr@t/p#ss"):
        """This database, as a user who has only these privileges."""
        user = (self.name, self.query("SELECT SUBSTRING_INDEX(USER(), '@', -1)")[0][0])
        self.query("CREATE USER %s@%s IDENTIFIED BY %s", *user, password)
        try:
            self.query(f"GRANT {privileges} ON {self.name}.* TO %s@%s", *user)
            yield replace(self, login=LOGIN | {"user": self.name, "password": password})
        finally:
            self.query("DROP USER %s@%s", *user)

    def query(self, sql, *params):
        with self.connection.cursor() as cursor:
            cursor.execute(sql, params or None)
            return cursor.fetchall()

    def _client(self, program, *options, sql=""):
        login = [f"--{name}={value}" for name, value in self.login.items()]
        command = [program, *login, *options, self.name]
        return subprocess.run(command, input=sql.encode(), capture_output=True, check=False)

    def run(self, sql, *options):
        """`mysql < file`. Returns the finished process."""
        return self._client("mysql", *options, sql=sql)

    def load(self, sql):
        result = self.run(sql)
        assert result.returncode == 0, result.stderr.decode()

    def dump(self, *options):
        result = self._client("mysqldump", *options)
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout


@contextmanager
def new_database():
    if not shutil.which("mysql"):
        pytest.skip("the mysql client is not on the PATH")
    try:
        connection = pymysql.connect(**LOGIN, autocommit=True, charset="utf8mb4")
    except pymysql.OperationalError as error:
        pytest.skip(f"no MariaDB or MySQL at TEST_MYSQL_URL: {error}")
    database = GameDatabase(f"test_reldens_{uuid.uuid4().hex[:12]}", connection)
    database.query(f"CREATE DATABASE {database.name} COLLATE utf8mb4_unicode_ci")
    connection.select_db(database.name)
    try:
        yield database
    finally:
        database.query(f"DROP DATABASE {database.name}")
        connection.close()


def load_sample(database):
    # The first line is a MariaDB command that MySQL's client does not know.
    database.load(shared("sample/dump.sql").read_text().partition("\n")[2])
    return database


@pytest.fixture
def empty_database():
    with new_database() as database:
        yield database


@pytest.fixture
def game_database(empty_database):
    """A database that holds the sample game."""
    return load_sample(empty_database)
