import pytest
from program import Nimber


@pytest.fixture
def nimber(tmp_path):
    """The program, run in an empty folder."""
    return Nimber(tmp_path)
