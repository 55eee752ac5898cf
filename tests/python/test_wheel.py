"""Needs WHEEL_PYTHON: a Python that has pip, pybind11 and scikit-build-core."""

import os

from outside import git_url, run

PYTHON = os.environ["WHEEL_PYTHON"]
OFFLINE = ["--no-build-isolation", "--no-index", "--no-deps"]
QUICK_BUILD = "--config-settings=cmake.build-type=None"


def test_a_wheel_builds_from_git_and_installs(tmp_path):
    source = "git+" + git_url(tmp_path)
    run(PYTHON, "-m", "pip", "wheel", *OFFLINE, QUICK_BUILD, "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    run(PYTHON, "-m", "pip", "install", *OFFLINE, "--target", tmp_path / "site", wheel)
    code = "import nimber; print(nimber.solve('nim', 3, 4, 5).winning_moves[0].to)"
    assert run(PYTHON, "-c", code, cwd=tmp_path / "site") == "nim 1 4 5\n"
    assert {"_core.pyi", "py.typed"} <= {path.name for path in (tmp_path / "site" / "nimber").iterdir()}
