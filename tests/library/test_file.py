import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from library.shelf import best, counts, document, sql, texts

from askwell import AskwellError, Block, Library
from askwell.library import records, vectors
from askwell.library.database import FORMAT_VERSION
from askwell.library.encoder import shipped_encoder

GOUT = document("gout", "Gout inflames the big toe.", "Gout")
FLU = document("flu", "Flu brings fever and aches.", "Flu")


def assert_refused_untouched(path, message):
    before = path.read_bytes()
    library = Library(path)
    for use in (
        lambda: library.add(GOUT),
        lambda: library.search("a"),
        lambda: library.remove("a"),
    ):
        with pytest.raises(AskwellError, match=message):
            use()
    assert path.read_bytes() == before


def test_reading_creates_nothing_and_says_how_to_fill_it(library):
    assert len(library) == 0
    with pytest.raises(AskwellError, match="askwell library add medlineplus"):
        library.search("gout")
    assert not library.path.parent.exists()


@pytest.mark.parametrize(
    "statement",
    ["CREATE TABLE documents (id)", "PRAGMA application_id = 7", "PRAGMA user_version = 1"],
)
def test_another_programs_database_is_left_alone(tmp_path, statement):
    sql(tmp_path / "other.db", statement)
    assert_refused_untouched(tmp_path / "other.db", "another program")


def test_a_file_that_is_no_database_is_left_alone(folder):
    assert_refused_untouched(folder / "gout.md", "not an Askwell library")


def test_a_later_format_asks_for_an_upgrade(library):
    library.add(GOUT)
    sql(library.path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    assert_refused_untouched(library.path, f"format {FORMAT_VERSION + 1}.*Upgrade")


def test_half_a_copy_is_called_damaged(library):
    library.add(GOUT)
    os.truncate(library.path, library.path.stat().st_size // 2)
    assert_refused_untouched(library.path, "damaged")


@pytest.mark.parametrize("name", [".", "gout.md/library.db", "x" * 300])
def test_a_place_that_cannot_hold_a_library_is_named(folder, name):
    with pytest.raises(AskwellError, match=r"Cannot (use|create) the library"):
        Library(folder / name).add(GOUT)


def test_any_file_name_serves_and_the_library_is_that_one_file(tmp_path):
    path = tmp_path / "new" / "我的 #1 100%?mode=ro.db"
    Library(path).add(GOUT)
    assert list(path.parent.iterdir()) == [path]
    assert best(Library(path.rename(tmp_path / "moved")), "gout") == "gout"


def test_a_library_in_a_read_only_folder_is_searched(library, monkeypatch):
    library.add(GOUT)
    access = os.access  # Permissions would not bind a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    assert best(library, "gout") == "gout"
    with pytest.raises(AskwellError, match="read-only"):
        library.add(FLU)


def test_another_models_vectors_are_never_used_and_an_add_renews_them(library, monkeypatch):
    library.add([GOUT, FLU])
    fresh = library.search("sore foot")
    sql(library.path, "UPDATE state SET encoder = 'older', revision = 'older'")
    sql(library.path, "UPDATE passages SET vector = x'00'")
    outdated = library.search("sore foot")
    assert outdated.hits == fresh.hits
    assert "askwell library add" in outdated.note

    made = iter([records.vector_of])
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(vectors, "_BATCH_PASSAGES", 1)
        patch.setattr(records, "vector_of", lambda *given: next(made)(*given))
        library.add([])
    assert sql(library.path, "SELECT count(vector) FROM passages") == [(1,)]
    assert library.search("sore foot") == outdated

    library.add([])
    assert library.search("sore foot") == fresh
    assert sql(library.path, "SELECT encoder FROM state") == [(shipped_encoder().name,)]


def test_format_1_still_opens(tmp_path):
    """Never regenerate the fixture: it stands for the files that users already have."""
    library = Library(tmp_path / "old.db")
    with closing(sqlite3.connect(library.path)) as connection:
        connection.executescript(Path(__file__).with_name("format-1.sql").read_text("utf-8"))
    assert best(library, "頭痛") == "headache"
    top = library.passages("vitamin C", top=1)[0]
    assert top.blocks == (Block("Vitamin C did not prevent colds.", "Results", 3, True),)
    assert (top.document.date, top.document.retracted) == ("2019-03", True)
    assert counts(library.add([GOUT, FLU])) == (1, 0, 1)
    assert library.remove("headache") == 1
    assert list(texts(library)) == ["gout", "trial", "flu"]
    assert library.search("gout").note is None
