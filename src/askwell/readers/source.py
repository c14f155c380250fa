"""The bytes of a file, an upload or stdin, with bounds on their size and their unpacking."""

import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import IO, Self, TypeVar

from askwell.errors import AskwellError

MEGABYTE = 1_000_000
# A packed file may grow to this size, or by this factor if that is more.
ALWAYS_UNPACKED = 250 * MEGABYTE
MOST_GROWTH = 100

_CHUNK = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
# Office keeps both its old formats and its encrypted files in this container.
_OFFICE_CONTAINER_MAGIC = b"\xd0\xcf\x11\xe0"

T = TypeVar("T")


class Unreadable(AskwellError):
    """The cause and the remedy. Whoever catches it adds the file's name."""


def damaged(kind: str, error: BaseException | str) -> Unreadable:
    return Unreadable(
        f"It is damaged or is not {kind} ({str(error).rstrip('.')}). Save or download it again."
    )


def too_large(what: str, limit: int) -> Unreadable:
    return Unreadable(
        f"{what} is over the limit of {limit / MEGABYTE:,g} MB. Split it into smaller files."
    )


def refused(error: OSError) -> Unreadable:
    return Unreadable(
        f"It cannot be opened ({error.strerror or error}). Check its path and its permissions."
    )


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int | None = None  # Unknown for a pipe.
    may_be_packed: bool = True  # False inside a zip, where a second packing would multiply.

    @classmethod
    def of_path(cls, path: Path, name: str | None = None) -> Self:
        size = path.stat().st_size if path.is_file() else None
        # A name that is not valid Unicode could be neither printed nor stored.
        printable = (name or str(path)).encode(errors="backslashreplace").decode()
        return cls(printable, lambda: path.open("rb"), size)

    @classmethod
    def of_bytes(cls, name: str, data: bytes) -> Self:
        return cls(name, lambda: io.BytesIO(data), len(data))

    @classmethod
    def of_stdin(cls) -> Self:
        return cls("stdin", lambda: nullcontext(sys.stdin.buffer))

    @property
    def suffix(self) -> str:
        """In lower case, and without a last `.gz`."""
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @property
    def stem(self) -> str:
        return PurePath(self.name.removesuffix(".gz")).stem

    def chunks(self) -> Iterator[bytes]:
        """The content, unpacked if it is gzip."""
        try:
            with self.open() as file:
                start = file.read(len(_GZIP_MAGIC))
                if start != _GZIP_MAGIC or not self.may_be_packed:
                    yield start + file.read(_CHUNK)
                    yield from iter(lambda: file.read(_CHUNK), b"")
                    return
                with gzip.open(_Rewound(start, file)) as unpacked:
                    # read1 hands over what precedes a damaged stretch before it raises.
                    while chunk := unpacked.read1(_CHUNK):
                        self._check_growth(unpacked.tell())
                        yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise damaged("gzip", error) from error
        except OSError as error:
            raise refused(error) from error

    def bounded_chunks(self, limit: int) -> Iterator[bytes]:
        total = 0
        for chunk in self.chunks():
            total += len(chunk)
            if max(total, self.size or 0) > limit:
                raise too_large("It", limit)
            yield chunk

    @contextmanager
    def archive(self, kind: str) -> Iterator[zipfile.ZipFile]:
        """The file as a zip. `zipfile` holds each member to the size that is checked here."""
        with self.open() as file:
            if file.read(len(_OFFICE_CONTAINER_MAGIC)) == _OFFICE_CONTAINER_MAGIC:
                raise Unreadable(
                    "It is encrypted, or in an old Office format. "
                    f"Save a copy as {self.suffix} with no password."
                )
            try:
                with zipfile.ZipFile(file) as archive:
                    self._check_members(archive.infolist())
                    yield archive
            except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
                raise damaged(kind, error) from error

    def _check_members(self, members: list[zipfile.ZipInfo]) -> None:
        if any(member.flag_bits & 1 for member in members):
            raise Unreadable("It is encrypted. Unpack it with its password, and give the files.")
        # zipfile unpacks the other methods without a bound.
        if {member.compress_type for member in members} - {
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        }:
            raise Unreadable("It is packed by an unusual method. Unpack it, and give the files.")
        self._check_growth(sum(member.file_size for member in members))

    def _check_growth(self, unpacked: int) -> None:
        if self.size is None:
            return
        limit = max(ALWAYS_UNPACKED, self.size * MOST_GROWTH)
        if unpacked > limit:
            raise Unreadable(
                f"It unpacks to over {limit / MEGABYTE:,g} MB, the limit for a packed file of its "
                "size. If you trust it, unpack it or split it first."
            )


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def read(self, size: int = -1, /) -> bytes:
        return self._start.read(size) or self._rest.read(size)


def peek(items: Iterator[T], count: int) -> tuple[list[T], Iterator[T]]:
    """The first `count` items, and an iterator that still yields them all."""
    head = list(islice(items, count))
    return head, chain(head, items)
