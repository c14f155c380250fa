"""The language of a text, as far as its script tells."""

import re
from typing import Literal

Language = Literal["en", "zh", "other"]

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_LATIN = "A-Za-z\u00c0-\u024f\u1e00-\u1eff\uff21-\uff3a\uff41-\uff5a"
_KANA = "\u3041-\u3096\u30a1-\u30fa"

_HAN_CHARACTER = re.compile(f"[{HAN}]")
_KANA_CHARACTER = re.compile(f"[{_KANA}]")
_LATIN_WORD = re.compile(f"[{_LATIN}]+")
# Two letters or more: a lone Greek letter is a symbol, as in "β blocker".
_OTHER_WORD = re.compile(rf"[^\W\d_{HAN}{_LATIN}]{{2,}}")


def language_of(text: str) -> Language:
    """`zh` for Han script, `en` for Latin script or no letters, and `other` for the rest.

    Only the intent model tells English from other languages in Latin script.

    >>> [language_of(text) for text in ("做MRI多少钱", "Is 枸杞 good for eyes?", "頭が痛いです")]
    ['zh', 'en', 'other']
    """
    if text.isascii():
        return "en"
    han = len(_HAN_CHARACTER.findall(text))
    latin = len(_LATIN_WORD.findall(text))
    other = len(_OTHER_WORD.findall(text))
    japanese = len(_KANA_CHARACTER.findall(text)) * 5 > han > latin
    if japanese or other > latin + han:
        return "other"
    return "zh" if han and han >= latin else "en"
