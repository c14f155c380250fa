"""How a question and a sentence are laid out for the judge, in training and in use."""

from collections.abc import Sequence
from typing import NamedTuple

from askwell.errors import AskwellError
from askwell.runtime.pieces import CLS, SEP, UNK
from askwell.text.limits import check_text

MOST_QUESTION_CHARACTERS = 5_000

# A title only says what the page is about, and its opening words do that.
TITLE_PIECES = 24

_SENTENCE, _QUESTION, _TITLE, _SHARED = range(4)
TYPE_COUNT = 2 * _SHARED


class Pair(NamedTuple):
    question: str
    sentence: str
    title: str = ""


def lay_out(
    question: Sequence[int], sentence: Sequence[int], title: Sequence[int]
) -> dict[str, list[int]]:
    """`[CLS] title [SEP] sentence [SEP] question [SEP]`, with a type for each piece.

    The type gives the part, and whether the other side has the same piece: a small network
    otherwise takes vitamin K for vitamin D.
    """
    title = title[:TITLE_PIECES]
    asked, said = set(question) - {UNK}, {*sentence, *title} - {UNK}
    ids, types = [CLS], [_SENTENCE]
    for pieces, part, other_side in (
        (title, _TITLE, asked),
        (sentence, _SENTENCE, asked),
        (question, _QUESTION, said),
    ):
        if pieces:
            ids += [*pieces, SEP]
            types += [part + _SHARED * (piece in other_side) for piece in (*pieces, SEP)]
    return {"ids": ids, "types": types}


def check_pair(pair: Pair) -> Pair:
    if not check_text(pair.question, "question", MOST_QUESTION_CHARACTERS).strip():
        raise AskwellError("The question is empty. Give a question to judge the sentence against.")
    check_text(pair.sentence, "sentence")
    check_text(pair.title, "title")
    return pair
