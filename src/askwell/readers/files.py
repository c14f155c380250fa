"""Documents from files, folders and uploads. A file that cannot be read is a `Problem`."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from askwell.errors import AskwellError
from askwell.readers.assembly import Details, assemble_file
from askwell.readers.decoding import decode, decode_whole, split_lines
from askwell.readers.documents import Document, Problem
from askwell.readers.medline import is_medline, read_medline
from askwell.readers.plain import plain_passages
from askwell.readers.records import read_records
from askwell.readers.rows import TABLE_SUFFIXES
from askwell.readers.source import MEGABYTE, Source, Unreadable, damaged, peek, refused

LARGEST_TEXT = 50 * MEGABYTE

AnyPath = str | os.PathLike[str]
Results = Iterator[Document | Problem]


def read_documents(paths: Iterable[AnyPath]) -> Results:
    """The documents of files and folders. A path that does not exist raises at once."""
    files = list_files(paths)
    return (result for file in files for result in read_file(file))


def list_files(paths: Iterable[AnyPath]) -> list[Path]:
    """Each file once: those named, and in sorted order those under the folders named.

    A folder that cannot be listed is listed itself, so that reading it gives a `Problem`.
    """
    seen: set[str] = set()
    files: list[Path] = []
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = os.path.expanduser(given)  # noqa: PTH111 - Path raises for an unknown ~user.
        if not os.path.exists(path):  # noqa: PTH110 - Path raises for a name that is too long.
            raise AskwellError(f"There is no file or folder {path!r}. Check the path.")
        pending = [Path(path)]
        while pending:
            entry = pending.pop()
            if (real := os.path.realpath(entry)) in seen:
                continue
            seen.add(real)
            try:
                names = sorted(child.name for child in entry.iterdir())
            except OSError:
                files.append(entry.absolute())
            else:
                pending += [entry / name for name in reversed(names) if not _is_hidden(name)]
    return files


def read_file(path: AnyPath) -> Results:
    path = Path(path)
    real = Path(os.path.realpath(path))
    # A link into a store of files named by hash knows the format, and its target does not.
    name = real if real.suffix == path.suffix else path.absolute()
    try:
        source = Source.of_path(real, str(name))
        if source.size is None:
            real.stat()
            if real.is_dir():
                next(real.iterdir(), None)
            raise Unreadable("It is not a regular file. Save its content to a file.")
    except (OSError, Unreadable) as error:
        yield Problem(str(name), str(refused(error) if isinstance(error, OSError) else error))
    else:
        yield from _read(source)


def read_bytes(name: str, data: bytes) -> Results:
    """The documents of an upload. The name gives the format and the ids, and is never opened."""
    return _read(Source.of_bytes(name, data))


def _is_hidden(name: str) -> bool:
    # Also Office's lock files, and what Windows and macOS leave in folders and zips.
    return name.startswith((".", "~$")) or name in ("Thumbs.db", "desktop.ini", "__MACOSX")


def _read(source: Source) -> Results:
    try:
        if source.suffix not in _READERS:
            raise Unreadable(
                f"Files {f'ending in {source.suffix}' if source.suffix else 'with no suffix'} are "
                "not read. Save it as text, Markdown, HTML, PDF, DOCX, JSONL, CSV or xlsx."
            )
        if source.size == 0:
            raise Unreadable("It is empty. Save or download it again.")
        yield from _READERS[source.suffix](source)
    except AskwellError as error:
        yield Problem(source.name, str(error))
    except OSError as error:
        yield Problem(source.name, str(refused(error)))
    except Exception as error:
        # Parsers fail on damaged files in ways that they do not list, and the rest must be read.
        cause = damaged(f"a {source.suffix} file", f"{type(error).__name__}: {error}"[:200])
        yield Problem(source.name, str(cause))


def _whole_text(source: Source) -> str:
    return decode_whole(source.bounded_chunks(LARGEST_TEXT))


def _read_text(source: Source) -> Results:
    start, texts = peek(decode(source.chunks()), 1)
    if is_medline("".join(start)):
        yield from read_medline(source, split_lines(texts))
    else:
        yield assemble_file(source, plain_passages(_whole_text(source)), Details())


# The readers below import their libraries only when a file needs them.


def _read_markdown(source: Source) -> Results:
    from askwell.readers.markdown import read_markdown

    yield read_markdown(source, _whole_text(source))


def _read_webpage(source: Source) -> Results:
    from askwell.readers.webpage import read_webpage

    yield read_webpage(source, _whole_text(source))


def _read_pdf(source: Source) -> Results:
    from askwell.readers.pdf import read_pdf

    yield from read_pdf(source)


def _read_docx(source: Source) -> Results:
    from askwell.readers.docx import read_docx

    yield read_docx(source)


def _read_xml(source: Source) -> Results:
    from askwell.readers.xml import read_xml

    yield from read_xml(source)


def _read_zip(source: Source) -> Results:
    with source.archive("a zip") as archive:
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not any(map(_is_hidden, member.filename.split("/")))
        ]
        xml = [member for member in members if member.filename.lower().endswith(_XML)]
        for member in xml:
            name, open_member = f"{source.name}/{member.filename}", partial(archive.open, member)
            yield from _read(Source(name, open_member, member.file_size, may_be_packed=False))
    if len(xml) < len(members) or not members:
        raise Unreadable("Only XML is read from a zip. Unpack it, and give the folder.")


_XML = (".xml", ".nxml")
_READERS: dict[str, Callable[[Source], Results]] = {
    **dict.fromkeys((".txt", ".text", ".nbib", ".medline"), _read_text),
    **dict.fromkeys((".md", ".markdown"), _read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _read_webpage),
    **dict.fromkeys(_XML, _read_xml),
    **dict.fromkeys(TABLE_SUFFIXES, read_records),
    ".pdf": _read_pdf,
    ".docx": _read_docx,
    ".zip": _read_zip,
}
SUFFIXES = tuple(_READERS)
