"""Downloads the pretrained models, and cuts each to its vocabulary and size."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import numpy as np

from askwell.evidence.pairs import Pair
from askwell.text.language import HAN
from askwell.training.bases import Base
from askwell.training.evidence_network import evidence_examples
from askwell.training.examples import Batch
from askwell.training.vocabulary import Vocabulary
from recipes.shrink import with_inner, with_layers
from recipes.work import Work, log

LARGE_NLI = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
MULTILINGUAL_NLI = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
CHINESE_BERT = "google-bert/bert-base-chinese"
SMALL_NLI = "cross-encoder/nli-deberta-v3-xsmall"
MULTILINGUAL_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_MINILM = "sentence-transformers/all-MiniLM-L6-v2"

_TEACHER_REACH = 64
_JUDGE_LAYERS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
_INNER = 768


def _questions(work: Work, language: str) -> list[str]:
    labelled = [row["text"] for row in work.read(f"intent-{language}-train")]
    names = [name for kind in work.read(f"names-{language}")[0].values() for name in kind]
    return labelled * 2 + work.read(f"intent-{language}-texts") + names


def _evidence(work: Work, language: str, passage_step: int = 1) -> list[str]:
    labelled = sorted({text for row in work.read(f"evidence-{language}-train") for text in row[:3]})
    passages = work.read(f"passages-{language}")[::passage_step]
    return labelled * 2 + [sentence for *_, sentences in passages for sentence in sentences]


def _keeping_mention_edges(vocabulary: Vocabulary, rows: Sequence[Any]) -> Vocabulary:
    """Drop Chinese pieces that often straddle the edge of a mention, which no tag could mark."""
    names = list(vocabulary.pieces)
    uses, straddles = Counter[str](), Counter[str]()
    encoded = vocabulary.tokenizer().split_all([row["text"] for row in rows])
    for row, pieces in zip(rows, encoded, strict=True):
        edges = {mention[edge] for mention in row["mentions"] for edge in ("start", "end")}
        for piece, (start, end) in zip(pieces.ids, pieces.spans, strict=True):
            uses[names[piece]] += 1
            straddles[names[piece]] += any(start < edge < end for edge in edges)
    chinese_word = re.compile(f"▁?[{HAN}]{{2,}}").fullmatch
    return vocabulary.only(
        {name for name in names if not (chinese_word(name) and straddles[name] > uses[name] / 10)}
    )


def _sample(base: Base, pairs: Sequence[Pair]) -> Batch:
    short = [pair for pair in pairs if len(pair.question + pair.sentence) < 220]
    chosen = Random(0).sample(short, 400)
    return evidence_examples(chosen, base.tokenizer).batch(np.arange(len(chosen)))


def prepare(work: Work) -> None:
    def save(name: str, base: Base) -> None:
        base.save(work.path / "bases" / name)
        log(name, base.shape)

    def cut(texts: Sequence[str], size: int) -> Callable[[Vocabulary], Vocabulary]:
        return lambda vocabulary: vocabulary.pruned(texts, size)

    asked = {language: _questions(work, language) for language in ("en", "zh")}
    said = {language: _evidence(work, language) for language in ("en", "zh")}
    english, chinese = asked["en"] + said["en"], asked["zh"] + said["zh"]
    some_english = asked["en"] + _evidence(work, "en", passage_step=4)
    pairs = {
        language: [Pair(*row[:2]) for row in work.read(f"evidence-{language}-train")]
        for language in ("en", "zh")
    }

    for name, source, vocabulary in (
        ("large", LARGE_NLI, cut(english, 30_000)),
        ("multilingual", MULTILINGUAL_NLI, cut(some_english + chinese, 30_000)),
        ("chinese", CHINESE_BERT, cut(chinese, 7_000)),
    ):
        save(name, Base.pretrained(source, reach=_TEACHER_REACH, cut=vocabulary))

    base = with_layers(Base.pretrained(SMALL_NLI, cut=cut(english, 25_000)), _JUDGE_LAYERS)
    save("judge-en", with_inner(base, _INNER, _sample(base, pairs["en"])))

    base = Base.pretrained(MULTILINGUAL_MINILM, cut=cut(some_english + chinese, 20_000))
    base = with_layers(base, _JUDGE_LAYERS)
    save("judge-zh", with_inner(base, _INNER, _sample(base, pairs["zh"])))

    save("search-en", Base.pretrained(ENGLISH_MINILM, cut=cut(english, 18_500)))
    save("search-zh", Base.pretrained(MULTILINGUAL_MINILM, cut=cut(chinese, 10_500)))

    def cut_for_intent(vocabulary: Vocabulary) -> Vocabulary:
        for _ in range(2):  # Dropping a piece brings others into use.
            vocabulary = _keeping_mention_edges(vocabulary, work.read("intent-zh-train"))
        return vocabulary.pruned(some_english + asked["en"] + asked["zh"], 24_000)

    base = with_layers(Base.pretrained(MULTILINGUAL_MINILM, cut=cut_for_intent), range(6))
    questions = [Pair("", text) for text in asked["en"] * 2 + asked["zh"]]
    save("intent", with_inner(base, _INNER, _sample(base, questions)))
