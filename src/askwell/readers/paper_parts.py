"""Which parts of a paper report what it found, and which only say what it set out to do."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from askwell.readers.passages import GUESSED, Passage
from askwell.text.sentences import sentence_spans


class Part(Enum):
    """A heading that names several parts, such as "Methods and results", is the first of them."""

    RESULTS = auto()
    CONCLUSIONS = auto()
    METHODS = auto()
    AIM = auto()
    BACKGROUND = auto()
    ABSTRACT = auto()
    BACK_MATTER = auto()

    @property
    def is_finding(self) -> bool:
        return self in (Part.RESULTS, Part.CONCLUSIONS, Part.ABSTRACT)


_WORDS = {
    Part.RESULTS: "result finding synthesis 结果 結果",
    Part.CONCLUSIONS: "conclusion discussion interpretation implication significance meaning "
    "limitation recommendation 结论 結論 讨论 討論",
    Part.METHODS: "method methodology design setting participant patient subject material "
    "population intervention exposure measure measurement selection extraction criteria "
    "statistical statistic search source procedure registration 方法 对象 對象 材料 资料 資料",
    Part.AIM: "aim objective purpose goal hypothesis question 目的 目标 目標",
    Part.BACKGROUND: "background introduction context importance rationale 背景 引言 前言",
    Part.ABSTRACT: "abstract 摘要",
    Part.BACK_MATTER: "acknowledgement acknowledgment funding contribution interest disclosure "
    "abbreviation keyword 致谢 致謝 关键词 關鍵詞",
}
_PARTS = {word: part for part, words in _WORDS.items() for word in words.split()}
_FILLERS = frozenset(
    {"and", "of", "the", "study", "main", "primary", "secondary", "key", "principal", "author"}
    | {"data", "research", "review", "outcome", "analysi", "collection", "relevance", "strategy"}
    | {"experimental", "trial", "clinical", "competing", "conflict", "eligibility", "recent"}
    | {"与", "與", "和", "及", "研究"}
)
_CHINESE_WORD = "|".join(word for word in (*_PARTS, *sorted(_FILLERS)) if not word.isascii())
_WORD = re.compile(rf"[a-z]+|{_CHINESE_WORD}|[^\W\d_]")
_NUMBERING = re.compile(r"\W*(?:[IVX]+\.|[一二三四五六七八九十]+、)")
_LABEL = re.compile(
    r"(?:^|(?<=[.?!)\]:;] )|(?<=[a-z)]\.)|(?<=[。；？！】：])|(?<=[。；？！】：] ))"
    rf"(?:[\[【](?P<bracketed>[^\[\]【】]{{2,40}})[\]】][:：]?"
    r"|(?P<colon>[A-Z][A-Za-z,&/'’() ]{2,50}?) ?[:：]"
    r"|(?P<capitals>[A-Z]{3,}(?:(?:,? |/| & )[A-Z']{2,})*)\.?(?= [A-Z\d(])"
    rf"|(?P<chinese>(?:{_CHINESE_WORD}){{1,4}})[:： ]) ?"
)
_STATED_AIM = re.compile(
    r"(?:(?:The|Our) (?:\w+ )?(?:aim|objective|purpose|goal)s? of (?:this|our|the present) "
    r"|Our (?:aim|objective|purpose|goal)s? (?:was|were) to "
    r"|(?:Here,? we|We|This (?:study|trial|review|paper)) (?:therefore )?"
    r"(?:(?:aimed|aims|sought|set out) to|hypothesi[sz]ed that"
    r"|(?:investigated|examined|tested|assessed|evaluated) (?:whether|if|the hypothesis)) "
    r"|本(?:研究|文)(?:旨在|的目的))"
)
_ALSO_REPORTS = re.compile(r"\b(?:and|but) (?:we )?(?:found|show|observed)|发现|發現")


def part_named(heading: str) -> Part | None:
    """The part that a heading names, if it names nothing else.

    >>> part_named("2. Patients and methods"), part_named("Methods of birth control")
    (<Part.METHODS: 3>, None)
    """
    if len(heading) > 80:
        return None
    parts = set()
    for word in _WORD.findall(_NUMBERING.sub("", heading, count=1).lower()):
        singular = word.removesuffix("s")
        if part := _PARTS.get(word) or _PARTS.get(singular):
            parts.add(part)
        elif singular and singular not in _FILLERS:
            return None
    return min(parts, key=lambda part: part.value, default=None)


def is_paper(passages: Sequence[Passage]) -> bool:
    """Whether the headings and labels are a paper's. A page for patients may share one or two."""
    labels = [name for p in passages if not p.level for _, name in _labels(p.text)]
    labelled = set(map(part_named, labels))
    parts = labelled | {part_named(p.text) for p in passages if p.level}
    parts -= {None, Part.BACK_MATTER}
    sets_up = {Part.AIM, Part.BACKGROUND, Part.METHODS}
    if labelled & sets_up and (
        Part.RESULTS in labelled
        or (
            Part.CONCLUSIONS in labelled and (Part.AIM in labelled or all(map(str.isupper, labels)))
        )
    ):
        return True
    if labels and labels[0].isupper() and part_named(labels[0]) in (Part.AIM, Part.BACKGROUND):
        return True
    return len(parts) > 2 and (Part.ABSTRACT in parts or {Part.METHODS, Part.RESULTS} <= parts)


def with_labels_as_headings(passages: Sequence[Passage]) -> Iterator[Passage]:
    """`AIM: ... RESULTS: ...` as headings and paragraphs."""
    for passage in passages:
        start = 0
        for found, name in () if passage.level else _labels(passage.text):
            yield passage._replace(text=passage.text[start : found.start()].strip())
            yield Passage(name, GUESSED, passage.page)
            start = found.end()
        yield passage._replace(text=passage.text[start:])


def _labels(text: str) -> Iterator[tuple[re.Match[str], str]]:
    for found in _LABEL.finditer(text):
        if part_named(name := found[found.lastindex or 0]):
            yield found, name


def split_off_aims(text: str) -> Iterator[tuple[str, bool]]:
    """The text in runs, each with whether it may be a finding: "We aimed to show..." is not."""
    done = 0
    for start, end in sentence_spans(text) if _STATED_AIM.search(text) else ():
        if _STATED_AIM.match(text, start) and not _ALSO_REPORTS.search(text, start, end):
            if before := text[done:start].strip():
                yield before, True
            yield text[start:end], False
            done = end
    if rest := text[done:].strip():
        yield rest, True
