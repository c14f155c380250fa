"""What a source says of a paper as a whole: its date, its kind, and whether it is retracted."""

import datetime
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

RETRACTION_NOTICE = "Retraction notice"

_RETRACTED_TITLE = re.compile(
    r"^\W*(?:RETRACTED|WITHDRAWN)\b(?! [A-Z]{2})|^\W*RETRACTED (?:ARTICLE|PAPER)\b"
    r"|(?i:^\W*(?:retracted|withdrawn)(?: article| paper| publication)?\s*(?:[:：\])]|[–—-] |$)"
    r"|[\[(]retracted(?: article| publication| paper)?(?: in\b|[\]).:]))"
    r"|(?:^|[\[(【（])\s*已?被?撤[稿回](?:声明|聲明|论文|論文|文章)?\s*(?:[:：\])】）\s]|$)"
)
_RETRACTED_BANNER = re.compile(
    r"^\W*RETRACTED(?: ARTICLE)?\W*$|^\W*RETRACTED(?: ARTICLE)?\s*[:：]"
    r"|(?i:^\W*retracted(?: article| publication)?\W*$|^retraction in[: ]"
    r"|(?:^\W*|: )this (?:article|paper|publication|preprint) (?:has been|was|is) "
    r"(?:retracted|withdrawn))"
    r"|^\W*(?:本文|本论文|本論文)已?被?撤[稿回]|^\W*已?撤稿\W*$"
)
_RETRACTED_TYPE = re.compile(r"(?<!not )(?<!non-)\bretracted\b|(?<![未否非])撤稿", re.IGNORECASE)
_NOTICE_TITLE = re.compile(
    r"\W*(?:retraction(?: note| notice)?(?: to| for)?\s*[:：]|notice of retraction)", re.IGNORECASE
)
# The most telling first: a record that is both a review and a meta-analysis is the latter.
_STUDY_TYPES = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        RETRACTION_NOTICE: r"^retraction(?: of publication| notice)?$",
        "Study protocol": r"(?:trial|study) protocol|protocol for",
        "Meta-analysis": r"meta-?analysis|meta ?分析|荟萃分析",
        "Systematic review": r"systematic[ -]review|系统评价",
        "Guideline": r"guideline|指南",
        "Randomized controlled trial": r"(?<!non-)\brandomi[sz]ed\b.{0,60}\btrial|随机对照",
        "Clinical trial": r"clinical trial|临床试验",
        "Observational study": r"(?:observational|cohort|case.control|cross.sectional) study",
        "Case report": r"case[ -]report|病例报告",
        "Review": r"(?<!peer )\breview\b|综述",
        "Comparative study": r"comparative study",
        "Editorial": r"^editorial",
        "Letter": r"^letter",
        "Comment": r"comment(?:ary)?$",
        "Preprint": r"preprint",
    }.items()
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*\.?", re.IGNORECASE)
_YEAR = r"((?:1[6-9]|20)\d\d)"
_YEAR_LAST = re.compile(rf"\s*(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}")
_YEAR_FIRST = re.compile(
    rf"\s*{_YEAR}(?:[-/.年 ]+(\d\d?)(?!\d)(?:[-/.月 ]+(\d\d?)(?!\d))?|(\d\d)(\d\d)\b)"
)


def is_retracted(title: str, types: Iterable[str], opening: Iterable[str]) -> bool:
    """By the title's prefix, a publication type, or a banner among the opening paragraphs."""
    return bool(
        _RETRACTED_TITLE.search(title)
        or any(map(_RETRACTED_TYPE.search, types))
        or any(_RETRACTED_BANNER.search(text[:200]) for text in opening)
    )


def study_type(title: str, types: Iterable[str], *, paper: bool) -> str | None:
    """From the publication types, or from a paper's subtitle: "...: a randomised trial"."""
    if _NOTICE_TITLE.match(title):
        return RETRACTION_NOTICE
    subtitle = title.rpartition(":")[2] if paper and ":" in title else ""
    stated = [text for text in (*types, subtitle) if text and not text.endswith("as Topic")]
    return next((name for name, p in _STUDY_TYPES.items() if any(map(p.search, stated))), None)


def iso_date(text: str | None) -> str | None:
    """As much of a date as is certain. 01/02/2024 could be either month, so it gives the year.

    >>> [iso_date(text) for text in ("2019 Mar 4", "2019 Winter", "2019年3月", "01/02/2024")]
    ['2019-03-04', '2019', '2019-03', '2024']
    """
    if not text:
        return None
    if found := _YEAR_FIRST.match(text):
        year, month, day = found[1], int(found[2] or found[4] or 0), int(found[3] or found[5] or 0)
    elif found := _YEAR_LAST.match(text):
        year, (month, day) = found[3], sorted((int(found[1]), int(found[2])))
        month = month if day > 12 or day == month else 0
    elif found := re.search(rf"(?<!\d){_YEAR}(?!\d)", text):
        year, month, day = found[1], 0, 0
        if name := _MONTH_NAME.search(text):
            month = _MONTHS.index(name[1].lower()) + 1
            number = re.search(r"(?<![\d:])\d\d?(?![\d:])", text)
            day = int(number[0]) if number else 0
    else:
        return None
    try:
        return datetime.date(int(year), month, day).isoformat()
    except ValueError:
        return f"{year}-{month:02}" if 1 <= month <= 12 else year


def web_address(text: str | None) -> str | None:
    """The address if it is http(s). Any other kind is unsafe to show as a link."""
    text = (text or "").strip()
    try:
        parts = urlsplit(text)
    except ValueError:
        return None
    return (
        text if parts.scheme in ("http", "https") and parts.netloc and text.isprintable() else None
    )
