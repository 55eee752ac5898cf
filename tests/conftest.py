import itertools

import pytest
from program import IS_SANITIZED, Nimber


@pytest.fixture
def nimber(tmp_path):
    """The program, run in an empty folder."""
    return Nimber(tmp_path)


def pytest_collection_modifyitems(items):
    """A sanitizer slows the program tenfold, so each test then tries a third of its cases. Bad input is
    quick, and is where faults hide, so it keeps all."""
    if not IS_SANITIZED:
        return
    kept = []
    for (path, _), cases in itertools.groupby(items, lambda item: (item.path, item.originalname)):
        kept += list(cases)[:: 1 if path.stem == "test_bad_input" else 3]
    items[:] = kept
