"""Bytes to text, and text to lines, as a stream."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

from askwell.readers.source import Unreadable, peek

LONGEST_LINE = 20_000_000
# Stands where bytes were not valid. No valid text holds it, so the row can be reported.
UNDECODABLE = "\udcff"
codecs.register_error("askwell", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp1252"),
)
_SAMPLE_CHUNKS = 16
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def decode(chunks: Iterator[bytes]) -> Iterator[str]:
    """Text for the bytes, with every line ending as a line feed."""
    import chardet

    head, chunks = peek(chunks, _SAMPLE_CHUNKS)
    sample = b"".join(head)
    encoding = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Unreadable("It holds binary data, not text. Save it as UTF-8 text.")
    # A file that opens in ASCII may go on in UTF-8.
    decoder = codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding)("askwell")
    reader = io.IncrementalNewlineDecoder(decoder, translate=True)
    yield from map(reader.decode, chunks)
    yield reader.decode(b"", final=True)


def decode_whole(chunks: Iterator[bytes]) -> str:
    return "".join(decode(chunks)).replace(UNDECODABLE, "\ufffd")


def split_lines(texts: Iterable[str]) -> Iterator[str]:
    """Lines with their endings. One over `LONGEST_LINE` is cut off just past that length."""
    unfinished: list[str] = []
    length = 0
    for text in texts:
        for piece in _LINE.findall(text):
            if length <= LONGEST_LINE:
                unfinished.append(piece)
                length += len(piece)
            if piece[-1] == "\n":
                yield "".join(unfinished)
                unfinished, length = [], 0
    if unfinished:
        yield "".join(unfinished)


def flaw_in(text: str) -> str | None:
    """Why the text of a row cannot be used, if it cannot."""
    if len(text) > LONGEST_LINE:
        return f"It is over the limit of {LONGEST_LINE:,} characters. Shorten or split it."
    if UNDECODABLE in text:
        return "It has bytes that do not fit the file's encoding. Save the file again as UTF-8."
    return None
