"""Whatever a caller gives as documents: a path, a document, or any number of either."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain

from askwell.errors import AskwellError
from askwell.readers.documents import Document, Problem
from askwell.readers.files import AnyPath, read_documents

Given = AnyPath | Document | Iterable[AnyPath | Document | Problem]


def read_given(given: Given) -> tuple[list[AnyPath], Iterator[Document | Problem]]:
    """The paths among them, and all the documents. A path that does not exist raises at once."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for item in items:
        if not isinstance(item, str | os.PathLike | Document | Problem):
            raise AskwellError(f"Cannot read a {type(item).__name__}. Give a path or a Document.")
    paths = [item for item in items if isinstance(item, str | os.PathLike)]
    ready = [item for item in items if isinstance(item, Document | Problem)]
    return paths, chain(ready, read_documents(paths))
