"""Reference lists, which cite claims without making them."""

import re
from collections.abc import Iterator, Sequence

from askwell.readers.passages import GUESSED, Passage

_NUMBERED = r"[\W\d]{0,8}(?:[IVX]{1,5}\.\s*)?"
_HEADING = re.compile(
    _NUMBERED + r"(?:(?:[a-z]+ ){0,2}references(?: (?:and|&) [a-z ]{1,20}| cited)?"
    r"|reference list|bibliography|(?:works|literature) cited|citations"
    r"|further reading|external links|pre-publication history"
    r"|[参參]\s*考\s*(?:文\s*[献獻]|[资資]\s*料))\W{0,3}",
    re.IGNORECASE,
)
# These also head real content, such as the food sources of a vitamin.
_DOUBTFUL_HEADING = re.compile(
    _NUMBERED + r"(?:(?:article )?sources?|reference|(?:end|foot)?notes|[资資]料[来來]源)\W{0,3}",
    re.IGNORECASE,
)
_YEAR_OR_ADDRESS = re.compile(r"\b(?:19|20)\d\d\b|https?://|www\.|\bdoi\b", re.IGNORECASE)
_AUTHORS = re.compile(
    r"[\W\d]{0,8}(?:[a-z]{2,3} ){0,2}[A-Z][\w'’-]+,? "
    r"(?:[A-Z](?:-?[A-Z]){0,2}[.,] |(?:[A-Z]\. ?)+[,(& ])"
)
_VOLUME_AND_PAGE = re.compile(
    r"(?:19|20)\d\d[\w ]{0,8}; ?\d+ ?(?:\([^)]{1,12}\))? ?[:;] ?\w{0,2}\d"
    r"|\((?:19|20)\d\d[a-z]?\)\. .{10,300}\d[-–]\d|\bdoi(?::|\.org/) ?10\."
)
_CHINESE_ENTRY = re.compile(r"[\[［][JMDC](?:/OL)?[\]］] ?[.．]")
_NUMBERED_ENTRY = re.compile(
    r"\[?\d{1,3}[.\]] ?[^.]{2,300}\. .{0,400}[.;,] (?:19|20)\d\d(?:\.\Z|;)"
)
_LONGEST_ENTRY = 700
_FEWEST_ENTRIES = 3  # That make a list with no heading over it.
_MOST_UNDATED_ENTRIES = 3  # In a row. An entry that was broken in two has one such half.


def is_references_heading(text: str) -> bool:
    return _HEADING.fullmatch(text) is not None


def without_references(passages: Sequence[Passage]) -> Iterator[Passage]:
    under_doubtful_heading = False
    place = 0
    while place < len(passages):
        passage = passages[place]
        if is_references_heading(passage.text):
            place = _end_of_list(passages, place)
            continue
        if (end := _end_of_numbered_entries(passages, place)) - place >= _FEWEST_ENTRIES:
            place = end
            continue
        if passage.level or _DOUBTFUL_HEADING.fullmatch(passage.text):
            under_doubtful_heading = bool(_DOUBTFUL_HEADING.fullmatch(passage.text))
        if passage.level or not _is_entry(passage.text, suspected=under_doubtful_heading):
            yield passage
        place += 1


def _end_of_list(passages: Sequence[Passage], heading: int) -> int:
    """At the next heading or, where headings go by their look, after the last entry."""
    level = passages[heading].level or GUESSED
    is_marked_up = level < GUESSED and passages[heading].page is None
    end = heading + 1
    for place in range(end, len(passages)):
        passage = passages[place]
        if 0 < passage.level <= level and not _YEAR_OR_ADDRESS.search(passage.text):
            # Under a bare line there may be only more of a table of contents.
            return place if passages[heading].level or end > heading + 1 else end
        if _YEAR_OR_ADDRESS.search(passage.text):
            end = place + 1
        elif not is_marked_up and place - end >= _MOST_UNDATED_ENTRIES:
            return end
    return len(passages) if passages[heading].level else end


def _end_of_numbered_entries(passages: Sequence[Passage], start: int) -> int:
    places = range(start, len(passages))
    return next((p for p in places if not _NUMBERED_ENTRY.match(passages[p].text)), len(passages))


def _is_entry(text: str, *, suspected: bool) -> bool:
    if len(text) > _LONGEST_ENTRY:
        return False
    if _CHINESE_ENTRY.search(text):
        return True
    if suspected:
        has_address = "://" in text or re.search(r"(?:[.,] |\()(?:19|20)\d\d[).;]", text)
        return bool(has_address or _VOLUME_AND_PAGE.search(text))
    return bool(_AUTHORS.match(text) and _VOLUME_AND_PAGE.search(text))
