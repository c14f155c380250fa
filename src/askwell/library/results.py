"""What a library returns."""

from dataclasses import asdict, dataclass
from typing import Any, Self

from askwell.readers.documents import Block, Document, Problem


@dataclass(frozen=True, slots=True)
class DocumentInfo:
    """A document without its text."""

    id: str
    title: str
    url: str | None = None
    date: str | None = None
    source: str | None = None
    study_type: str | None = None
    retracted: bool = False
    credit: str | None = None

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(**{name: getattr(document, name) for name in cls.__dataclass_fields__})

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Passage:
    document: DocumentInfo
    blocks: tuple[Block, ...]
    score: float = 0.0


@dataclass(frozen=True, slots=True)
class Hit:
    id: str
    title: str
    score: float
    url: str | None = None
    date: str | None = None
    retracted: bool = False
    credit: str | None = None

    @classmethod
    def of(cls, passage: Passage) -> Self:
        d = passage.document
        return cls(d.id, d.title, passage.score, d.url, d.date, d.retracted, d.credit)


@dataclass(frozen=True, slots=True)
class SearchResult:
    """`note` says why hits may be missing: another language, or outdated vectors."""

    query: str
    hits: tuple[Hit, ...]
    note: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"query": self.query, "hits": list(map(asdict, self.hits)), "note": self.note}


@dataclass(frozen=True, slots=True)
class AddReport:
    """`missing` holds the ids that an added file or folder once gave, and no longer does.

    `credits` holds the lines that publishers ask to be shown with their text.
    """

    added: int
    replaced: int
    unchanged: int
    missing: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    credits: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            **asdict(self),
            "missing": list(self.missing),
            "problems": list(map(asdict, self.problems)),
            "credits": list(self.credits),
        }
