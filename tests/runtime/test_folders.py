import json
import os
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest

from askwell import AskwellError, EvidenceModel, IntentModel
from askwell.runtime.folder import SHIPPED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SHIPPED / "fast", tmp_path / "model")


def test_a_copied_folder_gives_the_same_results(folder):
    question = "Why am I dizzy?"
    assert IntentModel.load(folder).predict(question) == IntentModel.load("fast").predict(question)


def test_a_later_format_asks_for_an_upgrade(folder):
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps({**manifest, "format": 99}))
    with pytest.raises(AskwellError, match=r"format 99.*Upgrade"):
        IntentModel.load(folder)


@pytest.mark.parametrize("name", ["model.json", "model.onnx", "tokenizer.json"])
def test_a_damaged_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:50])
    with pytest.raises(AskwellError, match=name):
        IntentModel.load(folder).predict("Why am I dizzy?")


def test_a_model_of_another_kind_is_refused(folder):
    with pytest.raises(AskwellError, match="holds a model for intent"):
        EvidenceModel.load(folder)


def test_shipped_models_fit_their_budget_and_have_cards():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*") if path.is_file()) <= 95e6
    assert all((path / "README.md").is_file() for path in SHIPPED.iterdir())


def test_no_shipped_weight_can_saturate_a_processor_without_vnni():
    networks = list(SHIPPED.rglob("*.onnx"))
    assert len(networks) == 6
    for path in networks:
        graph = onnx.load(path).graph
        stored = {tensor.name: tensor for tensor in graph.initializer}
        products = [node for node in graph.node if node.op_type == "DynamicQuantizeMatMul"]
        weights = [onnx.numpy_helper.to_array(stored[node.input[1]]) for node in products]
        assert 2 * 255 * max(int(np.abs(weight).max()) for weight in weights) < 2**15


def test_asking_needs_no_torch_and_leaves_no_trace(tmp_path, samples):
    """onnxruntime's telemetry, when on, keeps a queue of events under the home folder."""
    code = (
        "import sys, askwell; askwell.ask('Does zinc shorten colds?', sys.argv[1]);"
        "print(sorted({'torch', 'transformers', 'sklearn', 'httpx'} & set(sys.modules)))"
    )
    home = tmp_path / "home"
    home.mkdir()
    environment = {"HOME": str(home), "TMPDIR": str(home), "PATH": os.environ["PATH"]}
    run = [sys.executable, "-c", code, samples]
    assert subprocess.check_output(run, env=environment, cwd=home, text=True) == "[]\n"
    assert not list(home.iterdir())
