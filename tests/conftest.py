import itertools

import pytest
from program import TRIES_A_SHARE, Nimber

# Bad input is quick, and is where faults hide. The search for laws is the slowest, and its cases are alike.
STRIDES = {
    "test_bad_input": 1,
    "test_large_numbers": 1,
    "test_feature_laws": 8,
    "test_own_problems": 6,
    "test_proofs": 8,
}


@pytest.fixture
def nimber(tmp_path):
    """The program, run in an empty folder."""
    return Nimber(tmp_path)


def pytest_collection_modifyitems(items):
    """A sanitizer slows the program tenfold, so each test then tries only a share of its cases."""
    if not TRIES_A_SHARE:
        return
    kept = []
    for (path, _), cases in itertools.groupby(items, lambda item: (item.path, item.originalname)):
        kept += list(cases)[:: STRIDES.get(path.stem, 3)]
    items[:] = kept
