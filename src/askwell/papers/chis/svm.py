"""The two SVMs of Figure 1 for one question, and their cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from sklearn.svm import LinearSVC

from askwell.evidence.arrays import Array
from askwell.evidence.grams import words_of
from askwell.evidence.keyword_svm import RELEVANCES, KeywordSvm, TaskSvm, joined, svm_features
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.paragraph_vectors import ParagraphVectors
from askwell.evidence.results import STANCES
from askwell.papers.chis.embedding import learn_vectors
from askwell.papers.chis.keywords import choose_keywords
from askwell.training.calibration import fit_temperature
from askwell.training.folds import folds

Features = Literal["embedding", "keyword", "combined"]
FEATURES: tuple[Features, ...] = ("embedding", "keyword", "combined")

_FOLDS = 10
_INNER_FOLDS = 5
_THRESHOLDS = (7, 6)
_COST = 0.1
# The margin of a label that no training sentence has, or that all of them have.
_CERTAIN = 10.0


@dataclass(frozen=True)
class Sentences:
    """One question's labelled sentences. Every field has a row for each."""

    texts: Array
    words: Array
    vectors: Array
    labels: Array  # A column for each task.

    @classmethod
    def of(cls, rows: Sequence[LabelledPair], vectors: ParagraphVectors) -> Self:
        texts = [row.pair.sentence for row in rows]
        words = [words_of(text) for text in texts]
        labels = [(row.relevance == "irrelevant", STANCES.index(row.stance)) for row in rows]
        return cls(
            np.fromiter(texts, object),
            np.fromiter(words, object),
            np.array([vectors.infer(sentence) for sentence in words]),
            np.array(labels, dtype=np.intp),
        )

    def only(self, rows: Array) -> Self:
        return type(self)(self.texts[rows], self.words[rows], self.vectors[rows], self.labels[rows])


def _fit_task(data: Sentences, task: int, given: Array, use_keywords: bool) -> TaskSvm:
    labels, names = data.labels[:, task], (RELEVANCES, STANCES)[task]
    keywords = choose_keywords(data.words.tolist(), labels.tolist(), _THRESHOLDS[task])
    keywords = keywords if use_keywords else {}
    rows = zip(data.words, data.vectors, given, strict=True)
    features = np.array([svm_features(keywords, *row) for row in rows])
    weights, bias = np.zeros((features.shape[1], len(names))), np.zeros(len(names))
    for label in range(len(names)):
        right = labels == label
        if right.any() and not right.all():
            svm = LinearSVC(C=_COST, dual=False).fit(features, right)
            weights[:, label], bias[label] = svm.coef_[0], svm.intercept_[0]
        else:
            bias[label] = _CERTAIN if right.all() else -_CERTAIN
    return TaskSvm(keywords, weights, bias)


def _margins(svm: TaskSvm, data: Sentences, given: Array) -> Array:
    rows = zip(data.words, data.vectors, given, strict=True)
    return np.array([svm.margins(*row) for row in rows])


def _nothing(data: Sentences) -> Array:
    return np.empty((len(data.texts), 0))


def _fit_tasks(data: Sentences, use_keywords: bool, seed: int) -> tuple[TaskSvm, TaskSvm]:
    """Task 2 learns from held-out predictions of task 1, which err as often as later ones will."""
    predicted = np.zeros((len(data.texts), 1))
    for kept, held in folds(data.texts.tolist(), _INNER_FOLDS, seed):
        known, unknown = data.only(kept), data.only(held)
        svm = _fit_task(known, 0, _nothing(known), use_keywords)
        predicted[held, 0] = _margins(svm, unknown, _nothing(unknown)).argmax(1)
    return (
        _fit_task(data, 0, _nothing(data), use_keywords),
        _fit_task(data, 1, predicted, use_keywords),
    )


def cross_validate(data: Sentences, features: Features, seed: int) -> tuple[Array, Array]:
    """Each task's margins for every sentence, from keywords and SVMs that did not see it."""
    if features == "keyword":
        data = replace(data, vectors=np.zeros((len(data.texts), 1)))
    relevance, stance = (np.zeros((len(data.texts), len(names))) for names in (RELEVANCES, STANCES))
    for kept, held in folds(data.texts.tolist(), _FOLDS, seed):
        first, second = _fit_tasks(data.only(kept), features != "embedding", seed)
        unknown = data.only(held)
        relevance[held] = _margins(first, unknown, _nothing(unknown))
        stance[held] = _margins(second, unknown, relevance[held].argmax(1, keepdims=True))
    return relevance, stance


def train_keyword_svm(
    rows: Sequence[LabelledPair], extra: Sequence[str], seed: int
) -> tuple[KeywordSvm, Array]:
    """The model for one question's rows, and its held-out probabilities for each of them."""
    texts = [*(row.pair.sentence for row in rows), *extra]
    vectors = learn_vectors([words_of(text) for text in texts], seed)
    data = Sentences.of(rows, vectors)
    margins = cross_validate(data, "combined", seed)
    temperatures = np.array(list(map(fit_temperature, margins, data.labels.T)))
    model = KeywordSvm(vectors, *_fit_tasks(data, True, seed), temperatures)
    return model, joined(*margins, temperatures)


def fold_accuracies(
    rows: Sequence[LabelledPair], vectors: ParagraphVectors, seed: int
) -> dict[str, list[float]]:
    """Tables 5 and 6: for each set of features, each task's percentage over the ten folds."""
    data = Sentences.of(rows, vectors)
    accuracies = {}
    for features in FEATURES:
        irrelevant, stance = (task.argmax(1) for task in cross_validate(data, features, seed))
        found = np.column_stack(
            [irrelevant, np.where(irrelevant, STANCES.index("neutral"), stance)]
        )
        accuracies[str(features)] = (100 * (found == data.labels).mean(0)).tolist()
    return accuracies
