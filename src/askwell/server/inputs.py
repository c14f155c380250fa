"""The parts that several requests share."""

import json
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    Tag,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from askwell.evidence.pairs import MOST_QUESTION_CHARACTERS
from askwell.readers.documents import Block, Document, Problem
from askwell.readers.files import read_bytes
from askwell.readers.standing import web_address
from askwell.server import limits
from askwell.text.limits import MOST_CHARACTERS


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("It is empty. Give some text")
    return text


def _even_with_surrogates(value: object, check: ValidatorFunctionWrapHandler) -> object:
    """Pydantic refuses half an emoji, which is what cutting a string in JavaScript can leave."""
    check(value.encode(errors="replace").decode() if isinstance(value, str) else value)
    return value


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


WHOLE = BeforeValidator(_whole)  # In JSON Schema, 3.0 is an integer.
_ANY_TEXT = WrapValidator(_even_with_surrogates)
_NOT_BLANK = AfterValidator(_not_blank)
_SOME_TEXT = Field(json_schema_extra={"minLength": 1, "pattern": r"\S"})

Text = Annotated[str, Field(max_length=MOST_CHARACTERS), _ANY_TEXT]
# A full batch of texts this long would far pass the body's limit, so the schema promises none.
_IN_WORDS = f"At most {MOST_CHARACTERS:,} characters, within the limit on the whole body."
BatchText = Annotated[Text, WithJsonSchema({"type": "string", "description": _IN_WORDS})]
Detail = Annotated[str, Field(max_length=limits.LONGEST_DETAIL), _ANY_TEXT]
Question = Annotated[Text, _SOME_TEXT, _NOT_BLANK]
ShortQuestion = Annotated[
    str, Field(max_length=MOST_QUESTION_CHARACTERS), _ANY_TEXT, _SOME_TEXT, _NOT_BLANK
]


class Body(BaseModel):
    """A misspelt field is refused, since ignoring it would change the answer unnoticed."""

    model_config = ConfigDict(strict=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_one_unknown_field(cls, given: object) -> object:
        """Listing a million of them would stall every other request."""
        if isinstance(given, dict) and len(given) > len(cls.model_fields):
            known = {name: given[name] for name in cls.model_fields if name in given}
            return known | next({name: None} for name in given if name not in known)
        return given


class Row(BaseModel):
    """A row of a file, whose other columns do no harm."""

    model_config = ConfigDict(strict=True)


def checked(item: Document | Problem) -> Document | Problem:
    """A document's details are repeated with every quote, so a huge one would fill the memory."""
    if isinstance(item, Problem):
        return item
    sections = (block.section for block in item.blocks)
    details = (item.id, item.title, item.url, item.study_type, item.credit, *sections)
    longest = max(len(detail or "") for detail in details)
    if longest <= limits.LONGEST_DETAIL:
        return item
    return Problem(
        item.source or "",
        f"A title, heading or address in it has {longest:,} characters, and the limit is "
        f"{limits.LONGEST_DETAIL:,}. Shorten it.",
    )


class _Details(Row):
    id: Detail | Annotated[int, WHOLE] | None = None
    title: Detail | None = None
    url: Detail | None = Field(None, description="Shown as the source, and never fetched.")
    date: Detail | None = None
    study_type: Detail | None = None
    retracted: bool = False


class TextDocument(_Details):
    """Read like a row of a JSONL file, with any other columns that it has."""

    model_config = ConfigDict(extra="allow", json_schema_extra={"not": {"required": ["blocks"]}})

    text: str

    @property
    def size(self) -> int:
        return len(self.text)

    def read(self, number: int) -> Document | Problem:
        row = self.model_dump(exclude_unset=True, exclude_none=True)
        if not {"id", "_id"} & row.keys():
            row["id"] = number
        return checked(next(read_bytes(f"document-{number}.jsonl", json.dumps(row).encode())))


class GivenBlock(Row):
    text: str
    section: Detail | None = None
    page: Annotated[int, Field(ge=1), WHOLE] | None = None
    finding: bool = True


class BlockDocument(_Details):
    """A document as `/v1/documents` returns it."""

    source: Detail | None = None
    credit: Detail | None = None
    blocks: list[GivenBlock] = Field(max_length=limits.MOST_BLOCKS, fail_fast=True)

    @property
    def size(self) -> int:
        return sum(len(block.text) for block in self.blocks)

    def read(self, number: int) -> Document:
        return Document(
            id=str(number if self.id is None else self.id),
            title=self.title or "",
            blocks=tuple(Block(**vars(block)) for block in self.blocks),
            url=web_address(self.url),
            **self.model_dump(include={"source", "date", "study_type", "retracted", "credit"}),
        )


def _few_enough_blocks(documents: object) -> object:
    """Counted before they are checked one by one, which would stall every other request."""
    rows = documents if isinstance(documents, list) else ()
    lists = (row.get("blocks") for row in rows if isinstance(row, dict))
    count = sum(len(blocks) for blocks in lists if isinstance(blocks, list))
    if count > limits.MOST_BLOCKS:
        raise ValueError(f"They have {count:,} blocks, and the limit is {limits.MOST_BLOCKS:,}")
    return documents


def _document_shape(value: object) -> str:
    return "as_blocks" if isinstance(value, dict) and "blocks" in value else "as_text"


GivenDocument = Annotated[
    Annotated[TextDocument, Tag("as_text")] | Annotated[BlockDocument, Tag("as_blocks")],
    Discriminator(_document_shape),
]
GivenDocuments = Annotated[
    list[GivenDocument],
    Field(max_length=limits.MOST_DOCUMENTS),
    BeforeValidator(_few_enough_blocks),
]
