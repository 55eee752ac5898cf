"""Every message has its translation, with the same placeholders."""

import gettext
import json
import re
import subprocess
from collections import Counter

import pytest
from outside import run
from program import BUILD, ROOT

CATALOGUE = ROOT / "po" / "zh.po"


@pytest.fixture(scope="module")
def translations(tmp_path_factory):
    """As gettext's own tools read them. They leave out what is empty or fuzzy."""
    compiled = tmp_path_factory.mktemp("messages") / "zh.mo"
    run("msgfmt", "--check-header", "-o", compiled, CATALOGUE)
    with compiled.open("rb") as file:
        entries = gettext.GNUTranslations(file)._catalog
    return {key if isinstance(key, str) else key[0]: text for key, text in entries.items()}


def placeholders(message):
    """Each with its number or name, and its format."""
    marks = []
    unnumbered = 0
    for mark in re.findall(r"\{\{|\}\}|\{[^{}]*\}", message):
        if mark == "{}" or mark.startswith("{:"):
            mark = f"{{{unnumbered}{mark[1:]}"
            unnumbered += 1
        marks.append(mark)
    is_mixed = 0 < unnumbered < sum(bool(re.match(r"\{\d", mark)) for mark in marks)
    return None if is_mixed else set(marks), Counter(re.sub(r"\{[^{}]*\}", "", message))["{"]


def test_the_catalogue_has_just_the_messages_of_the_source(tmp_path):
    template = tmp_path / "nimber.pot"
    template.write_text(run(ROOT / "scripts" / "messages"))
    assert template.read_text().count("\nmsgid ") > 1000
    result = subprocess.run(["msgcmp", CATALOGUE, template], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_placeholders_agree(translations):
    wrong = {key: text for key, text in translations.items() if placeholders(key) != placeholders(text)}
    assert wrong == {}


@pytest.mark.parametrize("wrong", ["{} 堆", "{} {} {}", "{1} {}", "{} {:>3}", "{} {} {", "{} {here}"])
def test_wrong_placeholders_are_noticed(wrong):
    assert placeholders("take {} from {}") == placeholders("从 {1} 取 {0}") != placeholders(wrong)


def test_the_build_reads_the_catalogue_as_gettext_does(translations):
    built = json.loads((BUILD / "page" / "zh.json").read_text())
    assert built | {"": ""} == translations | {"": ""}


def test_each_thing_has_one_word(translations):
    for english, chinese in translations.items():
        assert "flag" not in english or "后继" not in chinese, english
        assert "options" not in english or "选项" not in chinese, english
        assert "step {}" not in english or "{} 阶" not in chinese, english
