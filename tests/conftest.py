import json
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from askwell import EvidenceModel, IntentModel
from askwell.cli.app import main

settings.register_profile("askwell", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("askwell")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real data, which is not part of the project."""
    folder = Path(os.environ.get("ASKWELL_DATA", ""))
    if not (folder / "intent").is_dir():
        pytest.skip("needs real data: set ASKWELL_DATA to its folder")
    return folder


@pytest.fixture(autouse=True)
def own_library(tmp_path, monkeypatch):
    """No test may touch the user's real library."""
    path = tmp_path / "own" / "library.db"
    monkeypatch.setenv("ASKWELL_LIBRARY", str(path))
    return path


@pytest.fixture(scope="session")
def intent_model():
    return IntentModel.load()


@pytest.fixture(scope="session")
def evidence_model():
    return EvidenceModel.load()


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent.parent / "samples"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.split("\n") if line]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the `askwell` command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["askwell", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
