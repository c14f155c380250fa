"""One spelling for the many ways to type a character, without moving any offset."""

import unicodedata
from functools import cache
from typing import Any

_PLAIN_PUNCTUATION = dict(zip("‘’‚“”„‐‑‒–—−", "'''\"\"\"------", strict=True))
_FIRST_HAN = "\u3400"


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def _fold_character(character: str) -> str:
    if unicodedata.category(character) in ("Cc", "Cs", "Zs", "Zl", "Zp"):
        return " "
    for variant in (unicodedata.normalize("NFKC", character).lower(), character.lower()):
        if len(variant) == 1:
            character = variant
            break
    if character >= _FIRST_HAN and len(simplified := _simplifier().convert(character)) == 1:
        return str(simplified)
    return _PLAIN_PUNCTUATION.get(character, character)


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = self[code] = _fold_character(chr(code))
        return folded


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Lower case, half width, simplified script and plain spaces, one character for one.

    >>> fold("ＣＯＶＩＤ－１９\\n頭痛")
    'covid-19 头痛'
    """
    return text.translate(_FOLDS)
