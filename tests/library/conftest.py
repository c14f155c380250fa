import pytest

from askwell import Library


@pytest.fixture
def library(own_library):
    return Library(own_library)


@pytest.fixture
def folder(tmp_path):
    """Two files that are one document each."""
    folder = tmp_path / "notes"
    folder.mkdir()
    (folder / "gout.md").write_text("# Gout\n\nGout inflames the big toe.")
    (folder / "asthma.md").write_text("# Asthma\n\nAsthma narrows the airways.")
    return folder
