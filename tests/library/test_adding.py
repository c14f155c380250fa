import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from library.shelf import best, counts, document, ids, sql, texts, write_rows

from askwell import AskwellError, Block, Document, Library
from askwell.library import records


def test_unchanged_documents_cost_no_encoding_and_no_reload(library, folder, monkeypatch):
    seen = []
    assert counts(library.add(folder, progress=seen.append)) == (2, 0, 0)
    assert seen == [2]
    state = sql(library.path, "SELECT * FROM state")
    monkeypatch.delattr(records, "vector_of")
    assert counts(library.add(folder)) == (0, 0, 2)
    assert sql(library.path, "SELECT * FROM state") == state


def test_a_changed_document_is_replaced_in_every_index(library, folder):
    library.add(folder)
    assert best(library, "gout") == str(folder / "gout.md")
    (folder / "gout.md").write_text("# Shingles\n\nShingles causes a painful rash.")
    assert counts(library.add(folder)) == (0, 1, 1)
    assert best(library, "shingles") == str(folder / "gout.md")
    assert "Gout" not in str(texts(library))
    assert sql(library.path, "SELECT * FROM term_counts WHERE term = 'gout'") == []


def test_a_retraction_alone_is_a_change(library):
    library.add(document(1, "Zinc cured colds."))
    assert library.add(document(1, "Zinc cured colds.", retracted=True)).replaced == 1
    assert library.search("zinc").hits[0].retracted


def test_a_removed_document_is_gone_from_every_index_and_every_searcher(library):
    library.add([document("a", "Gout inflames the toe. " * 200), document("b", "Rest helps.")])
    assert best(library, "gout") == "a"
    assert Library(library.path).remove("a") == 1
    assert [hit.id for hit in library.search("gout").hits] == ["b"]
    assert texts(library) == {"b": "Rest helps."}
    assert sql(library.path, "SELECT term FROM term_counts") == [("help",), ("rest",)]


def test_a_folder_is_removed_without_its_namesakes_even_once_it_is_deleted(library, folder):
    library.add([folder, shutil.copytree(folder, f"{folder}-2")])
    shutil.rmtree(folder)
    assert library.remove(folder) == 2
    assert all("notes-2" in identifier for identifier in ids(library))


@pytest.mark.parametrize("name", ["c", "", "%", "\0", "\ud800", "~nobody-here/x"])
def test_one_unknown_name_removes_nothing(library, name):
    library.add(document("a", "Rest helps."))
    with pytest.raises(AskwellError, match="nothing was removed"):
        library.remove(["a", name])
    assert ids(library) == ["a"]


def test_details_sections_and_pages_are_kept(library):
    blocks = (Block("We gave zinc.", "Methods", 2, False), Block("It helped.", "Results", 3))
    library.add(Document("1", "Zinc", blocks, None, "https://example.org", "2020", "Review"))
    [passage] = library.passages("zinc", top=5)
    assert passage.blocks == blocks
    kept = passage.document
    assert (kept.url, kept.date, kept.study_type) == ("https://example.org", "2020", "Review")


def test_a_long_document_loses_no_word_and_is_one_hit(library):
    text = " ".join(f"Sentence {n} is about the knee." for n in range(300))
    library.add(document(1, text))
    assert texts(library) == {"1": text}
    assert len(library.passages("knee", top=3)) == 3
    assert len(library.search("knee").hits) == 1


def test_broken_unicode_is_stored_and_removed(library, folder):
    library.add(document("a\ud800", "Zinc\ud800 helps.\0", "\udfff"))
    assert texts(library) == {"a\ufffd": "Zinc\ufffd helps.\0"}
    assert library.remove("a\ud800") == 1


def test_two_documents_with_one_id_are_both_kept_and_reported(library, tmp_path):
    path = write_rows(
        tmp_path / "a.jsonl", (1, "Gout hurts."), (1, "Flu spreads."), (1, "Gout hurts.")
    )
    report = library.add(path)
    [problem] = report.problems
    assert counts(report) == (2, 0, 1)
    assert f"kept as '{ids(library)[1]}'" in problem.cause
    write_rows(path, (1, "Flu spreads."), (1, "Gout hurts."))
    assert counts(library.add(path)) == (0, 0, 2)


def test_a_document_under_a_spare_id_is_replaced_and_pruned_like_any_other(library, tmp_path):
    path = tmp_path / "a.jsonl"
    library.add(write_rows(path, (1, "Gout hurts."), (1, "Flu spreads."), (2, "Rest helps.")))
    report = library.add(write_rows(path, (1, "Gout hurts."), (1, "Flu passes.")), prune=True)
    assert (counts(report), report.missing) == ((0, 1, 1), ("2",))
    assert list(texts(library).values()) == ["Gout hurts.", "Flu passes."]


def test_files_that_both_number_from_one_do_not_overwrite_each_other(library, tmp_path):
    library.add(write_rows(tmp_path / "a.jsonl", (1, "Gout hurts.", "Gout")))
    assert library.add(write_rows(tmp_path / "b.jsonl", (1, "Flu spreads.", "Flu"))).problems
    # Not even once the second takes the title of the first.
    library.add(write_rows(tmp_path / "b.jsonl", (1, "Gout passes.", "Gout")))
    assert list(texts(library).values()) == ["Gout hurts.", "Gout passes."]


def test_a_newer_export_replaces_the_older(library, tmp_path):
    library.add(write_rows(tmp_path / "may.jsonl", (1, "Gout hurts.", "Gout")))
    report = library.add(write_rows(tmp_path / "june.jsonl", (1, "Gout passes.", "Gout")))
    assert (counts(report), report.problems) == ((0, 1, 0), ())


ROWS = st.lists(
    st.tuples(st.sampled_from("12"), st.sampled_from(["Gout.", "Flu.", "Rest.", "Zinc."])),
    min_size=1,
    max_size=5,
)


@settings(max_examples=30)
@given(st.lists(st.tuples(ROWS, ROWS), min_size=2, max_size=3))
def test_after_any_edits_a_pruned_library_holds_what_its_folder_does(tmp_path_factory, versions):
    folder = tmp_path_factory.mktemp("rows")
    library = Library(folder / ".library")
    for first, second in versions:
        write_rows(folder / "a.jsonl", *first)
        write_rows(folder / "b.jsonl", *second)
        library.add(folder, prune=True)
        held = [(identifier[0], text) for identifier, text in texts(library).items()]
        assert sorted(held) == sorted({*first, *second})


def test_moved_files_are_followed_and_copies_are_not(library, folder, tmp_path):
    write_rows(folder / "rows.jsonl", (1, "Flu spreads."), (None, "Rest helps."))
    library.add(folder)
    moved = folder.rename(tmp_path / "moved")
    assert counts(library.add(moved)) == (0, 0, 4)
    assert {Path(found.source).parent for found in library.documents()} == {moved}
    assert best(library, "gout") == str(moved / "gout.md")
    assert library.add(shutil.copy(moved / "gout.md", tmp_path)).added == 1


def test_a_file_is_the_same_by_any_path(library, folder, monkeypatch):
    (folder.parent / "link").symlink_to(folder)
    monkeypatch.chdir(folder.parent)
    library.add("notes")
    assert counts(library.add(["link", folder / "gout.md"])) == (0, 0, 2)
    assert library.remove("link/gout.md") == 1


def test_deleted_files_are_reported_and_pruned_only_on_request(library, folder):
    library.add([folder, document("other", "Rest helps.")])
    (folder / "gout.md").unlink()
    assert library.add(folder).missing == (str(folder / "gout.md"),)
    assert len(library) == 3
    library.add(folder, prune=True)
    assert sorted(ids(library)) == [str(folder / "asthma.md"), "other"]


def test_what_was_not_read_is_not_pruned(library, folder, monkeypatch):
    locked = folder / "locked"
    locked.mkdir()
    for path in (locked / "a.txt", folder / ".hidden.txt"):
        path.write_text("Rest helps.")
    rows = write_rows(folder / "rows.jsonl", (1, "Flu spreads."), (2, "Zinc helps."))
    library.add([folder, folder / ".hidden.txt"])
    (folder / "gout.md").write_bytes(b"")
    rows.write_text(rows.read_text()[:-9])
    iterdir, access = Path.iterdir, os.access

    def listing(path):
        if path == locked:
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", listing)
    monkeypatch.setattr(os, "access", lambda p, mode: Path(p).parent != locked and access(p, mode))
    report = library.add(folder, prune=True)
    assert (len(report.problems), report.missing, len(library)) == (3, (), 6)
