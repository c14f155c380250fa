"""Documents cut into the passages that are searched."""

from collections.abc import Iterator
from dataclasses import replace

from askwell.readers.documents import Block, Document
from askwell.text.language import language_of
from askwell.text.sentences import sentence_spans

_MOST_CHARACTERS = {"en": 1_700, "zh": 500, "other": 1_700}


def passages_of(document: Document) -> list[tuple[Block, ...]]:
    """Runs of blocks, cut at headings where they can be. A document has at least one."""
    sample = " ".join(block.text[:200] for block in document.blocks[:20])
    most = _MOST_CHARACTERS[language_of(sample)]
    passages: list[list[Block]] = [[]]
    length = 0
    for block in (part for whole in document.blocks for part in _parts(whole, most)):
        current = passages[-1]
        new_section = current and block.section != current[-1].section and length > most // 4
        if new_section or (current and length + len(block.text) > most):
            passages.append([])
            length = 0
        passages[-1].append(block)
        length += len(block.text)
    return [tuple(blocks) for blocks in passages]


def _parts(block: Block, most: int) -> Iterator[Block]:
    if len(block.text) <= most:
        yield block
        return
    first = 0
    for start, end in sentence_spans(block.text):
        if end - first > most and start > first:
            yield replace(block, text=block.text[first:start].rstrip())
            first = start
    yield replace(block, text=block.text[first:])


def heading_of(title: str, blocks: tuple[Block, ...]) -> str:
    section = blocks[0].section if blocks else None
    return title if section in (None, title) else f"{title} {section}"


def body_of(blocks: tuple[Block, ...]) -> str:
    return " ".join(block.text for block in blocks)
