"""Typeset lines as one text, with the words that were broken at line ends made whole."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from askwell.readers.typography import join_lines

_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
# Words that keep their hyphen when a line happens to end on it.
_COMPOUND_START = re.compile(r"(?:self|non|well|long|short|high|low|all|half|double|follow|cross)")
_COMPOUND_END = re.compile(
    r"based|related|associated|induced|controlled|specific|dependent|resistant|free|term|blind"
    r"|risk|old|like|up|acting|containing|threatening"
)


def count_words(lines: Iterable[str]) -> Counter[str]:
    return Counter(word for line in lines for word in _WORD.findall(line.lower()))


def unwrapped(lines: Sequence[str], words: Counter[str]) -> str:
    texts = [lines[0]]
    for line in lines[1:]:
        if _is_hyphenation(texts[-1], line, words):
            texts[-1] = texts[-1][:-1] + line
        else:
            texts.append(line)
    return join_lines(texts)


def _is_hyphenation(before: str, after: str, words: Counter[str]) -> bool:
    """Whether the typesetter added the hyphen. The document's other spellings decide first."""
    start = re.search(r"(\S*?)([A-Z]?[a-z]+)-\Z", before[-60:]) if before[-1] == "-" else None
    end = re.match(r"[a-z]+", after)
    if not start or not end or "/" in start[1] or end[0] in ("and", "or", "to"):
        return False
    if start[1][-1:].isalnum():  # A name such as HBsAg, which no typesetter would break.
        return False
    head, tail = start[2].lower(), end[0]
    solid, hyphenated = words[head + tail], words[f"{head}-{tail}"]
    if solid != hyphenated:
        return solid > hyphenated
    # Each half was counted once from this very break.
    are_both_words = words[head] > 1 and words[tail] > 1 and min(len(head), len(tail)) > 3
    return not (are_both_words or _COMPOUND_START.fullmatch(head) or _COMPOUND_END.fullmatch(tail))
