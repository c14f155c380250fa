"""Short ways to fill a library and to look inside it."""

import json
import sqlite3
from contextlib import closing

from askwell import Block, Document


def document(identifier, text, title="", **details):
    return Document(str(identifier), title, (Block(text),), **details)


def write_rows(path, *rows):
    """Each row is (id, text) or (id, text, title)."""
    lines = (json.dumps(dict(zip(("id", "text", "title"), row, strict=False))) for row in rows)
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def counts(report):
    return report.added, report.replaced, report.unchanged


def ids(library):
    return [found.id for found in library.documents()]


def best(library, query):
    return library.search(query).hits[0].id


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def texts(library):
    """Each document's text by its id, after checking that the tables and indexes agree."""
    path = library.path
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    assert sql(path, "PRAGMA foreign_key_check") == []
    sql(path, "INSERT INTO terms (terms) VALUES ('integrity-check')")
    numbers = sql(path, "SELECT number FROM passages ORDER BY 1")
    assert sql(path, "SELECT rowid FROM terms ORDER BY 1") == numbers
    found = {identifier: [] for identifier in ids(library)}
    query = "SELECT id, blocks FROM passages p JOIN documents d ON d.number = document"
    for identifier, blocks in sql(path, f"{query} ORDER BY p.number"):
        found[identifier] += [block[0] for block in json.loads(blocks)]
    return {identifier: " ".join(blocks) for identifier, blocks in found.items()}
