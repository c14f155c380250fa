"""Each equation against arithmetic done here, with no code of the product's."""

import itertools
import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from askwell.intent.graph import ConceptGraph
from askwell.intent.labels import LabelSpace
from askwell.intent.words import MOST_WORDS
from askwell.papers.transitions.gru import GRU
from askwell.papers.transitions.methods import METHODS
from askwell.papers.transitions.network import CoInference, Regression, confidence_scores
from askwell.papers.transitions.transfer import energy, ranking_loss, transfer_matrix
from askwell.runtime.network import Network
from askwell.runtime.pieces import CLS, SEP
from askwell.training.examples import Examples
from askwell.training.export import export

# Concepts a, b, c and d; transitions a>b and b>c.
LABELS = LabelSpace(ConceptGraph.from_dict({"a": ["b"], "b": ["c"], "d": []}))
QUESTIONS = [[(4, 1), (5, 2), (3, 0), (6, 1)], [(6, 2)], []]  # Of (word, tag).
TARGETS = [[1, 1, 1, 1, 1, 0], [1, 0, 1, 1, 0, 0], [0, 0, 0, 0, 0, 1]]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def ids_of(question):
    return [CLS, *(word + MOST_WORDS * tag for word, tag in question), SEP]


def batch():
    rows = {"labels": np.array(TARGETS, dtype=np.float32)}
    return Examples.of({"ids": list(map(ids_of, QUESTIONS))}, rows).batch(np.arange(3))


def network_for(method):
    torch.manual_seed(1)
    if method == "lr":
        return Regression(torch.randn(7, 5), 3, LABELS)
    network = CoInference(torch.randn(7, 5), torch.randn(3, 2), LABELS, METHODS[method])
    for weight in network.parameters():  # Away from zero biases and near-even softmaxes.
        weight.data += 0.2 * torch.randn_like(weight)
    network.confidence.bias.data.fill_(0.02)
    return network


def by_the_paper(network, question):
    """Eq. 7 to 15 for one question with no padding: confidences, concepts and transitions."""
    weights = {name: value.double().numpy() for name, value in network.state_dict().items()}

    def gru(name, inputs):
        wz, wr, wh = np.split(weights[f"{name}.from_input.weight"], 3)
        bz, br, bh = np.split(weights[f"{name}.from_input.bias"], 3)
        rz, rr, rh = np.split(weights[f"{name}.from_state"], 3)
        h, outputs = np.zeros(100), []
        for x in inputs:
            r, z = sigmoid(wr @ x + rr @ h + br), sigmoid(wz @ x + rz @ h + bz)
            h = z * h + (1 - z) * np.tanh(wh @ x + rh @ (r * h) + bh)
            powers = np.exp(weights[f"{name}.to_output.weight"] @ h)
            outputs.append(powers / powers.sum())
        return h, np.array(outputs)

    def layer(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    hw, ow = gru("word_gru", [weights["words.weight"][word] for word, _ in question])
    hp, op = gru("tag_gru", [weights["tags.weight"][tag] for _, tag in question])
    outputs = np.hstack([ow, op])
    raw = layer("confidence", outputs)[:, 0]
    scores = np.maximum(raw if raw.max() > 0 else raw - raw.mean(), 0)
    scores = scores / scores.sum() if scores.any() else np.full(len(scores), 1 / len(scores))
    concepts = sigmoid(layer("concept_head", scores @ outputs))
    return scores, concepts, sigmoid(layer("transition_head", np.hstack([hw, hp])))


def test_the_reset_gate_acts_before_the_matrix_product():
    gru = GRU(1, 2)
    gru.from_input.weight.data = torch.tensor([[0.0], [0], [0], [0], [1], [0]])
    # The update gates are 1/2, and the reset gates 3/4 and 1/4. The candidate swaps the units.
    gru.from_input.bias.data = torch.tensor([0, 0, math.log(3), -math.log(3), 0, 0])
    gru.from_state.data = torch.tensor([[0.0, 0]] * 4 + [[0, 1], [1, 0]])
    first = math.tanh(1) / 2
    expected = [[first, 0], [first / 2, math.tanh(3 / 4 * first) / 2]]
    assert np.allclose(gru(torch.tensor([[[1.0], [0]]]))[0].detach(), expected)


def test_a_padded_batch_gives_what_the_equations_give_for_each_question():
    network = network_for("cocti")
    with torch.no_grad():
        found, confidences = network.run(batch())[0].sigmoid(), network.word_scores(batch()["ids"])
    for row, question in enumerate(QUESTIONS[:2]):
        scores, concepts, transitions = by_the_paper(network, question)
        assert np.allclose(found[row], [*transitions, *concepts], atol=1e-4)
        assert np.allclose(confidences[row], np.pad(scores, (0, 5 - len(scores))), atol=1e-3)
    assert confidences[0].unique().numel() > 2
    assert found[2].isfinite().all()


def test_confidences_ignore_padding_and_survive_all_zero_scores():
    raw = torch.tensor([[1.0, -2, 3, 9], [0, 0, 9, 9], [9, 9, 9, 9]], requires_grad=True)
    is_word = torch.arange(4) < torch.tensor([[3], [2], [0]])
    scores = confidence_scores(raw, is_word)
    assert scores.tolist() == [[0.25, 0, 0.75, 0], [0.5, 0.5, 0, 0], [0, 0, 0, 0]]
    scores[:, 0].sum().backward()
    assert raw.grad.tolist() == [[3 / 16, 0, -1 / 16, 0], [0] * 4, [0] * 4]


def test_confidences_still_learn_when_every_score_is_below_zero():
    raw = torch.tensor([[-1.0, -3, -8, 9]], requires_grad=True)
    scores = confidence_scores(raw, torch.arange(4)[None] < 3)
    assert scores.tolist() == [[0.75, 0.25, 0, 0]]
    scores[0, 0].backward()
    assert raw.grad[0, 0] > 0 > raw.grad[0, 1]


def test_weights_start_as_xavier_and_biases_at_zero():
    network = CoInference(torch.ones(7, 100), torch.ones(3, 20), LABELS, METHODS["cocti"])
    assert not any(w.any() for name, w in network.named_parameters() if name.endswith("bias"))
    largest = network.tag_gru.from_input.weight.abs().max().item()
    assert largest == pytest.approx(math.sqrt(6 / (20 + 100)), rel=0.01)


def test_the_transfer_matrix_marks_both_ends():
    assert transfer_matrix(LABELS.graph).tolist() == [[1, 0], [1, 1], [0, 1], [0, 0]]


@given(st.permutations(range(6)), st.lists(st.integers(0, 4), min_size=6, max_size=6))
def test_the_surrogate_tends_to_the_exact_count_from_below(x, y):
    count = sum(y[p] < y[q] and x[p] >= x[q] for p, q in itertools.permutations(range(6), 2))
    scores = torch.tensor([x]) / 6, torch.tensor([y]) / 4, torch.tensor([2.0])
    assert ranking_loss(*scores, softness=1e-3).item() == pytest.approx(count / (2 * 4))
    assert count / 32 <= ranking_loss(*scores).item() <= count / 8


def test_the_surrogate_pulls_a_misordered_pair_together():
    x = torch.tensor([[0.6, 0.5, 0.1]], requires_grad=True)
    ranking_loss(x, torch.tensor([[0.3, 0.9, 0.0]]), torch.tensor([1.0])).backward()
    assert x.grad.sign().tolist() == [[1, -1, 0]]


@pytest.mark.parametrize("right", [0.0, 2.0])
def test_there_is_nothing_to_rank_when_no_label_or_every_label_is_right(right):
    x = torch.tensor([[0.9, 0.1]])
    assert ranking_loss(x, 1 - x, torch.tensor([right])).item() == 0


def test_the_energy_counts_conflicts_both_ways():
    concepts, transitions = torch.tensor([[0.2, 0.9, 0.7, 0.3]]), torch.tensor([[0.8, 0.1]])
    # T Aᵀ is (.8, .9, .1, 0), against which a stands below c and d: 2 of 2 × 2 pairs.
    # C A is (1.1, 1.6), against which the two transitions are reversed: 1 of 1 × 1.
    counts = torch.tensor([2.0]), torch.tensor([1.0])
    found = energy(concepts, transitions, transfer_matrix(LABELS.graph), *counts, softness=1e-3)
    assert found.item() == pytest.approx(2 / 4 + 1)


@pytest.mark.parametrize(
    ("method", "terms"),
    [
        ("cti", "T"),
        ("nnid-jm", "T"),
        ("cocti", "TC"),
        ("cocti-mtl", "TCE"),
        ("cocti-mtl-eq16", "TE"),
    ],
)
def test_each_method_has_the_terms_that_the_paper_gives_it(method, terms):
    network = network_for(method)
    _, concepts, transitions = by_the_paper(network, QUESTIONS[1])
    scores = (torch.tensor(part[None]).float() for part in (concepts, transitions))
    values = {
        "T": -np.log([transitions[0], 1 - transitions[1]]).sum(),
        "C": -np.log([*concepts[:2], *(1 - concepts[2:])]).sum(),
        "E": energy(*scores, network.matrix, torch.tensor([2]), torch.tensor([1])).item(),
    }
    assert min(values.values()) > 0.01
    loss = network.loss({name: column[1:2] for name, column in batch().items()})
    assert loss.item() == pytest.approx(sum(values[term] for term in terms), abs=1e-3)


def test_an_untaught_concept_encoder_is_never_reported():
    ab, bc, a, b, c, d = network_for("cocti-mtl-eq16").eval().run(batch())[0][0].tolist()
    assert (a, b, c) == (ab, max(ab, bc), bc)
    assert d < -20


@pytest.mark.parametrize("method", ["lr", "cti"])
def test_the_exported_network_agrees_at_every_length(method, tmp_path):
    network = network_for(method).eval()
    export(network, tmp_path / "model.onnx")
    exported = Network(tmp_path / "model.onnx")
    found = [exported.run({"ids": ids_of(question)})[0] for question in QUESTIONS]
    assert np.allclose(found, network.run(batch())[0].detach(), atol=0.05)
