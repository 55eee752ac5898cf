"""All of the released Python module: every function, keyword, attribute and exception."""

import dataclasses
import re
from fractions import Fraction

import nimber
import numpy as np
import pytest

BASH = "param most = 2\nposition n\nmove n - k for k in 1..most"
SET = "param takes = [1]\nposition n\nmove n - k for k in takes"
HALF = "position n\nmove n - k for k in 1..n/2"
LIMITS = {"time_limit": 0, "memory_limit": 2**30, "threads": 1}


def king(position):
    a, b = position
    return [(a - 1, b), (a, b - 1), (a - 1, b - 1)]


def grundy(heap):
    for part in range(1, (heap + 1) // 2):
        yield [part, heap - part]


def moves(found):
    return [(move.text, move.to) for move in found]


def facts(law):
    return law.kind, law.of, law.status, law.preperiod, law.period, law.saltus


def test_names():
    classes = {"Error", "InputError", "LimitError", "Law", "Move", "Solution", "Table"}
    assert classes | {"solve", "table", "pattern", "__version__"} <= set(nimber.__all__)
    assert re.fullmatch(r"\d+\.\d+\.\d+", nimber.__version__)
    assert issubclass(nimber.InputError, nimber.Error)
    assert issubclass(nimber.InputError, ValueError)
    assert issubclass(nimber.LimitError, nimber.Error)


def test_solution():
    fields = {
        "position": "nim 3 4 5",
        "winner": "first",
        "certainty": "proved",
        "value": 2,
        "winning_move_count": 1,
        "winning_moves": [nimber.Move("take 2 from heap 1", "nim 1 4 5")],
        "drawing_moves": [],
        "length": None,
        "score": None,
        "explanation": None,
    }
    solution = nimber.solve(position="nim 3 4 5", **LIMITS)
    assert {name: getattr(solution, name) for name in fields} == fields
    assert isinstance(solution, nimber.Solution)
    assert nimber.Solution(**fields).value == 2
    assert set(solution.winning_moves) == {nimber.Move(text="take 2 from heap 1", to="nim 1 4 5")}
    assert repr(solution.winning_moves) == "[Move(text='take 2 from heap 1', to='nim 1 4 5')]"
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.value = 0


@pytest.mark.parametrize(
    "numbers", [(3, 4, 5), ([3, 4, 5],), (range(3, 6),), (np.arange(3, 6),), (np.int8(3), 4, 5)]
)
def test_forms_of_numbers(numbers):
    assert nimber.solve("nim", *numbers).position == "nim 3 4 5"


def test_keywords_of_solve():
    assert nimber.solve("nim", [10**5000, 1]).value == 10**5000 + 1
    assert nimber.solve("nim 1 1", misere=True).winner == "first"
    listed = [nimber.solve("nim", [1] * 25, **most) for most in ({}, {"max_moves": 0}, {"max_moves": None})]
    assert [(len(each.winning_moves), each.winning_move_count) for each in listed] == [
        (20, 25),
        (0, 25),
        (25, 25),
    ]
    assert nimber.solve("nim 1 2", explain=True).explanation.strip()
    assert nimber.solve("rules", 10**30, rules=BASH, params={"most": 6}).value == 1
    assert nimber.solve("rules", 100, rules=SET, params={"takes": [2, 5, 7]}).value == 1
    guess = nimber.solve("rules", 10**18, rules=HALF, conjecture=True, time_limit=120)
    assert (guess.certainty, guess.value) == ("conjectured", 5 * 10**17)


def test_cycles_and_scores():
    draw = nimber.solve("graph:0-1,1-0,1-2,2-3 1")
    assert (draw.winner, [move.to for move in draw.drawing_moves]) == ("draw", ["graph:0-1,1-0,1-2,2-3 0"])
    assert nimber.solve("graph:0-1,1-0,1-2,2-3 2").length == 1
    lead = nimber.solve("rules 5", rules="position n\nmove n - 1 gain -n")
    assert (lead.winner, lead.score) == ("second", -3)


def test_table():
    table = nimber.table(game="kayles", to=9, start=4, **LIMITS)
    assert isinstance(table, nimber.Table)
    assert (table.kind, table.start, len(table), table[1], table[-1]) == ("values", 4, 6, 4, 4)
    assert table.tolist() == list(table) == [1, 4, 3, 2, 1, 4]
    assert table[1:3].tolist() == [4, 3]
    grid = nimber.table("wythoff", 2)
    array = np.asarray(grid)
    assert (array.dtype, array.flags.owndata, grid[2, 1]) == (np.int64, False, 0)
    assert array.tolist() == grid.tolist() == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


@pytest.mark.parametrize(
    ("game", "keywords", "kind", "cells"),
    [
        ("bash:2", {"misere": True}, "winners", [1, 0, 1, 1]),
        ("rules", {"rules": BASH, "params": {"most": 1}}, "values", [0, 1, 0, 1]),
        ("rules", {"rules": "position n\nmove n - 1 gain -n"}, "scores", [0, -1, -1, -2]),
        ("rules", {"rules": "position n\nmove 0 if n == 1\nmove n if n > 1"}, "winners", [0, 1, 2, 2]),
        (grundy, {}, "values", [0, 0, 0, 1]),
        (king, {"coordinates": 2}, "values", [[0, 1, 0, 1], [1, 2, 3, 2], [0, 3, 0, 1], [1, 2, 1, 2]]),
    ],
)
def test_kinds_of_table(game, keywords, kind, cells):
    table = nimber.table(game, 3, **keywords)
    assert (table.kind, table.tolist()) == (kind, cells)


def test_pattern():
    law = nimber.pattern(game="kayles", **LIMITS)[0]
    assert isinstance(law, nimber.Law)
    assert facts(law) == ("periodic", "value", "proved", 71, 12, 0)
    assert law.checked_to > 71 + 12 and law.text and law.formula
    words = {"kind": "xor", "of": "value", "status": "fits", "text": "t", "formula": "f"}
    assert nimber.Law(**words, checked_to=1, preperiod=None, period=None, saltus=None).kind == "xor"
    assert nimber.pattern("rules", rules=BASH, params={"most": 6})[0].period == 7
    assert ("periodic", "winner", 3) in [
        (law.kind, law.of, law.period) for law in nimber.pattern("bash:2", misere=True)
    ]


def test_function_games():
    assert nimber.solve(king, (4, 6)).winner == "second"
    assert nimber.solve(king, (0, 0), misere=True).winner == "first"
    assert moves(nimber.solve(king, (3, 5)).winning_moves) == [("move from (3, 5) to (2, 4)", "rules 2 4")]
    assert moves(nimber.solve(grundy, 8, 3).winning_moves) == [("split heap 1 into 2 and 6", "rules 2 6 3")]
    laws = nimber.pattern(lambda at: [(0, 0)] if (at[0] + at[1]) % 2 else [], coordinates=2)
    assert ("residues", "value", "fits", None, None, None) in map(facts, laws)


def test_a_functions_own_error_passes_through():
    with pytest.raises(ZeroDivisionError):
        nimber.solve(lambda heap: [heap // 0], 1)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (nimber.InputError, lambda: nimber.solve("nmi 3")),
        (nimber.InputError, lambda: nimber.solve("nim", -1)),
        (nimber.InputError, lambda: nimber.solve("nim @heaps.txt")),
        (nimber.InputError, lambda: nimber.solve("nim 1", max_moves=-1)),
        (nimber.InputError, lambda: nimber.solve("nim 1", time_limit=-1)),
        (nimber.InputError, lambda: nimber.solve("rules 1", rules=BASH, params={"other": 1})),
        (nimber.InputError, lambda: nimber.solve(grundy, 3, rules=BASH)),
        (nimber.InputError, lambda: nimber.solve(lambda _: [0], (1, 1))),
        (nimber.InputError, lambda: nimber.table("nim", -1)),
        (nimber.InputError, lambda: nimber.pattern(king, coordinates=0)),
        (nimber.LimitError, lambda: nimber.solve("0.007 1e9", time_limit=0.01)),
        (nimber.LimitError, lambda: nimber.table("subtraction:squares", 10**8, memory_limit=2**20)),
        (TypeError, lambda: nimber.solve("nim", 1.5)),
    ],
)
def test_refusals(error, call):
    with pytest.raises(error):
        call()


def test_values():
    board = nimber.Value("domineering 2x3")
    assert str(board - 1 + nimber.Value("*")) == "{1*|-3/2*}"
    assert (board.outcome, board.temperature, board.mean) == ("N", Fraction(5, 4), Fraction(3, 4))
    assert (nimber.Value("^") > 0, nimber.Value("*") >= 0, nimber.Value("*") <= 0) == (True, False, False)
    assert nimber.Value("nim 3") + Fraction(1, 2) == nimber.Value("1/2*3")
    assert nimber.solve("domineering 2x3").canonical == "{2|-1/2}"
    assert nimber.solve("kayles 5", misere=True).genus == "4^146"
    assert nimber.table("domineering", 3, at="(2, n)").tolist() == ["0", "1", "+-1", "{2|-1/2}"]


def test_lists():
    def flips(row):
        return [[row[:i], row[i + 2 :]] for i in range(len(row)) if row[i : i + 2] == "++"]

    assert nimber.solve(flips, "++++").value == 2
    table = nimber.table("rules", 1, rules="position a: list\nmove a[1:] if len(a) > 0", max_length=1)
    assert (table.positions, table.tolist()) == (((), (0,), (1,)), [0, 1, 1])


def test_count():
    count = nimber.count("wythoff", 10, where="a <= b", sum="a + b")
    assert (count.count, count.sum, count.certainty) == (5, 38, "proved")
    assert nimber.count("nim", 3, heaps=2, mod=3).count == 1


def test_problems(tmp_path):
    problem = BASH + "\ninput n in 1..20, most in 1..n\noutput 'first' if win else 'second'"
    assert nimber.judge("rules", "12 5", rules=problem) == "second\n"
    assert "int main()" in nimber.export("rules", rules=problem)
    failed = nimber.check("rules", ["sed", "s/.*/first/"], rules=problem, seed=2, keep=tmp_path)
    assert (failed.passed, failed.verdict, failed.expected) == (False, "wrong answer", "second\n")
    assert (tmp_path / "001.out").read_text() == "first\n"
