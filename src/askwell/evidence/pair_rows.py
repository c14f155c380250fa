"""The question, sentence and title in a row of a user's file."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from askwell.errors import AskwellError
from askwell.evidence.pairs import Pair, check_pair
from askwell.readers.columns import matching_columns

PAIR_QUESTION_NAMES = ("question", "query", "claim", "问题")
PAIR_SENTENCE_NAMES = ("sentence", "evidence", "text", "句子")
_TITLE = ("title", "标题")
PAIR_COLUMNS = (*PAIR_QUESTION_NAMES, *PAIR_SENTENCE_NAMES)

_matching = lru_cache(maxsize=256)(matching_columns)


def cell(values: Mapping[str, Any], names: tuple[str, ...]) -> Any:
    columns = _matching(tuple(values), names)
    return values[columns[0]] if columns else None


def pair_of(
    values: Mapping[str, Any],
    question_column: str | None = None,
    sentence_column: str | None = None,
) -> Pair:
    """A column that is not named is found by its usual names."""
    if question_column:
        question = cell(values, (question_column,))
    else:
        # Fact-checking sets pair a claim with evidence, and may give its topic as a question.
        is_fact_check = cell(values, ("evidence",)) is not None
        claim = is_fact_check and cell(values, ("claim",))
        question = claim or cell(values, PAIR_QUESTION_NAMES)
    sentence = cell(values, (sentence_column,) if sentence_column else PAIR_SENTENCE_NAMES)
    if question is None or sentence is None:
        raise AskwellError(
            f"The row has no {'question' if question is None else 'sentence'}. Its columns are "
            f"{', '.join(map(repr, list(values)[:20])) or 'none'}. Give a question and a sentence."
        )
    return check_pair(Pair(question, sentence, str(cell(values, _TITLE) or "")))
