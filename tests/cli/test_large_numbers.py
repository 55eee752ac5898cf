"""Numbers around the edges of machine words, through every spelling, game and command.

The default build is GCC's and the sanitized one Clang's, and a fault may show in only one, so both run these.
"""

import json
import math
import re
import subprocess

import pytest
from program import PROGRAM, ROOT

EDGES = [2**bits + step for bits in [31, 32, 62, 63, 64] for step in [-1, 0, 1]] + [10**30]
FEW = [2**31, 2**62 - 1, 2**62, 2**63 - 1, 2**63, 2**64]
GAMES = json.loads(subprocess.check_output([PROGRAM, "games", "--json"]))["games"]
RULES = [path.name for path in sorted((ROOT / "examples").glob("*.game"))[::4]]
EXAMPLES = sorted({game["example"] for game in GAMES}) + [f"{ROOT}/examples/{name} 3 4" for name in RULES]
LIMITS = "--time-limit 0.01 --memory-limit 200M --threads 1"
VALUES = [
    "{0}", "-{0}", "{0}*", "{0}*2", "*{0}", "{0}*{0}", "^{0}", "v{0}*", "{0}^*", "{0}/2", "1/{0}", "{0}/{0}*3", "+-{0}",
    "{{{0}|{0}}}", "{{{0}|-{0}}}", "{{{0}|}}", "{{|{0}}}", "{{0|*{0}}}", "{{{0},*{0}|0||-{0}}}", "^[{0}]", "^<{0}>", "Tiny({0})",
    "Miny({0})", "+-({0},*)", "{0} + nim {0}", "left nim {0} - {0}", "{0}* + domineering 2x3", "*{0} - kayles {0}",
]  # fmt: skip


def survives(nimber, line, stdin=""):
    with nimber.start(f"{line} {LIMITS}", stdin=subprocess.PIPE) as process:
        out, err = process.communicate(stdin, timeout=300)
    assert process.returncode in (0, 1, 2, 3), f"{line}\n{err}"
    assert "Sanitizer" not in err, line
    assert "runtime error" not in err, line
    assert "internal" not in err, line
    return out


def answers_all(nimber, lines, flags):
    out = survives(nimber, f"solve --batch - --json {flags}", "\n".join(lines))
    assert len([json.loads(answer) for answer in out.splitlines()]) == len(lines)


def variants(example, numbers):
    """With one of its numbers replaced, for the first and the last few, and then with all."""
    head = re.match(r"\S*\.game|[^:\s]*", example).end()
    places = [found.span() for found in re.finditer(r"\d+", example) if found.start() > head]
    for number in numbers:
        yield from (f"{example[:start]}{number}{example[end:]}" for start, end in {*places[:2], *places[-2:]})
        yield example[:head] + re.sub(r"\d+", str(number), example[head:])


@pytest.mark.parametrize("number", EDGES)
def test_the_core_games_are_right_in_every_spelling(nimber, number):
    bits = (number + 1).bit_length() - 1
    spellings = [
        str(number),
        f"{number:_}",
        f"{number}e0",
        f"2^{bits}{number - 2**bits:+}",
        f"2**{bits}{number - 2**bits:+}",
    ]
    low = (number + math.isqrt(5 * number * number)) // 2
    for typed in spellings:
        lines = [
            f"nim {typed} 5",
            f"bash:6 {typed}",
            f"bash:{typed} {2 * number}",
            f"wythoff {low} {low + number}",
        ]
        lines += [f"purchase:{typed},1 {typed} 0", f"purchase:{typed},1 {typed} 1"]
        nim, bash, wide, wythoff, last, short = nimber.solve_all(lines)
        assert [nim["value"], bash["value"], wide["value"]] == [
            str(number ^ 5),
            str(number % 7),
            str(number - 1),
        ]
        assert [wythoff["winner"], last["winner"], short["winner"]] == ["second", "first", "second"]


@pytest.mark.parametrize("flags", ["", "--explain", "--winner-only --length"])
@pytest.mark.parametrize("value", VALUES)
def test_every_value_has_an_answer_or_an_error(nimber, value, flags):
    answers_all(nimber, [value.format(number) for number in EDGES], flags)


@pytest.mark.parametrize("flags", ["--explain", "--misere", "--conjecture --length"])
@pytest.mark.parametrize("example", EXAMPLES)
def test_every_game_has_an_answer_or_an_error(nimber, example, flags):
    answers_all(nimber, list(variants(example, FEW)), flags)


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_command_has_an_answer_or_an_error(nimber, example):
    game = example.split()[0]
    for number in FEW:
        survives(nimber, f"table '{game}' {number} --from {number - 1} --json")
        survives(nimber, f"count '{game}' {number}")
    for position in list(variants(example, FEW[2:5]))[::2]:
        survives(nimber, f"play '{position}'", "hint\nquit\n")
    for form in {position.split()[0] for position in variants(game, FEW[1::2])}:
        survives(nimber, f"pattern '{form}'")
        survives(nimber, f"table '{form}' 3 --format bfile")


@pytest.mark.parametrize("number", FEW)
def test_every_flag_and_input_has_an_answer_or_an_error(nimber, number):
    rules = "param k = 2\nposition n, lead: signed\nmove (n - j, k - lead) gain k for j in 1..2\n"
    nimber.write("p.game", f"{rules}input k in 1..{number}, n in 0..9\nstart (n, -k)\noutput score")
    nimber.write("g.game", rules)
    nimber.write("f", f"{number}\n{number}\n")
    for line in [
        *[
            "solve nim 5 --max-moves {}",
            "solve nim @f",
            "solve graph:0-{0} {0}",
            "solve g.game 3 -{}",
            "solve g.game 3 1 --set k={}",
        ],
        *[
            "solve '{}*' --plot out.svg",
            "solve --moves 'n - {0}' {0}",
            "table nim 3 --format bfile --offset {}",
        ],
        *[
            "table nim 3 --format bfile --offset=-{}",
            "table nim 3 --at 'n + {}'",
            "count nim 9 --heaps {}",
            "count nim 9 --mod {}",
        ],
        *[
            "count nim 9 --sum 'n * {}'",
            "pattern nim --try-value 'n % {}'",
            "pattern --moves 'n - {}'",
            "export p.game",
        ],
    ]:
        survives(nimber, line.format(number))
    for problem in ["poj-1067", "hdu-4701", "hdu-2176", "p.game"]:
        survives(nimber, f"judge {problem}", f"{number} 1\n1 {number} {number}\n{number}\n")
        survives(nimber, f"judge {problem}", f"1 {number} {number}\n{number}\n")
