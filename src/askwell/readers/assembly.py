"""From any reader's passages to a document, by the rules that hold for every format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from askwell.readers import standing
from askwell.readers.documents import Block, Document
from askwell.readers.links import without_links
from askwell.readers.paper_parts import (
    Part,
    is_paper,
    part_named,
    split_off_aims,
    with_labels_as_headings,
)
from askwell.readers.passages import GUESSED, Passage
from askwell.readers.references import without_references
from askwell.readers.source import Source, Unreadable
from askwell.readers.typography import BULLET, tidy

_OPENING_PASSAGES = 12
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """What a source states about a document, in its own spelling."""

    title: str = ""
    url: str | None = None
    date: str | None = None
    types: Sequence[str] = ()  # Publication types.
    paper: bool = False  # Where False, the headings decide.
    retracted: bool = False  # Where False, the title, types and opening decide.
    credit: str | None = None


def assemble(id: str, source: Source, passages: Iterable[Passage], details: Details) -> Document:
    cleaned = [p._replace(text=text) for p in passages if (text := _clean(p.text))]
    title = tidy(details.title)
    opening = [passage.text for passage in cleaned[:_OPENING_PASSAGES]]
    cleaned = list(without_links(list(without_references(cleaned))))
    paper = details.paper or is_paper(cleaned)
    if paper:
        cleaned = list(with_labels_as_headings(cleaned))
    blocks = tuple(_blocks(cleaned, title, paper=paper))
    study_type = standing.study_type(title, details.types, paper=paper)
    if study_type == standing.RETRACTION_NOTICE:
        # It repeats the claims that it withdraws.
        blocks = tuple(replace(block, finding=False) for block in blocks)
    return Document(
        id=id,
        title=title,
        blocks=blocks,
        source=source.name,
        url=standing.web_address(details.url),
        date=standing.iso_date(details.date),
        study_type=study_type,
        retracted=details.retracted or standing.is_retracted(title, details.types, opening),
        credit=details.credit,
    )


def assemble_file(source: Source, passages: Iterable[Passage], details: Details) -> Document:
    """The document that a whole file is. Without a title, its opening heading or name serves."""
    passages = [passage for passage in passages if passage.text.strip()]
    opening = passages[0].text if passages and passages[0].level else ""
    title = details.title.strip() or ("" if part_named(opening) else opening) or source.stem
    document = assemble(source.name, source, passages, replace(details, title=title))
    if not document.blocks:
        raise Unreadable("It has no text to quote. Check that it is the file you meant.")
    return document


def _clean(text: str) -> str:
    bullet = BULLET.match(text)
    return tidy(text[bullet.end() :] if bullet else text)


def _blocks(passages: Iterable[Passage], title: str, *, paper: bool) -> Iterator[Block]:
    headings: list[Passage] = []
    skipped = False
    for passage in passages:
        if passage.level:
            if passage.text == title:
                continue
            part = part_named(passage.text) if paper else None
            skipped = part is Part.BACK_MATTER
            if part and passage.finding is None:
                passage = passage._replace(finding=part.is_finding)
            # Where levels are guessed, an unknown heading is taken to be inside the part it is in.
            level = GUESSED - 1 if part and passage.level == GUESSED else passage.level
            headings = [*(h for h in headings if h.level < level), passage._replace(level=level)]
        elif skipped:
            # A line of keywords is followed by more of the paper, and not always by a heading.
            skipped = headings[-1].level < GUESSED - 1
            headings = headings if skipped else headings[:-1]
        elif _LETTER.search(passage.text):
            section = headings[-1].text.rstrip(":：") if headings else None
            finding = next((h.finding for h in reversed(headings) if h.finding is not None), True)
            runs = split_off_aims(passage.text) if finding else [(passage.text, False)]
            for text, may_be_finding in runs:
                yield Block(text, section, passage.page, may_be_finding)
