"""Documents and passages to and from the library's tables."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

import numpy as np

from askwell.library.encoder import SearchEncoder
from askwell.library.passages import body_of, heading_of, passages_of
from askwell.library.results import DocumentInfo
from askwell.readers.documents import Block, Document
from askwell.runtime.network import Floats
from askwell.text.language import language_of
from askwell.text.terms import terms

_INFO = "id, title, url, date, source, study_type, retracted, credit"
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_COPIES = 20


class IndexedPassage(NamedTuple):
    language: str
    vector: bytes | None
    blocks: str
    heading_terms: str
    body_terms: str


def _block_rows(blocks: Iterable[Block]) -> list[tuple[Any, ...]]:
    return [(block.text, block.section, block.page, block.finding) for block in blocks]


def storable_text(text: str) -> str:
    """SQLite refuses a lone surrogate."""
    return _SURROGATE.sub("\ufffd", text)


def storable(document: Document) -> Document:
    def mended(item: Any) -> Any:
        texts = ((name, getattr(item, name)) for name in item.__slots__)
        bad = {n: text for n, text in texts if isinstance(text, str) and _SURROGATE.search(text)}
        return replace(item, **{n: storable_text(text) for n, text in bad.items()}) if bad else item

    whole: Document = mended(document)
    return replace(whole, blocks=tuple(map(mended, document.blocks)))


def digest_of(document: Document) -> str:
    """Changes when anything but the id or the file does."""
    d = document
    content = (d.title, d.url, d.date, d.study_type, d.retracted, d.credit, _block_rows(d.blocks))
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def vector_of(
    encoder: SearchEncoder, title: str, blocks: tuple[Block, ...], language: str
) -> bytes | None:
    vector = encoder.passage(f"{heading_of(title, blocks)} {body_of(blocks)}", language)
    return None if vector is None else vector.astype("<f2").tobytes()


def unpack_vectors(vectors: Sequence[bytes], width: int) -> Floats:
    return np.frombuffer(b"".join(vectors), "<f2").reshape(-1, width).astype(np.float32)


def index(document: Document, encoder: SearchEncoder | None) -> list[IndexedPassage]:
    indexed = []
    for blocks in passages_of(document):
        heading, body = heading_of(document.title, blocks), body_of(blocks)
        language = language_of(body or heading)
        indexed.append(
            IndexedPassage(
                language,
                vector_of(encoder, document.title, blocks, language) if encoder else None,
                json.dumps(_block_rows(blocks), ensure_ascii=False),
                " ".join(terms(heading)),
                " ".join(terms(body)),
            )
        )
    return indexed


def delete(connection: Connection, identifier: str) -> bool:
    numbers = "SELECT p.number FROM passages p JOIN documents d ON d.number = document WHERE id = ?"
    passages = connection.execute(numbers, [identifier]).fetchall()
    connection.executemany("DELETE FROM terms WHERE rowid = ?", passages)
    connection.executemany("DELETE FROM passages WHERE number = ?", passages)
    return connection.execute("DELETE FROM documents WHERE id = ?", [identifier]).rowcount > 0


def insert(
    connection: Connection, document: Document, digest: str, passages: Sequence[IndexedPassage]
) -> None:
    number = connection.execute(
        f"INSERT INTO documents ({_INFO}, digest) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [*astuple(DocumentInfo.of(document)), digest],
    ).lastrowid
    for passage in passages:
        row = connection.execute(
            "INSERT INTO passages (document, language, vector, blocks) VALUES (?, ?, ?, ?)",
            [number, passage.language, passage.vector, passage.blocks],
        ).lastrowid
        connection.execute(
            "INSERT INTO terms (rowid, heading, body) VALUES (?, ?, ?)",
            [row, passage.heading_terms, passage.body_terms],
        )


def _info(row: Sequence[Any]) -> DocumentInfo:
    identifier, title, url, date, source, study_type, retracted, credit = row
    return DocumentInfo(identifier, title, url, date, source, study_type, bool(retracted), credit)


def encoder_name(connection: Connection) -> str | None:
    """The model that made the stored vectors."""
    name: str | None = connection.execute("SELECT encoder FROM state").fetchone()[0]
    return name


def all_documents(connection: Connection) -> Iterator[DocumentInfo]:
    return map(_info, connection.execute(f"SELECT {_INFO} FROM documents ORDER BY number"))


def stored_document(connection: Connection, identifier: str) -> tuple[DocumentInfo, str] | None:
    """The document with this id, and its digest."""
    query = f"SELECT {_INFO}, digest FROM documents WHERE id = ?"
    row = connection.execute(query, [identifier]).fetchone()
    return row and (_info(row[:-1]), row[-1])


def copies(connection: Connection, digest: str) -> list[DocumentInfo]:
    """The first few documents with this content."""
    query = f"SELECT {_INFO} FROM documents WHERE digest = ? ORDER BY number LIMIT {_MOST_COPIES}"
    return list(map(_info, connection.execute(query, [digest])))


def documents_under(
    connection: Connection, column: Literal["id", "source"], name: str, separator: str
) -> list[DocumentInfo]:
    """Those whose id or source is `name`, or starts with it and the separator."""
    stem = name.removesuffix(separator)
    query = f"SELECT {_INFO} FROM documents WHERE {column} = ? OR {column} >= ? AND {column} < ?"
    bounds = [name, stem + separator, stem + chr(ord(separator) + 1)]
    return list(map(_info, connection.execute(query, bounds)))


def stored_passage(connection: Connection, number: int) -> tuple[DocumentInfo, tuple[Block, ...]]:
    *info, blocks = connection.execute(
        f"SELECT {_INFO}, blocks FROM passages p JOIN documents d ON d.number = document"
        " WHERE p.number = ?",
        [number],
    ).fetchone()
    return _info(info), tuple(Block(*row) for row in json.loads(blocks))
