"""The terms that a text is indexed and searched by."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

from askwell.text.fold import fold
from askwell.text.language import HAN

_TOKEN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)(?:'[a-z]{{1,2}}\b)?")
_LABEL = re.compile(r"[a-z]\d{0,2}|\d{1,2}[a-z]?")
_NOT_LETTERS = re.compile(r"[^\w<>%.]+|\.(?!\d)")  # 2.5 mg is not 25 mg.
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
# After these, "a" and "i" are labels and not the article or the pronoun.
_LABELLED = frozenset(
    """class factor grade group hemophilia haemophilia hep hepatitis influenza phase stage
    strep type vitamin""".split()
)
_LABELLED_CHARACTERS = "素型"
_FUNCTION_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being but by can
    could dear did didn do does doesn don each for from had has have having he hello her
    here hi him his how i if im in into is isn it its ive just me more most much my no
    not of on only or other our out please she should so some such than thank thanks
    that the their them then there these they this those to too up us very was we were
    what when where whether which while who whom why will with would you your""".split()
)
_FUNCTION_CHARACTERS = re.compile(
    "什么|怎么样?|怎样|如何|哪些|请问|是不是|能不能|[的了吗呢吧啊呀是]"
)

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()  # PyStemmer is not thread-safe.


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word)
    plain = "".join(letter for letter in letters if letter.isalnum())
    with _stemmer_lock:
        return str(_stemmer.stemWord(plain.lower()))


def terms(text: str) -> list[str]:
    """Stems of Latin words, and characters and their pairs for Chinese, which needs no word list.

    A word followed by a label is also a term with it, so that no vitamin is taken for another.

    >>> terms("Does vitamin C help in Type II diabetes?")
    ['vitamin', 'c', 'vitamin_c', 'help', 'type', '2', 'type_2', 'diabet']
    >>> terms("头痛的原因")
    ['头', '痛', '头痛', '原', '因', '原因']
    """
    found: list[str] = []
    previous = ""
    for han, word in _TOKEN.findall(fold(text)):
        if han:
            if _LABEL.fullmatch(previous):  # 2型
                found.append(f"{previous}_{han[0]}")
            for run in _FUNCTION_CHARACTERS.split(han):
                found += run
                found += map(str.__add__, run, run[1:])
            previous = han[-1]
            continue
        if previous in _LABELLED:
            word = _NUMERALS.get(word, word)
        elif word in _FUNCTION_WORDS:
            previous = ""
            continue
        if stem := _stem(word):
            found.append(stem)
            if previous and len(word) < 4 and _LABEL.fullmatch(word):
                found.append(f"{_stem(previous)}_{word}")
        previous = word
    return found


def labelled_names(text: str) -> dict[str, list[str]]:
    """The names in a text that a letter or a number tells apart, each with its labelled terms.

    >>> labelled_names("I take 2 vitamin D pills"), labelled_names("维生素C和2型糖尿病")
    ({'vitamin': ['vitamin_d']}, {'素': ['素_c'], '型': ['2_型']})
    """
    kinds = {*map(_stem, _LABELLED), *_LABELLED_CHARACTERS}
    names: dict[str, list[str]] = {}
    for term in dict.fromkeys(terms(text)):
        for name in kinds.intersection(term.split("_")) if "_" in term else ():
            names.setdefault(name, []).append(term)
    return names


def letters_of(text: str) -> str:
    """What copies of a text share, whatever their spacing, punctuation, case or script."""
    return _NOT_LETTERS.sub("", fold(text))
