"""Needs WHEEL_PYTHON: a Python that has pip, pybind11 and scikit-build-core."""

import os

import pytest
from outside import git_url, run
from program import ROOT

PYTHON = os.environ["WHEEL_PYTHON"]
OFFLINE = ["--no-build-isolation", "--no-index", "--no-deps"]
QUICK_BUILD = "--config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_install(tmp_path, source):
    if source == "wheel":
        run(PYTHON, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", tmp_path, ROOT)
    requirement = next(tmp_path.glob("*.whl")) if source == "wheel" else "git+" + git_url(tmp_path)
    run(PYTHON, "-m", "pip", "install", *OFFLINE, QUICK_BUILD, "--target", tmp_path / "site", requirement)
    code = "import nimber; print(nimber.solve('nim', 3, 4, 5).winning_moves[0].to)"
    assert run(PYTHON, "-c", code, cwd=tmp_path / "site") == "nim 1 4 5\n"
    assert {"_core.pyi", "py.typed"} <= {path.name for path in (tmp_path / "site" / "nimber").iterdir()}
