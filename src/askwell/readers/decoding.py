"""Bytes to text, and text to lines, as a stream."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from askwell.readers.source import Unreadable

LONGEST_LINE = 20_000_000
# Stands where bytes were not valid. No valid text holds it, so the row can be reported.
UNDECODABLE = "\udcff"
codecs.register_error("askwell", lambda error: (UNDECODABLE, error.end))

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)
_LOOKAHEAD = 1 << 20
_SAMPLE = 1 << 14
# Long stretches of ASCII say nothing about the encoding, and would crowd out what does.
_ASCII_STRETCH = re.compile(rb"([\t-~]{32})[\t-~]+([\t-~]{32})")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Text for the bytes. The encoding is settled where they first stop being plain ASCII."""
    chunks = iter(chunks)
    for chunk in chunks:
        if not chunk.isascii() or b"\0" in chunk:
            break
        yield chunk.decode("ascii")
    else:
        return
    while len(chunk) < _LOOKAHEAD and (more := next(chunks, None)) is not None:
        chunk += more
    yield from codecs.iterdecode(chain([chunk], chunks), _encoding_of(chunk), "askwell")


def _encoding_of(data: bytes) -> str:
    import chardet

    sample = _ASCII_STRETCH.sub(rb"\1\2", data)[:_SAMPLE]
    encoding = chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False
    )["encoding"]
    if encoding is None:
        raise Unreadable("It holds binary data, not text. Save it as UTF-8 text.")
    return encoding


def decode_whole(chunks: Iterable[bytes]) -> str:
    return "".join(decode(chunks)).replace(UNDECODABLE, "\ufffd")


def split_lines(texts: Iterable[str]) -> Iterator[str]:
    """Lines with their endings. One over `LONGEST_LINE` is cut off just past that length."""
    unfinished: list[str] = []
    length = 0
    for text in _with_whole_line_endings(texts):
        for piece in _LINE.findall(text):
            if length <= LONGEST_LINE:
                unfinished.append(piece)
                length += len(piece)
            if piece[-1] in "\r\n":
                yield "".join(unfinished)
                unfinished, length = [], 0
    if unfinished:
        yield "".join(unfinished)


def _with_whole_line_endings(texts: Iterable[str]) -> Iterator[str]:
    held = ""
    for text in texts:
        text = held + text
        held = "\r" if text.endswith("\r") else ""
        yield text.removesuffix(held)
    yield held


def flaw_in(text: str) -> str | None:
    """Why the text of a row cannot be used, if it cannot."""
    if len(text) > LONGEST_LINE:
        return f"It is over the limit of {LONGEST_LINE:,} characters. Shorten or split it."
    if UNDECODABLE in text:
        return "It has bytes that do not fit the file's encoding. Save the file again as UTF-8."
    return None
