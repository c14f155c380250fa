"""Between mention spans and the tags of tokens (see `LabelSpace`)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import category

from askwell.intent.results import Mention
from askwell.text.fold import fold

Span = tuple[int, int]

_CHARACTERS_REMEMBERED = 8_192


def tags_of(mentions: Iterable[Mention], spans: Sequence[Span], kinds: Sequence[str]) -> list[int]:
    """A tag for each token. A token belongs to the first mention that it overlaps."""
    tags = [0] * len(spans)
    for mention in mentions:
        tag = begin = 2 * kinds.index(mention.concept) + 1
        for index, (start, end) in enumerate(spans):
            if start < mention.end and end > mention.start and not tags[index]:
                tags[index], tag = tag, begin + 1
    return tags


def mentions_of(
    text: str, tags: Sequence[int], spans: Sequence[Span], kinds: Sequence[str]
) -> tuple[Mention, ...]:
    """The tagged runs of tokens, widened to whole words and never overlapping."""
    runs: list[list[int]] = []
    previous_kind = -1
    for tag, (start, end) in zip(tags, spans, strict=True):
        kind = -1
        if tag:
            kind, continues = divmod(tag - 1, 2)
            start, end = _whole_words(text, start, end)
            if runs and (start < runs[-1][2] or (continues and kind == previous_kind)):
                runs[-1][2] = max(end, runs[-1][2])
            elif start < end:
                runs.append([kind, start, end])
            else:
                kind = -1
        previous_kind = kind
    return tuple(
        Mention(kinds[kind], start, end, text[start:end])
        for kind, start, end in runs
        if any(map(str.isalnum, text[start:end]))
    )


def _whole_words(text: str, start: int, end: int) -> Span:
    while start < end and _is_ornament(text[start]):
        start += 1
    while start < end and _is_ornament(text[end - 1]):
        end -= 1
    while 0 < start < end and _inside_word(text, start):
        start -= 1
    while start < end < len(text) and _inside_word(text, end):
        end += 1
    return start, end


@lru_cache(_CHARACTERS_REMEMBERED)
def _is_ornament(character: str) -> bool:
    """A space, an emoji, or one of the marks that emoji are joined and varied by."""
    return character.isspace() or category(character) in ("So", "Sk", "Cf") or character == "\ufe0f"


def _inside_word(text: str, index: int) -> bool:
    return _is_latin(text[index - 1]) and _is_latin(text[index])  # Chinese has no such edges.


@lru_cache(_CHARACTERS_REMEMBERED)
def _is_latin(character: str) -> bool:
    folded = fold(character)
    return folded.isalpha() and folded < "\u0250"
