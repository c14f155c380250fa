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

# The prior's variance for each part of the correction.
_BIAS, _LOGITS, _FEATURES, _GRAMS = 0.1, 0.01, 0.5, 0.5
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
    dense = np.column_stack([np.ones(len(rows)), logits, features])
    variances = np.repeat(
        [_BIAS, _LOGITS, _FEATURES / np.square(features).sum(1).mean()],
        [1, len(LABELS), features.shape[1]],
    )
    kernel = dense * variances @ dense.T + _GRAMS * (sparse_part @ sparse_part.T).toarray()
    allowed = allowed_labels(rows)
    held_out = logits.copy()
    for kept, held in folds(sentences, _FOLDS, None):
        pulls = _fit(kernel[np.ix_(kept, kept)], logits[kept], allowed[kept])
        held_out[held] += kernel[np.ix_(held, kept)] @ pulls
    pulls = _fit(kernel, logits, allowed)
    weights = np.concatenate([(dense * variances).T @ pulls, _GRAMS * (sparse_part.T @ pulls)])
    titled = any(row.pair.title for row in rows)
    correction = Correction(grams, rarity, weights.astype(np.float32), titled, _settled(rows))
    return correction, softmax(held_out)


def _gram_table(sentences: Sequence[str]) -> tuple[dict[str, int], Array, sparse.csr_array]:
    found = [grams_of(sentence) for sentence in sentences]
    uses = Counter(gram for kinds in found for kind in kinds for gram in kind)
    grams = {gram: row for row, gram in enumerate(sorted(uses))}
    counts = np.array([*(uses[gram] for gram in grams), 0])
    rarity = (1 + np.log((1 + len(sentences)) / (1 + counts))).astype(np.float32)
    places, values = zip(*(weighted_grams(kinds, grams, rarity) for kinds in found), strict=True)
    parts = (np.concatenate(values), np.concatenate(places), np.cumsum([0, *map(len, places)]))
    return grams, rarity, sparse.csr_array(parts, (len(sentences), len(grams)), dtype=float)


def _fit(kernel: Array, logits: Array, allowed: Array) -> Array:
    """How far each row pulls on each label. The likeliest correction is `kernel @ pulls`."""
    root = linalg.cholesky(kernel + 1e-6 * np.eye(len(kernel)), lower=True)

    def loss(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(logits.shape)
        scores = special.log_softmax(logits + root @ weights, axis=1)
        right = np.where(allowed, scores, -np.inf)
        gradient = root.T @ (np.exp(scores) - softmax(right)) + weights
        return flat @ flat / 2 - np.logaddexp.reduce(right, axis=1).sum(), gradient.ravel()

    best = optimize.minimize(loss, np.zeros(logits.size), jac=True, method="L-BFGS-B").x
    pulls: Array = linalg.solve_triangular(root.T, best.reshape(logits.shape))
    return pulls


def _settled(rows: Sequence[LabelledPair]) -> dict[str, int]:
    """The sentences whose label is beyond doubt: the rows give it whole, and agree."""
    labels = defaultdict(set)
    for row, allowed in zip(rows, allowed_labels(rows), strict=True):
        labels[fingerprint(row.pair.sentence)].update(np.flatnonzero(allowed).tolist())
    return {key: found.pop() for key, found in labels.items() if len(found) == 1}
