"""What every reader makes of a file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, list item or table row, on one line and in the source's own words."""

    text: str
    section: str | None = None  # The heading that it stands under.
    page: int | None = None  # Counted from 1.
    finding: bool = True  # False in a paper's aim, background or methods.


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    title: str
    blocks: tuple[Block, ...]
    source: str | None = None  # The file that it was read from.
    url: str | None = None
    date: str | None = None  # YYYY, YYYY-MM or YYYY-MM-DD.
    study_type: str | None = None
    retracted: bool = False
    credit: str | None = None  # A line that the publisher asks to be shown with its text.


@dataclass(frozen=True, slots=True)
class Problem:
    """A file, or a row of one, that could not be read."""

    source: str
    cause: str
