import json
import os
import re

import pytest
from program import ROOT, Nimber

# Words of prose that are no words of the rule language, of a position or of a flag.
ENGLISH = re.compile(
    r"(?<![\w\"/.-])(the|is|are|of|with|has|have|from|to|an|that|was|be|by)(?![\w\"-])", re.I
)
PROSE_KEYS = {"text", "explanation", "notes", "error", "formula", "theorem", "evidence", "unproved", "basis"}
RELEASED = ROOT / "tests" / "released"


def assert_chinese(text):
    assert re.search("[一-龥]", text)
    assert [line for line in text.splitlines() if ENGLISH.search(line)] == []


def without_prose(answer):
    if isinstance(answer, list):
        return [without_prose(item) for item in answer]
    if isinstance(answer, dict):
        return {key: key in PROSE_KEYS or without_prose(value) for key, value in answer.items()}
    return answer


def released(name):
    cases = map(json.loads, (RELEASED / "cases" / f"{name}.jsonl").read_text().splitlines())
    return [
        case
        for case in cases
        if "stdin" not in case and not re.search("^pattern|{empty}|--conjecture", case["run"])
    ]


def test_the_terms_are_the_fields_own(nimber):
    text = nimber.text("games --lang zh") + nimber.text("solve wythoff 3 4 --explain --lang zh")
    for term in ["巴什博弈", "威佐夫博弈", "尼姆博弈", "先手必胜", "必败态", "SG 值"]:
        assert term in text


def test_the_flag_and_the_variable_choose_but_the_locale_does_not(nimber):
    def verdict(flags, **variables):
        return nimber.run(f"solve nim 1 1 {flags}", env=os.environ | variables)[0]

    assert verdict("", NIMBER_LANG="zh_CN") == verdict("--lang=zh") == "后手必胜（SG 值 0）。\n"
    assert verdict("--lang en", NIMBER_LANG="zh") == "The second player wins (value 0).\n"
    assert verdict("", LANG="zh_CN.UTF-8", LANGUAGE="zh", LC_ALL="zh_CN.UTF-8").startswith("The second")
    assert 'expected en or zh, found "fr"' in nimber.error("solve nim 1 --lang fr")


@pytest.mark.parametrize(
    "case", released("solve")[::2] + released("rules")[::3], ids=lambda case: case["run"][:60]
)
def test_only_the_prose_of_an_answer_changes(case):
    nimber = Nimber(RELEASED / "games")
    flags = " --explain" if case["run"].startswith("solve") else ""
    english, chinese = (
        [
            json.loads(line)
            for line in nimber.text(f"{case['run']}{flags} --lang {tag}", code=case["code"]).splitlines()
        ]
        for tag in ("en", "zh")
    )
    assert without_prose(chinese) == without_prose(english)
    for answer in chinese if flags else []:
        assert_chinese(
            "\n".join([answer["explanation"], *(move["text"] for move in answer["winning_moves"])])
        )


@pytest.mark.parametrize("case", released("refusals"), ids=lambda case: case["run"][:60])
def test_errors(case):
    assert_chinese(Nimber(RELEASED / "games").error(f"--lang zh {case['run']}", code=case["code"]))


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        *(
            f"{command} --help"
            for command in ["solve", "table", "pattern", "count", "judge", "check", "export", "play", "serve"]
        ),
        "games",
        "pattern kayles",
        "pattern 0.75 --misere",
        "pattern wythoff --time-limit 2",
        "pattern --moves 'n - k for k in [1, n / 2] if k > 0' --time-limit 2",
        "count wythoff 1e18 --sum a",
        "table kayles 30 --summary",
        "solve domineering 2x3 + nim 1 --explain",
        "solve kayles 9 4 --misere --explain",
    ],
)
def test_help_and_laws(nimber, line):
    assert_chinese(nimber.text(f"--lang zh {line}"))


def test_play_takes_moves_in_both_languages(nimber):
    out = nimber.text("play nim 3 4 5 --lang zh", "从第1堆取2个\n悔棋\ntake 2 from heap 1\n退出\n")
    assert out.count("从第 1 堆取 2 个") >= 2
    assert_chinese(out)


def test_a_users_braces_stay_text(nimber):
    assert '"{}{0}"' in nimber.error("table nim 1 --format '{}{0}' --lang zh")
