"""Where the sentences of a text begin and end: sentencex's breaks, mended for medical text."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

# sentencex takes quadratic time on Chinese, so it is shown this much at a time.
_WINDOW = 2_000
_CONTEXT = 40
# sentencex never splits inside quotes or brackets. Past this length, one was left open.
_LONGEST_QUOTATION = 400

_SURROGATE = re.compile("[\ud800-\udfff]")
_ENCLOSER = re.compile("[\"'‘’“”«»「」『』《》()（）\\[\\]【】]")
_CLOSERS = re.compile(r"[)）\]】”’」』»]+[.。]?|[\"']+(?!\S)")
_LETTER = re.compile(r"[^\W\d_]")
_LIST_NUMBER = re.compile(r"\(?\d{1,3}(?:\.\d{1,2})*[.)]\s*")

# The words after which a lone capital is a name, as in "vitamin D", and not an initial.
_LETTERED = (
    "vitamins?|itis|ase|influenza|flu|hep|strep|types?|groups?|class|grade|stage|phase|factor|part"
    "|protein|globulin|cyclin|statin|toxin|mycin|tericin|cillin|sporine?|troponin|philia|virus"
    "|antigen|complex|chromosome|syndrome|category|schedule|plan|arm|appendix|table|figure"
)
_MISSED_END = re.compile(
    rf"""(?: (?i:{_LETTERED})\ [A-Z]\.
           | \b[A-Z],?\ (?:and|or)\ [A-Z]\.
           | \d\ ?(?:[hdgsyLM]|mo|wk|yr|hr|min|sec|°\ ?[CF])\.
           | (?:/(?:d|h|L)|\bpH|[a-z]{{2}}\ [A-Z]{{2,}})\.
           | [a-z]{{3}}[.?!]\)
           | [a-z]{{3}}\.\d{{1,3}}(?:[,–-]\d{{1,3}})*
         )\Z""",
    re.VERBOSE,
)
_BEFORE_CAPITAL = re.compile(r"[.)\d](?=\s+[“\"(]?(?:[A-Z][a-z]|[A-Z]{2}|[AI]\s))")
_ABBREVIATION = re.compile(
    r"""\b(?: (?i:et\ al|spp?|ssp|subsp|var|approx|ca|cf|resp|incl|excl|esp|max|min|vs?|viz|etc
                 |figs?|tabs?|refs?|eqs?|suppl|vol|pp?|wt|conc|inj|caps?|tb?sp|oz|lbs?|hrs?|yrs?)
             | (?:[A-Za-z]\.)+[A-Za-z] | [A-Z][a-z] | Inc | Ltd | Staph | Strep
          )\.\Z""",
    re.VERBOSE,
)
_NEVER_LAST = re.compile(r"(?:\b(?i:e\.g|i\.e|vs|cf|figs?)\.|\bet al\.\s*\[[^\]]*\])\Z")
_RUN_TOGETHER = re.compile(r"(?<!www)(?<=[a-z\d)\]%]{2})\.(?!(?:Com|Net|Org|Gov)\b)[A-Z][a-z ]")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, in code points and without the space around it.

    >>> text = "She takes vitamin D. Levels rose (Fig. 2). 头痛好了。"
    >>> [text[start:end] for start, end in sentence_spans(text)]
    ['She takes vitamin D.', 'Levels rose (Fig. 2).', '头痛好了。']
    """
    text = _SURROGATE.sub("\ufffd", text)
    spans: list[tuple[int, int]] = []
    cuts = sorted({0, len(text), *_proposed_cuts(text), *_missed_cuts(text)})
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if not (trimmed := piece.strip()):
            continue
        start += len(piece) - len(piece.lstrip())
        end = start + len(trimmed)
        if spans and _continues(text, spans[-1], (start, end)):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _proposed_cuts(text: str) -> Iterator[int]:
    for start, end in pairwise([0, *_sentencex_cuts(text), len(text)]):
        yield _past_closers(text, end)
        if end - start > _LONGEST_QUOTATION:
            bare = _ENCLOSER.sub(" ", text[start:end])
            for left, right in pairwise([0, *_sentencex_cuts(bare)]):
                yield _past_closers(text, start + left + len(bare[left:right].rstrip()))


def _sentencex_cuts(text: str) -> Iterator[int]:
    start = 0
    while True:
        window = text[start : start + _WINDOW]
        # Its English rules know Chinese punctuation too, and Chinese text quotes English.
        found = sentencex.get_sentence_boundaries("en", window)
        cuts = [start + sentence["start_index"] for sentence in found[1:]]
        if start + _WINDOW >= len(text):
            yield from cuts
            return
        edge = start + _WINDOW - _CONTEXT
        cuts = [cut for cut in cuts if start < cut < edge]
        yield from cuts
        start = cuts[-1] if cuts else edge - _CONTEXT


def _past_closers(text: str, cut: int) -> int:
    closers = _CLOSERS.match(text, cut, cut + _CONTEXT)
    return closers.end() if closers and not text[cut - 1].isspace() else cut


def _missed_cuts(text: str) -> Iterator[int]:
    for mark in _BEFORE_CAPITAL.finditer(text):
        if _MISSED_END.search(text, max(0, mark.end() - 16), mark.end()):
            yield mark.end()


def _continues(text: str, before: tuple[int, int], after: tuple[int, int]) -> bool:
    """Whether the cut between two pieces is a false one."""
    end, start = before[1], after[0]
    if text.count("\n", end, start) > 1:
        return False
    if _LIST_NUMBER.fullmatch(text, *before):
        return True
    if not _LETTER.search(text, *after):
        return not _LIST_NUMBER.fullmatch(text, *after) or _ends_with(_ABBREVIATION, text, end)
    first = text[start]
    if first in ",;:，；：、" or _ends_with(_NEVER_LAST, text, end):
        return True
    if end == start and text[end - 1] == "." and first.isascii():
        return not _RUN_TOGETHER.match(text, end - 1)
    opens_sentence = first.isupper() or (first.isalpha() and not first.islower())
    return not opens_sentence and _ends_with(_ABBREVIATION, text, end)


def _ends_with(pattern: re.Pattern[str], text: str, end: int) -> bool:
    return pattern.search(text, max(0, end - 24), end) is not None
