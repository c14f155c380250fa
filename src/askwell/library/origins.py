"""Where documents come from: files, folders and MedlinePlus."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import PurePath
from sqlite3 import Connection

from askwell.library import records
from askwell.library.adding import Addition
from askwell.library.results import DocumentInfo
from askwell.readers.documents import Document, Problem
from askwell.readers.files import AnyPath
from askwell.readers.given import Given, read_given

MEDLINEPLUS = "medlineplus"  # Also what the reader starts a topic's id with.


def read(given: Given) -> tuple[list[AnyPath], Iterator[Document | Problem]]:
    """The origins that were named, and all the documents."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    paths, documents = read_given([item for item in items if item != MEDLINEPLUS])
    if MEDLINEPLUS not in items:
        return paths, documents
    from askwell.sources.medlineplus import download_topics

    return [MEDLINEPLUS, *paths], chain(download_topics(MEDLINEPLUS), documents)


def documents_from(connection: Connection, origin: AnyPath) -> list[DocumentInfo]:
    if origin == MEDLINEPLUS:
        return records.documents_under(connection, "id", MEDLINEPLUS, ":")
    try:
        real = os.path.realpath(os.path.expanduser(origin))  # noqa: PTH111 - Path can raise.
    except ValueError:  # No file can have this name.
        return []
    source = real.encode(errors="backslashreplace").decode()  # As the readers spell it.
    return records.documents_under(connection, "source", source, os.sep)


def missing(connection: Connection, named: list[AnyPath], addition: Addition) -> tuple[str, ...]:
    """The ids that the origins once gave, and did not give to this addition."""
    unread = {problem.source for problem in addition.problems}
    found: dict[str, None] = {}
    for origin in named:
        for document in documents_from(connection, origin):
            source = MEDLINEPLUS if origin == MEDLINEPLUS else document.source or ""
            if document.id in addition.placer.taken:
                continue
            # What cannot be read today has not lost its documents, nor has a hidden file.
            if unread.intersection([source, *map(str, PurePath(source).parents)]):
                continue
            if source in addition.sources or not os.access(source, os.F_OK):
                found[document.id] = None
    return tuple(found)
