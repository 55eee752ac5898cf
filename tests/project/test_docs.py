"""The manual's examples are run, and their output is compared. A line "..." stands for any lines."""

import doctest
import os
import re
import subprocess

import pytest
from outside import run
from program import BUILD, PROGRAM, ROOT

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "src" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_commands(tmp_path, page):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "a.out").write_text(f"#!/bin/sh\nexec {BUILD}/solutions poj-1067 double\n")
    (tmp_path / "a.out").chmod(0o755)
    language = "zh" if page.name.endswith(".zh.md") else "en"
    environment = os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}", "NIMBER_LANG": language}
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M):
        result = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        pattern = "".join(
            "(?:.*\n)*" if line == "..." else re.escape(line) + " *\n" for line in shown.splitlines()
        )
        assert re.fullmatch(pattern, result.stdout), f"$ {command}\n{result.stdout}"


def test_python_examples():
    page = ROOT / "docs" / "python.md"
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    results = doctest.DocTestRunner().run(test)
    assert results.failed == 0 < results.attempted


def test_the_cpp_example_is_the_one_that_is_built():
    assert (ROOT / "examples" / "solve.cpp").read_text() in blocks(ROOT / "docs" / "library.md", "cpp")


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([\w./-]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_flag_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    man_page = (ROOT / "packaging" / "nimber.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  (\w+)  +[A-Z]", run(PROGRAM, "--help"), re.M)
    assert "solve" in commands
    for command in commands:
        for flag in re.findall(r"^  (--[\w-]+)", run(PROGRAM, command, "--help"), re.M):
            assert flag in manual
            assert flag in man_page


def test_the_changes_open_with_this_version(nimber):
    newest = re.search(r"^## (\S+)$", (ROOT / "CHANGELOG.md").read_text(), re.M)[1]
    assert nimber.text("--version").split()[1] == newest
