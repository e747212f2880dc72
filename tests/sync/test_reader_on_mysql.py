"""The reader must find the rows that a real server holds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.reader import read, rows_in, rows_of

SCHEMA = """
CREATE TABLE config (
  id int unsigned AUTO_INCREMENT PRIMARY KEY, scope varchar(255) NOT NULL DEFAULT 'server',
  path varchar(255) NOT NULL, note blob, value text NOT NULL, type int DEFAULT -1,
  `it's` int CHECK (((`it's`) IN (1, 2))), UNIQUE KEY (scope, path)
) AUTO_INCREMENT=7;
"""
EXTRAS = r"""
SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO';
INSERT INTO config (id, path, note, value) VALUES
  (0, 'a/zero', 0xff27005c, 'quotes '' " \\ `;\r\n-- /*! 🐉 é\Z'), (NULL, 'a/empty', NULL, '');
CREATE TABLE chat (id int, message text);
INSERT INTO chat VALUES (1, 'INSERT INTO config VALUES (1);');
CREATE VIEW paths AS SELECT path FROM config;
DELIMITER //
CREATE TRIGGER tidy BEFORE INSERT ON config FOR EACH ROW BEGIN
  SET NEW.value = TRIM(NEW.value); INSERT INTO chat VALUES (2, 'it''s; new');
END//
CREATE PROCEDURE wipe() BEGIN /* all of it */ DELETE FROM config WHERE id > 0; END//
CREATE EVENT nightly ON SCHEDULE EVERY 1 DAY DISABLE DO DELETE FROM config WHERE id > 0//
"""


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--routines --events --triggers",
        "--hex-blob",
        "--complete-insert --skip-extended-insert",
        "--compact",
        "--skip-opt --skip-quote-names --skip-comments",
        "--compatible=ansi --default-character-set=utf8mb4",
        "--single-transaction --replace",
        "--insert-ignore --no-autocommit",
        "--add-drop-database --databases",
        "--no-create-info --complete-insert",
    ],
)
def test_a_dump_reads_as_the_database_that_it_came_from(empty_database, options):
    empty_database.load(SCHEMA + EXTRAS)
    if "--compact" in options:  # It drops the setting that keeps an id of 0.
        empty_database.query("DELETE FROM config WHERE id = 0")
    assert rows_of(read(empty_database.dump(*options.split()))) == rows_in(empty_database)


@pytest.mark.parametrize("options", ["", "--skip-extended-insert"])
def test_a_dump_of_the_sample_game_reads_as_its_database(game_database, options):
    assert rows_of(read(game_database.dump(*options.split()))) == rows_in(game_database)


def test_rows_without_definitions_can_follow_a_file_that_has_them(empty_database):
    empty_database.load(SCHEMA + EXTRAS)
    schema = empty_database.dump("--no-data", "--skip-triggers")
    assert rows_of(read(schema, empty_database.dump("--no-create-info"))) == rows_in(empty_database)


def quoted(quote):
    character = st.characters(codec="utf-8", exclude_characters=f"{quote}\\\0\r")
    piece = st.one_of(
        character,
        st.sampled_from([quote * 2, *"\n;,()`#", "--", "/*", "*/"]),
        st.sampled_from("bnrtZzx%_\\'\"é").map("\\{}".format),
    )
    return st.lists(piece, max_size=8).map(lambda pieces: quote + "".join(pieces) + quote)


TEXTS = st.one_of(
    quoted("'"),
    quoted('"'),
    quoted("'").map("_utf8mb4 {}".format),
    st.from_regex(r"[+-]?([0-9]{1,20}(\.[0-9]{0,4})?|\.[0-9]{1,3})", fullmatch=True),
    st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1, max_size=4).flatmap(
        lambda text: st.sampled_from([f"0x{text.encode().hex()}", f"X'{text.encode().hex()}'"])
    ),
    st.sampled_from(["TRUE", "false", "0xa", "x''"]),
)
NUMBERS = st.from_regex(r"[+-]?[0-9]{1,8}(\.0)?|'-?[0-9]{1,8}'|null|TRUE|DEFAULT", fullmatch=True)


def run_both(database, sql):
    sql = "DROP TABLE IF EXISTS config;" + SCHEMA + sql
    database.load("SET NAMES utf8mb4;" + sql)
    assert rows_of(read(sql)) == rows_in(database)


def test_literals_mean_what_they_mean_to_the_server(empty_database):
    @settings(max_examples=30)
    @given(st.lists(st.tuples(TEXTS, NUMBERS), min_size=15, max_size=15))
    def check(pairs):
        rows = (f"('a/{n}', {text}, {number})" for n, (text, number) in enumerate(pairs))
        run_both(empty_database, f"INSERT INTO config (path, value, type) VALUES {','.join(rows)};")

    check()


@pytest.mark.parametrize(
    "statements",
    [
        "REPLACE INTO config (id, path, value) VALUES (7, 'a/B ', 'takes both')",
        "INSERT IGNORE INTO config (id, path, value) VALUES (1, 'A/a', ''), (2, 'a/c', '')",
        "REPLACE config (path, value) VALUES ('a/c', '1'); "
        "INSERT config (path, value) VALUES ('a/d', '2'); "
        "REPLACE config (path, value) VALUES ('a/d', '3')",
        "DELETE FROM config; INSERT INTO config (path, value) VALUES ('a/a', '')",
        "TRUNCATE config; INSERT INTO config (id, path, value) VALUES (0, 'a/a', '')",
        "ALTER TABLE config AUTO_INCREMENT = 50; INSERT config (path, value) VALUES ('a/c', '')",
        "CREATE TABLE IF NOT EXISTS config (id int); INSERT config (path, value) VALUE ('c', '')",
    ],
)
def test_keys_ids_and_defaults_work_as_on_the_server(empty_database, statements):
    start = "INSERT INTO config (path, value) VALUES ('a/a', '1'), ('a/b', '2');"
    run_both(empty_database, f"{start}{statements};")
