from types import SimpleNamespace

import pytest
from sources.services import Services

from askwell.sources import pubmed, service


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Every test here has both services pointed at a local server."""
    with Services() as services:
        monkeypatch.setenv("ASKWELL_PUBMED_URL", f"{services.address}/eutils/")
        monkeypatch.setenv("ASKWELL_MEDLINEPLUS_URL", services.address)
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("NCBI_API_KEY", raising=False)
        monkeypatch.delenv("NCBI_EMAIL", raising=False)
        yield services
        services.shutdown()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds slept, on a clock that moves only by sleeping."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept))
    monkeypatch.setattr(service, "time", clock)
    monkeypatch.setattr(pubmed, "time", clock)
    monkeypatch.setattr(pubmed, "_pace", pubmed._Pace())
    return slept
