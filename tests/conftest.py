import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("askwell", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("askwell")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real data, which is not part of the project."""
    folder = Path(os.environ.get("ASKWELL_DATA", ""))
    if not (folder / "intent").is_dir():
        pytest.skip("needs real data: set ASKWELL_DATA to its folder")
    return folder
