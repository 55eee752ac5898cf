"""Every answer that a release gave still holds. record.py says how to add one."""

import subprocess

import pytest
from program import BUILD
from record import ANY_NUMBER, ANY_TEXT, CASE_FILES, HERE, observe, read_cases, serving

CATALOGUES = {"games", "judges"}


def keeps(pinned, got, key=None):
    """Keys may be added, a null may become an answer, a guess may be proved, and there may be more laws or games."""
    if pinned is None:
        return True
    if pinned == ANY_NUMBER:
        return type(got) is int
    if key in ("status", "certainty") and got == "proved":
        return True
    if type(pinned) is not type(got):
        return False
    if isinstance(pinned, dict):
        # A histogram's keys are data.
        if key == "histogram":
            return pinned == got
        return all(name in got and keeps(value, got[name], name) for name, value in pinned.items())
    if key in CATALOGUES:
        return all(any(keeps(entry, other) for other in got) for entry in pinned)
    if key == "patterns":
        rest = iter(got)
        return all(any(keeps(entry, other) for other in rest) for entry in pinned)
    if isinstance(pinned, list):
        return len(pinned) == len(got) and all(map(keeps, pinned, got))
    return got != "" if pinned == ANY_TEXT else pinned == got


@pytest.fixture(scope="module")
def address():
    with serving(BUILD) as served:
        yield served


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{path.name}:{line}")
        for path in CASE_FILES
        for line, case in enumerate(read_cases(path), 1)
    ],
)
def test_answer(case, address):
    pinned = {key: case[key] for key in case.keys() & {"code", "status", "out", "files"}}
    got = observe(case, BUILD, address)
    assert "out" in case, "this case is not recorded yet"
    assert keeps(pinned, got), f"\ncase: {case}\ngot:  {got}"


def test_library():
    printed = subprocess.check_output([BUILD / "released_api"], text=True, timeout=300)
    assert printed == (HERE / "api.txt").read_text()


@pytest.mark.parametrize(
    ("pinned", "allowed", "broken"),
    [
        ({"value": "2"}, {"value": "2", "notes": []}, {"value": "3"}),
        ({"value": None}, {"value": "2"}, {}),
        ({"value": "2"}, {"value": "2"}, {"value": None}),
        ({"passed": True}, {"passed": True}, {"passed": 1}),
        ([{"to": "a"}], [{"to": "a", "score": "1"}], [{"to": "a"}, {"to": "b"}]),
        ([1, 2], [1, 2], [2, 1]),
        ({"games": [1, 2]}, {"games": [0, 2, 3, 1]}, {"games": [1, 3]}),
        ({"patterns": [1, 2]}, {"patterns": [1, 2, 3]}, {"patterns": [2, 1]}),
        ({"histogram": {"0": 1}}, {"histogram": {"0": 1}}, {"histogram": {"0": 1, "1": 1}}),
        (ANY_TEXT, "reworded", ""),
        (ANY_NUMBER, 7, "7"),
    ],
)
def test_the_comparison_can_fail(pinned, allowed, broken):
    assert keeps(pinned, allowed)
    assert not keeps(pinned, broken)
