import numpy as np
import pytest
import torch

from askwell.runtime.network import Network
from askwell.training.encoder import Encoder, EncoderShape
from askwell.training.evidence_network import EvidenceNetwork
from askwell.training.examples import Examples
from askwell.training.export import export, load_weights
from askwell.training.loop import Schedule, fit, predict

SHAPE = EncoderShape(vocabulary=30, width=32, layers=2, heads=2, inner=64, reach=4, types=8)
RANDOM = np.random.default_rng(0)
IDS = [[1, *RANDOM.integers(4, 30, RANDOM.integers(1, 12)).tolist()] for _ in range(200)]
LABELS = [int(row[1] % 4) for row in IDS]
EXAMPLES = Examples.of(
    {"ids": IDS, "types": [[0] * len(row) for row in IDS]}, {"labels": np.eye(4)[LABELS]}
)


def train():
    torch.manual_seed(0)
    network = EvidenceNetwork(Encoder(SHAPE))
    fit(network, EXAMPLES, Schedule(epochs=25, learning_rate=1e-2, rounded_share=0.1))
    return network


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    network, path = train(), tmp_path_factory.mktemp("export") / "model.onnx"
    export(network, path)
    return network, path


def test_training_learns_and_repeats_from_its_seed(trained):
    logits = predict(trained[0], EXAMPLES)
    assert (logits.argmax(1).numpy() == LABELS).mean() > 0.9
    assert torch.equal(logits, predict(train(), EXAMPLES))


def test_the_export_computes_what_the_padded_network_does(trained):
    network, path = trained
    exported = Network(path)
    logits = np.array([exported.run({"ids": row, "types": [0] * len(row)})[0] for row in IDS])
    assert np.abs(logits - predict(network, EXAMPLES).numpy()).mean() < 0.1


def test_weights_load_back_from_the_export(trained):
    network, path = trained
    loaded = EvidenceNetwork(Encoder(SHAPE))
    load_weights(loaded, path)
    for name, weight in network.state_dict().items():
        assert (loaded.state_dict()[name] - weight).abs().max() <= weight.abs().max() / 120


def test_the_export_holds_no_path(trained):
    assert b".py" not in trained[1].read_bytes()
