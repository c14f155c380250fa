"""The transfer matrix and the energy of the mutual transfer loss (Eq. 17 and 18)."""

import torch
from torch import Tensor

from askwell.intent.graph import ConceptGraph

SOFTNESS = 0.2  # A gap in probability of this size counts as three quarters of a conflict.


def transfer_matrix(graph: ConceptGraph) -> Tensor:
    """A row for each concept, with 1 for each transition that starts or ends at it."""
    rows = [[concept in edge for edge in graph.transitions] for concept in graph.concepts]
    return torch.tensor(rows, dtype=torch.float32)


def ranking_loss(
    inferred: Tensor, transferred: Tensor, right_count: Tensor, softness: float = SOFTNESS
) -> Tensor:
    """For each row, the pairs of labels that the two scores put in opposite orders.

    Eq. 18's count has no gradient, so each of its two comparisons is the tanh of the gap. A pair
    in agreement still costs nothing, and the count returns as `softness` falls to zero.
    """

    def exceeds(scores: Tensor) -> Tensor:
        return ((scores[:, :, None] - scores[:, None, :]) / softness).relu().tanh()

    conflicts = (exceeds(inferred) * exceeds(-transferred)).sum((1, 2))
    pairs = right_count * (inferred.shape[1] - right_count)
    # Eq. 18 divides by zero when no label is right, or all are: there is nothing to rank.
    return conflicts / pairs.clamp_min(1) * (pairs > 0)


def energy(
    concepts: Tensor,
    transitions: Tensor,
    matrix: Tensor,
    concept_count: Tensor,
    transition_count: Tensor,
    softness: float = SOFTNESS,
) -> Tensor:
    """For each row, the conflict between its probabilities. The counts are of right labels."""
    of_concepts = ranking_loss(concepts, transitions @ matrix.T, concept_count, softness)
    return of_concepts + ranking_loss(transitions, concepts @ matrix, transition_count, softness)
