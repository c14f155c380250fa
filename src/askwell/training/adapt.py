"""Learns what one question's labels add to the judge's scores.

The correction has a Gaussian prior around zero, so a few labels move the judge only a little.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import linalg, optimize, sparse, special

from askwell.evidence.arrays import Array, softmax
from askwell.evidence.correction import Correction, Reading, fingerprint, grams_of, weighted_grams
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.model import EvidenceModel, as_read
from askwell.evidence.pairs import Pair
from askwell.evidence.results import LABELS
from askwell.runtime.network import map_rows
from askwell.text.language import language_of
from askwell.training.evidence_data import allowed_labels
from askwell.training.folds import folds

# The prior's variance for each part of the correction, by cross-validation on CHIS's training set.
_BIAS, _LOGITS, _FEATURES, _GRAMS = 0.3, 0.02, 6.0, 1.0
_TYPICAL_ROWS = 10
_ROWS_FOR_HALF_TRUST = 50
_FOLDS = 10


def read_pairs(model: EvidenceModel, pairs: Sequence[Pair]) -> list[Reading]:
    def read(pair: Pair) -> Reading:
        return Reading.of(as_read(pair), model.judges[language_of(pair.question)])

    return map_rows(read, pairs, model.threads)


def adapt(rows: Sequence[LabelledPair], readings: Sequence[Reading]) -> tuple[Correction, Array]:
    """The correction for one question's rows, and held-out probabilities for each of them."""
    sentences = [row.pair.sentence for row in rows]
    grams, rarity, sparse_part = _gram_table(sentences)
    logits, features = (np.array(part, dtype=float) for part in zip(*readings, strict=True))
    centre, spread = _standardising(features)
    dense = np.column_stack([np.ones(len(rows)), logits, features - centre])
    variances = np.concatenate([[_BIAS], [_LOGITS] * len(LABELS), _FEATURES / spread / len(spread)])
    kernel = dense * variances @ dense.T + _GRAMS * (sparse_part @ sparse_part.T).toarray()
    allowed = allowed_labels(rows)
    held_out = logits.copy()
    for kept, held in folds(sentences, _FOLDS, None):
        pulls = _fit(kernel[np.ix_(kept, kept)], logits[kept], allowed[kept])
        held_out[held] += kernel[np.ix_(held, kept)] @ pulls
    pulls = _fit(kernel, logits, allowed)
    weights = np.concatenate([(dense * variances).T @ pulls, _GRAMS * (sparse_part.T @ pulls)])
    weights[0] -= centre @ weights[1 + len(LABELS) : dense.shape[1]]
    titled = any(row.pair.title for row in rows)
    correction = Correction(grams, rarity, weights.astype(np.float32), titled, _settled(rows))
    return correction, softmax(held_out)


def _standardising(features: Array) -> tuple[Array, Array]:
    """Each feature's mean and variance. A few rows say little, so they start from typical ones."""
    count = len(features)
    centre = features.sum(0) / (count + 1)
    # The network's features are two halves of different sizes.
    typical = np.square(features).reshape(count, 2, -1).mean((0, 2)).repeat(len(centre) // 2)
    squares = np.square(features - centre).sum(0)
    return centre, (squares + _TYPICAL_ROWS * typical) / (count + _TYPICAL_ROWS)


def _gram_table(sentences: Sequence[str]) -> tuple[dict[str, int], Array, sparse.csr_array]:
    found = [grams_of(sentence) for sentence in sentences]
    uses = Counter(gram for kinds in found for kind in kinds for gram in kind)
    grams = {gram: row for row, gram in enumerate(sorted(uses))}
    counts = np.array([*(uses[gram] for gram in grams), 0])
    rarity = (1 + np.log((1 + len(sentences)) / (1 + counts))).astype(np.float32)
    places, values = zip(*(weighted_grams(kinds, grams, rarity) for kinds in found), strict=True)
    parts = (np.concatenate(values), np.concatenate(places), np.cumsum([0, *map(len, places)]))
    return grams, rarity, sparse.csr_array(parts, (len(sentences), len(grams)), dtype=float)


def agreeing(scores: Array, allowed: Array) -> int:
    """How many rows have their highest score on a right label."""
    return int(allowed[np.arange(len(scores)), scores.argmax(1)].sum())


def counted(logits: Array, allowed: Array) -> int:
    """How many rows these are worth.

    Rows picked for being mistakes would teach that the judge is always wrong, so they count
    only as far as rows that it got right balance them.
    """
    return min(len(logits), 2 * agreeing(logits, allowed) + 1)


def _fit(kernel: Array, logits: Array, allowed: Array) -> Array:
    """How far each row pulls on each label. The likeliest correction is `kernel @ pulls`."""
    count = counted(logits, allowed)
    trust = count / (count + _ROWS_FOR_HALF_TRUST)  # The share of the prior's variance earned.
    root = linalg.cholesky(trust * kernel + 1e-6 * np.eye(len(kernel)), lower=True)

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(logits.shape)
        scores = special.log_softmax(logits + root @ weights, axis=1)
        right = np.where(allowed, scores, -np.inf)
        gradient = root.T @ (np.exp(scores) - softmax(right)) + weights
        return flat @ flat / 2 - np.logaddexp.reduce(right, axis=1).sum(), gradient.ravel()

    best = optimize.minimize(loss, np.zeros(logits.size), jac=True, method="L-BFGS-B").x
    pulls: Array = trust * linalg.solve_triangular(root.T, best.reshape(logits.shape))
    return pulls


def _settled(rows: Sequence[LabelledPair]) -> dict[str, int]:
    """The sentences whose label is beyond doubt: the rows give it whole, and agree."""
    labels = defaultdict(set)
    for row, allowed in zip(rows, allowed_labels(rows), strict=True):
        labels[fingerprint(row.pair.sentence)].update(np.flatnonzero(allowed).tolist())
    return {key: found.pop() for key, found in labels.items() if len(found) == 1}
