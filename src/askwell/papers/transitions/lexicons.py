"""Tags that jieba does not give: English parts of speech, and NNID-JM's typed nouns."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from askwell.errors import AskwellError
from askwell.intent.labelled import LabelledQuestion, read_texts
from askwell.text.fold import fold


def english_tags(words: Iterable[str]) -> dict[str, str]:
    """Each English word's usual Penn tag, from Brill's lexicon or else from its ending."""
    english = [word for word in words if word.isascii() and word.isalpha()]
    if not english:
        return {}
    from textblob.en import parser

    return {word: parser.find_tags([word])[0][1] for word in english}


def read_lexicon(folder: Path) -> dict[str, str]:
    """From a file for each type, such as `medicine.txt`, with one name a line."""
    files = sorted(folder.glob("*.txt"))
    if not files:
        raise AskwellError(
            f"'{folder}' is not a folder of .txt files. Give one with a file for each type, "
            "such as medicine.txt, that has one name a line."
        )
    return _typed((name, file.stem) for file in files for name in read_texts(file))


def mention_lexicon(questions: Iterable[LabelledQuestion]) -> dict[str, str]:
    lexicon = _typed((m.text, m.concept) for q in questions for m in q.mentions or ())
    if not lexicon:
        raise AskwellError(
            "nnid-jm needs typed names, and the data marks no mentions. Give --lexicon DIR."
        )
    return lexicon


def _typed(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    kinds = defaultdict[str, Counter[str]](Counter)
    for name, kind in names:
        kinds["".join(fold(name).split())][kind] += 1
    return {name: f"noun_{counts.most_common(1)[0][0]}" for name, counts in kinds.items()}
