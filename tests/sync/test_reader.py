import bz2
import gzip
import io
import lzma
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from reldens_admin.engine.versions import V39_8, V39_9
from reldens_admin.sync.sources import read_sql
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from tests.support.games import EDGE, quiet, shared
from tests.support.history import everything
from tests.support.reader import read, rows_of

TYPES = "INSERT INTO config_types (id, label) VALUES "
ONE = TYPES + "(1, 'string');\n"
TWO = {"config_types": [(1, "string"), (2, "it's; -- a /* float */")]}

HEIDI = """\
-- --------------------------------------------------------
-- Host:                         127.0.0.1
-- HeidiSQL Version:             12.8.0.6908
-- --------------------------------------------------------

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!50503 SET NAMES utf8mb4 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;

CREATE DATABASE IF NOT EXISTS `game` /*!40100 DEFAULT CHARACTER SET utf8mb4 */;
USE `game`;

-- Dumping structure for table game.config_types
CREATE TABLE IF NOT EXISTS `config_types` (
  `id` int unsigned NOT NULL AUTO_INCREMENT,
  `label` varchar(50) NOT NULL DEFAULT '0' COMMENT 'one, (or two',
  PRIMARY KEY (`id`) USING BTREE
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4;

DELETE FROM `config_types`;
/*!40000 ALTER TABLE `config_types` DISABLE KEYS */;
INSERT INTO `config_types` (`id`, `label`) VALUES
\t(1, 'string'),
\t(2, 'it\\'s; -- a /* float */');
/*!40000 ALTER TABLE `config_types` ENABLE KEYS */;

/*!40101 SET SQL_MODE=IFNULL(@OLD_SQL_MODE, '') */;
"""
PHPMYADMIN = """\
-- phpMyAdmin SQL Dump
SET SQL_MODE = "NO_AUTO_VALUE_ON_ZERO";
START TRANSACTION;
SET time_zone = "+00:00";

DELIMITER $$
--
-- Procedures
--
CREATE DEFINER=`root`@`localhost` PROCEDURE `wipe` ()   BEGIN
  DELETE FROM config_types; INSERT INTO config_types VALUES (9, '$$');
END$$

DELIMITER ;

CREATE TABLE `config_types` (
  `id` int(10) UNSIGNED NOT NULL,
  `label` varchar(50) NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;

INSERT INTO `config_types` (`id`, `label`) VALUES
(1, 'string'),
(2, 'it''s; -- a /* float */');

ALTER TABLE `config_types`
  ADD PRIMARY KEY (`id`),
  ADD KEY `label` (`label`,`id`);
ALTER TABLE `config_types`
  MODIFY `id` int(10) UNSIGNED NOT NULL AUTO_INCREMENT, AUTO_INCREMENT=3;
ALTER TABLE `chat`
  ADD CONSTRAINT `FK_chat` FOREIGN KEY (`room_id`) REFERENCES `rooms` (`id`) ON DELETE SET NULL;
COMMIT;
"""
BY_HAND = """\
# Don't mind the quotes in comments.
--nor the missing space
insert game.CONFIG_TYPES(Label,ID)value('string' , /* the first */ '1');;
/*!50000 replace into config_types (label) values ("it's; -- a /* float */") */;
update chat set message = (select name from rooms limit 1);
insert into chat (message) values ('INSERT INTO rooms VALUES (1)')
"""


def refusal(*files, **options):
    with pytest.raises(UserError) as caught:
        read(*files, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
    ],
    ids=["unix", "windows", "cr"],
)
@pytest.mark.parametrize(
    "text", [HEIDI, PHPMYADMIN, BY_HAND.rstrip() + ";"], ids=["heidi", "phpmyadmin", "hand"]
)
def test_each_tools_style_gives_the_same_rows(text, save):
    assert rows_of(read(save(text))) == TWO


def test_a_file_written_by_hand_needs_no_last_semicolon():
    assert rows_of(read(ONE.rstrip(";\n"))) == {"config_types": [(1, "string")]}


def test_the_seed_files_hold_the_same_game_as_the_dump():
    seed = (
        shared(f"sample/seed/{name}.sql").read_bytes() for name in ("basic-config", "sample-data")
    )
    from_seed, from_dump = read(*seed), read(shared("sample/dump.sql").read_bytes())
    assert (from_seed.version, from_dump.version) == (None, V39_8)
    assert rows_of(from_seed) == rows_of(from_dump)


def test_the_definitions_show_the_version():
    assert read("CREATE TABLE ip_lists (id int);").version == V39_9


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE rooms SET title = 'x'",
        "UPDATE chat JOIN `rooms` ON 1 SET title = 'x'",
        "UPDATE (SELECT 1 FROM chat WHERE id) c, rooms SET title = 'x'",
        "WITH c AS (SELECT 1 FROM chat WHERE id) UPDATE c, rooms SET title = 'x'",
        "DELETE FROM rooms WHERE id = 1",
        "/*!40000 DELETE FROM rooms WHERE id = 1 */",
        "/*M!100100 UPDATE rooms SET title = 'x' */",
        "INSERT INTO rooms SELECT * FROM old_rooms",
        "INSERT INTO rooms SET name = 'x'",
        "INSERT INTO 'rooms' (name) VALUES ('x')",
        "INSERT INTO [rooms] (name) VALUES ('x')",
        TYPES + "(2, 'x') ON DUPLICATE KEY UPDATE label = 'y'",
        "ALTER TABLE rooms DROP COLUMN title",
        "ALTER TABLE IF EXISTS rooms MODIFY title text FIRST",
        "ALTER IGNORE TABLE rooms ADD UNIQUE (title)",
        "ALTER TABLE old_rooms RENAME TO rooms",
        "RENAME TABLE old_rooms TO rooms",
        "CREATE TABLE rooms LIKE old_rooms",
        "CREATE TABLE objects_types (id int, `key` text) SELECT * FROM old_types",
        "LOAD DATA INFILE 'rooms.csv' INTO TABLE rooms",
        "SET STATEMENT max_statement_time = 1 FOR UPDATE IGNORE rooms SET title = 'x'",
        "SET sql_mode = 'NO_BACKSLASH_ESCAPES'",
        "SOURCE more.sql",
        "\\. more.sql",
        "CALL fill()",
        "EXECUTE prepared",
        "ROLLBACK",
        "CREATE PROCEDURE p() BEGIN SELECT 1; TRUNCATE config_types; END",
    ],
)
def test_a_statement_that_would_need_running_is_an_error_with_its_file_and_line(statement):
    message = refusal(f"{ONE}/* Two\nlines */\n{statement};")
    assert message.startswith("game.sql, line 4: cannot work out what")


@pytest.mark.parametrize(
    "before",
    [
        "SET NAMES utf8mb4",
        "USE game",
        "INSERT INTO chat VALUES (1)",
        "DROP TABLE chat",
        "DROP DATABASE old",
        "CREATE TABLE chat (id int)",
        "ALTER TABLE rooms DISABLE KEYS",
    ],
)
@pytest.mark.parametrize("hidden", [ONE, "UPDATE game.`config_types` SET label = '';"])
def test_a_missing_semicolon_does_not_hide_a_change(before, hidden):
    message = refusal(f"{before}\n{hidden}")
    assert "line 1: this statement runs on into a change to config_types" in message


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("(2)", "expected a row of 2 values for config_types"),
        ("(2, 'a', 'b')", "expected a row of 2 values for config_types"),
        ("(2, 'a') (3, 'b')", "expected a comma or a semicolon"),
        ("(1, 'a')", "config_types already has a row with the id 1"),
        ("(2, CONCAT('a', 'b'))", "the value for config_types.label is not a plain value"),
        ("(@next, 'a')", "the value for config_types.id is not a plain value"),
        ("(2, NULL)", "the value for config_types.label is missing"),
        ("(2, 0xff)", "the value for config_types.label is not UTF-8"),
        ("(2, 'caf\udce9')", "the value for config_types.label is not UTF-8"),
        *(
            (f"({number}, 'a')", "the value for config_types.id is not a whole number")
            for number in ("2.5", "0x32", "'1_0'", "'٢'", "9" * 5000)
        ),
        ("(2, 'a)", "a quote or a comment is never closed"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_bad_row_is_an_error_at_its_own_line(row, reason):
    text = f"{TYPES}\n(1, 'two\nlines'),\n{row};"
    assert f"game.sql, line 4: {reason}" in refusal(text.encode(errors="surrogateescape"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("INSERT INTO rooms VALUES (1);", "--complete-insert"),
        ("CREATE TABLE config_types (id int);", "config_types has no column label"),
        (HEIDI + "INSERT INTO config_types (id, lable) VALUES (3, 'a');", "no column lable"),
        ("INSERT INTO config_types (id, ID) VALUES (1, 2);", "a column twice"),
        (f"USE a; {ONE} USE b; {ONE}", "two games, in the databases a and b"),
        (ONE + PHPMYADMIN, "Give the definitions first"),
    ],
    ids=range(6),
)
def test_files_that_do_not_add_up_say_why(text, reason):
    assert reason in refusal(text)


def test_stray_bytes_do_not_reach_a_message():
    assert r"caf\udce9" in refusal(b"UPDATE rooms SET title = 'caf\xe9';")


def test_rows_that_would_fire_a_trigger_are_refused():
    trigger = "CREATE TRIGGER t AFTER INSERT ON chat FOR EACH ROW DELETE FROM config_types;\n"
    rows = "INSERT INTO chat VALUES (1);"
    assert rows_of(read(ONE + rows + trigger + "DROP TABLE chat;" + rows))
    assert "line 3: cannot work out" in refusal(ONE + trigger + rows)


def test_binary_data_in_a_table_that_is_skipped_is_harmless():
    assert rows_of(read(HEIDI.encode() + b"INSERT INTO other VALUES (_binary '\xff\\'\0');")) == TWO


def test_a_nul_is_refused_only_where_it_cannot_be_stored():
    row = "(1, 'a\\0b');"
    if connection.vendor == "postgresql":
        assert "line 1: the value for config_types.label holds a NUL" in refusal(TYPES + row)
    else:
        assert rows_of(read(TYPES + row)) == {"config_types": [(1, "a\0b")]}


def test_an_export_that_is_cut_inside_any_statement_is_refused():
    start, end = HEIDI.index("CREATE TABLE"), HEIDI.index("float */');") + len("float */');")
    for cut in range(start + 1, end):
        if not HEIDI[:cut].rstrip().endswith(";") or HEIDI[:cut].rstrip().endswith("'s;"):
            assert "cut short" in refusal(HEIDI[:cut])


def test_a_dump_that_is_cut_between_statements_is_refused():
    assert "cut short" in refusal("-- MariaDB dump 10.19\n" + ONE)


@pytest.mark.parametrize("tail", ["(1), ", "(1), (2"])
def test_a_file_written_by_hand_that_stops_among_rows_is_refused(tail):
    assert "line 2: the file is cut short" in refusal(f"{ONE}INSERT INTO chat VALUES {tail}")


def test_a_gzip_file_is_unpacked():
    assert rows_of(read(gzip.compress(HEIDI.encode()), name="GAME.SQL.GZ")) == TWO


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("game.sql.gz", gzip.compress(HEIDI.encode(), mtime=0)[:-20], "cannot be read"),
        ("game.sql.gz", HEIDI.encode(), "cannot be read: Not a gzipped file"),
        ("game.sql", gzip.compress(HEIDI.encode(), mtime=0), "Unpack it"),
        ("game.zip", HEIDI.encode(), "zip"),
        ("game.sql", b"", "game.sql is empty"),
    ],
    ids=["cut", "plain", "packed", "zip", "empty"],
)
def test_a_file_that_is_not_what_its_name_says_is_refused(name, content, reason):
    assert reason in refusal(content, name=name)


def test_a_gzip_bomb_is_unpacked_no_further_than_the_limit(monkeypatch):
    monkeypatch.setattr("reldens_admin.sync.sql.files.MAX_SQL_BYTES", 2**20)
    # Reading on would meet the damage at its end, and give another error.
    bomb = gzip.compress(b" " * 2**24) + b"damage"
    assert "holds more than 1 MB" in refusal(bomb, name="game.sql.gz")


def test_a_failed_pull_leaves_the_workspace_as_it_was(demo_game, tmp_path):
    (tmp_path / "good.sql").write_text(HEIDI)
    (tmp_path / "bad.sql").write_text("\nUPDATE rooms SET title = 'x';")
    before = everything(), list(Workspace.objects.values())
    with pytest.raises(CommandError, match=r"bad\.sql, line 2"):
        call_command("pull", tmp_path / "good.sql", tmp_path / "bad.sql")
    assert (everything(), list(Workspace.objects.values())) == before


def zipped(content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.sql", content)
        archive.writestr("__MACOSX/._game.sql", b"\0\5")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("game.sql", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
        ("game.sql.zip", zipped),
        ("game.sql.bz2", lambda text: bz2.compress(text.encode())),
        ("GAME.SQL.XZ", lambda text: lzma.compress(text.encode())),
    ],
)
def test_a_dump_reads_the_same_however_it_is_packed(name, pack):
    def tables(name, content):
        return read_sql([(name, io.BytesIO(content))], quiet).tables

    text = (EDGE / "content.sql").read_text()
    assert tables(name, pack(text)) == tables("game.sql", text.encode())
