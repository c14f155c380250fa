"""One clean line from typeset text: exponents kept, citation numbers and stray marks gone."""

import html
import re
from collections.abc import Sequence

from askwell.text.language import HAN

# Readers wrap raised text in these, and `tidy` settles its meaning from the words around it.
RAISE, LOWER = "⟬", "⟭"
CITATION = f"{RAISE}#{LOWER}"
NUMBER_LIST = re.compile(r"[\[(［]?\s*\d{1,3}(?:\s*[,，;–—−-]\s*\d{1,3})*\s*,?[\])］]?")
BULLET = re.compile(r"\s*(?:[•●○◦▪■□☐❑❏◆◇►▶➢➤✓✔·‣\ue000-\uf8ff]\s*|[-*+–—]\s+(?!\d))")
# Word stores what is typed in the Symbol font as private-use characters, and so do its PDFs.
SYMBOL_FONT = {
    0xF000 + code: character
    for code, character in zip(
        b" +-<=>abgdeklmcD\xa3\xb3\xb0\xb1\xb4\xb7\xb9\xbb\xae\xd2\xe2\xd4\xe4",
        " +−<=>αβγδεκλμχΔ≤≥°±×•≠≈→®®™™",
        strict=True,
    )
}
_ITEM_NUMBER = re.compile(r"\s*(?:\(?(?:\d{1,2}|[a-h])[.)]\s|\[\d{1,3}\]|\d{1,2}、|（\d{1,2}）)")
_SENTENCE_END = re.compile(rf"[.?!。？！][\"'”’)）\]]*(?:{RAISE}[^{LOWER}]*{LOWER})*\s*\Z")
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\ud800-\udfff]"
)
_LIGATURE = re.compile("[ﬀ-ﬄ]")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
_CITATIONS = rf"{CITATION}(?:[ ,;–—−-]{{0,3}}{CITATION})*"
_CITED = re.compile(rf" ?(?:[\[(] ?{_CITATIONS} ?[\])]|{_CITATIONS})")
_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_GLUED_CITATION = re.compile(
    rf"(?<=[a-z.,;”\"){HAN}。，；])(?:[\[［]\d{{1,3}}(?:[,，–-] ?\d{{1,3}})*[\]］])+(?![A-Za-z-])"
)
_TYPED_CITATION = re.compile(r"(?:(?<=[a-z][.,;])|(?<=[a-z]{5}))[¹²³⁴-⁹][⁰¹²³⁴-⁹˒⁻]*(?!\S)")
_POWER = re.compile(r"[+−–-]?\d{1,2}(?:\.\d+)?")
_BASE = re.compile(r"(?:(?<![\w.,-])10|[×x]10|(?<![\w.,-])\d|\be)\Z")
_UNIT = re.compile(
    r"(?:(?<![A-Za-z])(?:[kcdmnµμu]?m|in|ft|s|[RrIXx]|(?i:chi|tau|eta|omega))|[χτηω])\Z"
)
_FOOTNOTE_MARK = re.compile(r"(?:[*†‡§¶#‖]+|[a-z]|\d{1,3})(?:[, ]+(?:[*†‡§¶#‖]+|[a-z]|\d{1,3}))*")
_AS_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_INLINE_TAG = re.compile(r"</?(?:sub|i|b|em|strong)>")


def raised(text: str) -> str:
    return f"{RAISE}{text}{LOWER}"


def tidy(text: str) -> str:
    """
    >>> tidy(f"Up to 10{raised('3')} cells per mm{raised('3')}\\n were seen.{raised('4,7')}")
    'Up to 10^3 cells per mm³ were seen.'
    """
    text = " ".join(_INVISIBLE.sub("", text).split())
    if "[" in text or "［" in text:
        text = _GLUED_CITATION.sub("", text)
    if text.isascii():
        return text
    text = _LIGATURE.sub(lambda found: _LIGATURES[found[0]], _TYPED_CITATION.sub("", text))
    if RAISE in text or LOWER in text:
        text = _CITED.sub("", text).replace(LOWER + RAISE, "")
        text = _RAISED.sub(_settle_raised, text).replace(RAISE, "").replace(LOWER, "")
    return " ".join(text.split())


def _settle_raised(found: re.Match[str]) -> str:
    mark = found[1].strip()
    gap = " " if found[1].endswith(" ") else ""
    before = found.string[max(0, found.start() - 8) : found.start()]
    after = found.string[found.end() : found.end() + 4]
    if _BASE.search(before) and (_POWER.fullmatch(mark) or mark in ("n", "x")):
        return f"^{mark}{gap}"
    is_unit_power = mark in ("2", "3") and _UNIT.search(before)
    is_signed = re.fullmatch(r"\d?[+−–-]|[−–-]\d", mark)
    is_isotope = (
        mark.isdigit()
        and before[-1:] in ("", " ", "(", "[", "-")
        and re.match(r"[A-Z](?![a-z]{2})", after)
    )
    if is_unit_power or is_signed or is_isotope:
        return mark.translate(_AS_RAISED) + gap
    if not mark or NUMBER_LIST.fullmatch(mark) or _FOOTNOTE_MARK.fullmatch(mark):
        # A number between two words may have stood where their space would be.
        return " " if before[-1:].isascii() and after[:1].isalpha() and after.isascii() else gap
    if re.fullmatch(r"st|nd|rd|th|[®™©°].*", mark) or not before[-1:].isalnum():
        return mark + gap
    return f"^{mark}{gap}"


def without_inline_tags(text: str) -> str:
    """Exports of abstracts keep a few tags in what is otherwise plain text."""
    if "</" not in text:
        return text
    text = text.replace("<sup>", RAISE).replace("</sup>", LOWER)
    return html.unescape(_INLINE_TAG.sub("", text))


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-40:]) is not None


def starts_item(text: str) -> bool:
    return bool(BULLET.match(text) or _ITEM_NUMBER.match(text))


def is_wide(character: str) -> bool:
    return _WIDE.match(character) is not None


def printed_width(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_WIDE.findall(text))


def join_lines(lines: Sequence[str]) -> str:
    """Wrapped lines as one. Chinese takes no space, nor does the rest of a compound or address."""
    parts: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if parts and not _runs_on(parts[-1], line):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def _runs_on(before: str, after: str) -> bool:
    if is_wide(before[-1]) or is_wide(after[0]):
        return True
    if re.search(r"\w[-–—/]\Z", before[-2:]):
        return not re.match(r"(?:and|or|to) ", after)
    last_word, next_word = before.rsplit(None, 1)[-1], after.split(None, 1)[0]
    is_rest = re.match(r"\w\S*/|(?:html?|pdf)\b", next_word)
    return "://" in last_word and (last_word[-1] in "/_" or bool(is_rest))
