"""The CHIS 2016 sentences, from JSONL or from the workbooks that the task handed out."""

from pathlib import Path
from typing import NamedTuple

from askwell.errors import AskwellError
from askwell.evidence.labelled import LabelledPair, labelled_of, read_labelled_pairs
from askwell.evidence.pair_rows import pair_of
from askwell.evidence.pairs import Pair
from askwell.papers.chis.published import SUBJECTS
from askwell.readers.rows import open_rows

_SENTENCE_COLUMNS = ("sentences", "sents")
_TRAINING_MARK = "_train_data"


class TaskData(NamedTuple):
    train: list[LabelledPair]
    test: list[LabelledPair]
    unanswered: list[Pair]  # Test sentences with no label: all of them, in the workbooks.
    unlabelled: int  # Rows that were left out for having no label.


def read_task(folder: Path, answers: Path | None = None) -> TaskData:
    """`answers` is a file of labelled test rows, which takes the place of the folder's."""
    if (folder / "train.jsonl").is_file():
        train, left_out = read_labelled_pairs(folder / "train.jsonl")
        data = TaskData(train, [], [], len(left_out))
        answers = answers or folder / "test.jsonl"
    else:
        data = _read_workbooks(folder)
    if answers is None:
        return data
    test, left_out = read_labelled_pairs(answers)
    return TaskData(data.train, test, [], data.unlabelled + len(left_out))


def _read_workbooks(folder: Path) -> TaskData:
    questions = {subject.file: subject.question for subject in SUBJECTS}
    train: list[LabelledPair] = []
    test: list[LabelledPair] = []
    unanswered, unlabelled = [], 0
    for path in sorted(folder.glob("*.xlsx")):
        name = path.stem.lower()
        if question := questions.get(name.removesuffix(_TRAINING_MARK)):
            labelled, blank = _read_workbook(path, question)
            if name.endswith(_TRAINING_MARK):
                train += labelled
                unlabelled += len(blank)
            else:
                test += labelled
                unanswered += blank
    if not train:
        raise AskwellError(
            f"'{folder}' has no CHIS training data. Name a folder with train.jsonl and test.jsonl, "
            f"or with the task's workbooks, such as ecig{_TRAINING_MARK}.xlsx and ecig.xlsx."
        )
    return TaskData(train, test, unanswered, unlabelled)


def _read_workbook(path: Path, question: str) -> tuple[list[LabelledPair], list[Pair]]:
    """Its columns are sentence, relevance and stance, the last two with no usable heading."""
    labelled, blank = [], []
    for row in open_rows(path, expect=_SENTENCE_COLUMNS):
        sentence, relevance, stance, *_ = (*row.values.values(), "", "", "")
        values = {"question": question, "sentence": _repaired(str(sentence))}
        try:
            if row.error:
                raise AskwellError(row.error)
            found = labelled_of(values | {"relevance": relevance, "stance": stance})
        except AskwellError as error:
            raise AskwellError(f"{path}, row {row.number}: {error}") from error
        if found:
            labelled.append(found)
        else:
            blank.append(pair_of(values))
    return labelled, blank


def _repaired(text: str) -> str:
    r"""The test workbooks hold UTF-8 that was read as Latin-1.

    >>> _repaired("sun\xe2\x80\x99s"), _repaired("café")
    ('sun’s', 'café')
    """
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text
