import pytest
from program import TRIES_A_SHARE, Nimber

# Bad input is quick, and is where faults hide. The search for laws is the slowest, and its cases are alike.
STRIDES = {
    "test_bad_input": 1,
    "test_reading": 1,
    "test_built_ins": 1,
    "test_large_numbers": 6,
    "test_expressions": 12,
    "test_feature_laws": 12,
    "test_own_problems": 12,
    "test_proofs": 12,
}


@pytest.fixture
def nimber(tmp_path):
    """The program, run in an empty folder."""
    return Nimber(tmp_path)


def pytest_collection_modifyitems(items):
    """A sanitizer slows the program tenfold, so each file then runs only a share of its tests."""
    if not TRIES_A_SHARE:
        return
    items[:] = [item for i, item in enumerate(items) if i % STRIDES.get(item.path.stem, 4) == 0]
