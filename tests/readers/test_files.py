import gzip
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from readers.making import cause, document, docx, pdf, printed, read, texts, xlsx, zipped

from askwell.errors import AskwellError
from askwell.readers import files, source
from askwell.readers.documents import Problem
from askwell.readers.files import list_files, read_documents

CLAIM = "Zinc may shorten colds."
WHOLE_FILES = {
    "a.pdf": pdf(printed(CLAIM)),
    "a.docx": docx(f"<p><r><t>{CLAIM}</t></r></p>"),
    "a.xlsx": xlsx({"Notes": {"A1": "text", "A2": CLAIM}}),
    "a.xml": f"<article><body><p>{CLAIM}</p></body></article>".encode(),
    "a.txt.gz": gzip.compress(CLAIM.encode(), mtime=0),
}


def test_a_bad_file_is_named_and_the_rest_are_read(tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("a.pdf", "deep/B.TXT", ".hidden.txt", "~$lock.docx", "photo.jpg"):
        (tmp_path / name).write_text(CLAIM)
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere.txt")
    damaged, good, gone, photo = read_documents([tmp_path])
    assert Path(damaged.source).name == "a.pdf" and "damaged" in damaged.cause
    assert texts(good) == [CLAIM]
    assert "cannot be opened" in gone.cause
    assert ".jpg are not read" in photo.cause


def test_each_file_is_listed_once_despite_repeats_and_loops(tmp_path):
    (tmp_path / "a.txt").write_text(CLAIM)
    (tmp_path / "loop").symlink_to(tmp_path)
    assert list_files([tmp_path, tmp_path / "a.txt"]) == [tmp_path / "a.txt"]


def test_a_missing_path_raises_before_anything_is_read(tmp_path):
    with pytest.raises(AskwellError, match=r"no file or folder .*typo"):
        read_documents([tmp_path, tmp_path / "typo"])


@pytest.mark.parametrize("name", WHOLE_FILES)
def test_a_file_cut_short_is_named_as_damaged(name):
    content = WHOLE_FILES[name]
    assert texts(document(name, content)) == [CLAIM]
    assert "damaged" in cause(name, content[: len(content) // 2])


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "no text"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(100), "encrypted"),
        ("a.xml", b"<rss/>", "<rss>"),
        ("a.zip", zipped({"a.txt": CLAIM}), "Unpack it"),
        ("a.html", b"<body><script>draw()</script></body>", "No main text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(name, content, words):
    assert words in cause(name, content)


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_TEXT", 1_000)
    assert "limit of 0.001 MB" in cause("a.txt", CLAIM * 100)
    assert "limit of 0.001 MB" in cause("a.md.gz", gzip.compress(CLAIM.encode() * 100))


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx", "a.jsonl.gz"])
def test_unpacking_is_bounded(name, monkeypatch):
    monkeypatch.setattr(source, "ALWAYS_UNPACKED", 10_000)
    content = b" " * 1_000_000
    packed = gzip.compress(content) if name.endswith(".gz") else zipped({"a.xml": content})
    assert "unpacks to over" in cause(name, packed)


def test_text_needs_none_of_the_heavy_libraries():
    script = (
        "import sys; from askwell.readers.files import read_bytes;"
        "list(read_bytes('a.txt', b'Rest helps.')); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"trafilatura", "pypdfium2", "lxml", "python_calamine", "pyarrow", "markdown_it"}
    assert "askwell.readers.files" in loaded and not heavy & set(loaded)


PIECES = st.sampled_from(
    [
        *("Zinc helps.", "维生素", "\n", "\r", " ", "\t", ",", '"', "{", "}", "[1]", "# ", "- "),
        *("text", "<p>", "</p>", "<sup>2</sup>", "<br>", "⟬", "⟭", "\xa0", "\u200b", "&#0;"),
        *("References", "RESULTS: ", "AIM: ", "PMID- 1\n", "AB  - ", '{"text": "A."}', "www.a.org"),
    ]
)


@given(
    st.sampled_from([".txt", ".md", ".html", ".csv", ".jsonl", ".xml"]),
    st.lists(PIECES, max_size=25).map("".join),
)
def test_any_text_gives_clean_blocks_or_a_cause_that_we_wrote(suffix, content):
    for result in read(f"a{suffix}", content):
        if isinstance(result, Problem):
            assert "Error: " not in result.cause
        else:
            assert all(text and text == " ".join(text.split()) for text in texts(result))
