import gc
import itertools
import os
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction

import nimber
import numpy as np
import pytest
from program import ROOT


def wythoff(position):
    a, b = position
    for k in range(1, max(a, b) + 1):
        yield from [(a - k, b), (a, b - k), (a - k, b - k)]


def test_solve():
    solution = nimber.solve("nim", 3, 4, 5)
    assert (solution.winner, solution.value, solution.winning_move_count) == ("first", 2, 1)
    assert solution.winning_moves == [nimber.Move("take 2 from heap 1", "nim 1 4 5")]
    assert (
        solution
        == nimber.solve("nim 3 4 5")
        == nimber.solve("nim", np.array([3, 4, 5]))
        == nimber.solve("nim", [3, 4], 5)
    )
    assert nimber.solve("nim 1 1", misere=True).winner == "first"
    assert len(nimber.solve("nim", [1] * 25, max_moves=None).winning_moves) == 25
    assert "xor" in nimber.solve("nim 1 2", explain=True).explanation


@pytest.mark.parametrize("bits", [62, 63, 64, 128, 100_000])
def test_ints_of_any_size(bits):
    assert nimber.solve("nim", 2**bits, 2**bits - 1).value == 2 ** (bits + 1) - 1


def test_numpy_takes_a_table_without_a_copy():
    table = nimber.table("kayles", 4)
    assert (table.kind, len(table), table[3], list(table)) == ("values", 5, 3, [0, 1, 2, 3, 1])
    array = np.asarray(table)
    assert np.shares_memory(array, np.asarray(table))
    del table
    gc.collect()
    assert array.tolist() == [0, 1, 2, 3, 1]


def test_a_function_may_lower_a_number_past_zero_but_not_mean_one():
    def lead(position):
        n, lead = position
        return [(n - k, -(lead + k)) for k in range(1, min(n, 3) + 1)]

    def squares(position):
        n, turn = position
        return [(n - k * k, 1 - turn) for k in range(1, n + 1)]

    with pytest.raises(nimber.InputError, match="signed"):
        nimber.solve(lead, (1, 0))
    assert nimber.table(squares, 3, coordinates=2).tolist() == [[0] * 4, [1, 1, 0, 0], [0] * 4, [1, 1, 0, 0]]


def test_a_grid_has_rows():
    table = nimber.table("wythoff", 3)
    assert list(table) == table[:] == table.tolist()
    assert (table[1], table[-1], table[1, 2], table[1][2]) == ([1, 2, 0, 4], [3, 4, 5, 6], 0, 0)
    assert nimber.table("domineering", 2)[2] == ["0", "1", "+-1"]
    with pytest.raises(IndexError):
        table[4]
    cube = nimber.table("rules", 1, rules="position a, b, c\nmove (a - 1, b, c)")
    assert cube[1, 0] == [1, 1]
    with pytest.raises((NotImplementedError, TypeError)):
        cube[:, 0]


def test_grids_and_winners():
    assert np.asarray(nimber.table("wythoff", 5, start=3)).tolist() == [[6, 2, 0], [2, 7, 6], [0, 6, 8]]
    winners = nimber.table("nim", 2, misere=True)
    assert (winners.kind, winners.tolist()) == ("winners", [1, 0, 1])


def test_pattern():
    law = nimber.pattern("kayles")[0]
    assert (law.status, law.preperiod, law.period) == ("proved", 71, 12)


def test_rule_text():
    rules = "param s = [1]\nposition n\nmove n - k for k in s"
    assert nimber.table("rules", 6, rules=rules, params={"s": [2, 3]}).tolist() == [0, 0, 1, 1, 2, 0, 0]
    assert nimber.solve("rules", 1, rules="position n\nmove n - 1 gain -4").score == -4


def test_function():
    assert nimber.table(wythoff, 20, coordinates=2).tolist() == nimber.table("wythoff", 20).tolist()
    assert [move.to for move in nimber.solve(wythoff, (2, 2)).winning_moves] == [
        "rules 2 1",
        "rules 1 2",
        "rules 0 0",
    ]
    assert (
        nimber.table(lambda n: [[i, n - i] for i in range(1, n) if 2 * i != n], 60).tolist()
        == nimber.table("grundy", 60).tolist()
    )
    assert nimber.solve(lambda n: [1 - n], 0).winner == "draw"
    assert nimber.solve(lambda n: [n // 2] * (n > 0), 2**200).value == 1
    assert [(law.status, law.period) for law in nimber.pattern(lambda n: [n - 1, n - 2])][0] == ("fits", 3)


def test_errors_are_typed():
    for call in (
        lambda: nimber.solve("nim", -1),
        lambda: nimber.solve("nim @heaps.txt"),
        lambda: nimber.table("nim", -1),
        lambda: nimber.solve(lambda n: [(n, n)], 1),
        lambda: nimber.solve(lambda n: [[n, 1]], 1),
    ):
        with pytest.raises(nimber.InputError):
            call()
    with pytest.raises(nimber.LimitError, match="time limit"):
        nimber.solve(lambda n: itertools.count(), 1, time_limit=0.1)
    with pytest.raises(TypeError):
        nimber.solve("nim", 2.5)
    with pytest.raises(ZeroDivisionError):
        nimber.solve(lambda n: [1 // n], 0)
    assert issubclass(nimber.InputError, ValueError)
    assert issubclass(nimber.LimitError, nimber.Error)


def test_ctrl_c_stops_long_work():
    # The timer's thread can only run if the work has let go of the GIL.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        nimber.table("0.007", 10**8, time_limit=60)


def test_the_example():
    assert (
        subprocess.check_output([sys.executable, ROOT / "examples" / "count_losing.py", "29"], text=True)
        == "1160\n"
    )


def test_notes_leads_and_expressions():
    assert "vertex 5" in nimber.solve("graph:0-1 5").notes[0]
    assert nimber.solve("nim 1").notes == []
    lost = nimber.solve(
        "rules", rules=(ROOT / "examples" / "coins.game").read_text(), params={"coins": [1, 9, 2]}
    )
    assert lost.best_move.score == lost.score == -6
    assert [law.expression for law in nimber.pattern("bash:3")] == ["n % 4", "n % 4 == 0"]
    with pytest.warns(UserWarning, match="no amounts"):
        nimber.table("subtraction:", 3)


def test_a_list_that_is_cut_short_keeps_the_winner():
    with pytest.warns(UserWarning, match="memory_limit"):
        answer = nimber.solve("kayles", 10**18, max_moves=None)
    assert (answer.winner, answer.cut_short, len(answer.winning_moves)) == ("first", True, 20)


def test_functions_on_tuples_of_any_length_and_strings():
    def first_heap(a):
        return [a[1:], *((v, *a[1:]) for v in range(1, a[0]))] if a else []

    def plus(s):
        return [[s[:i], s[i + 2 :]] for i in range(len(s)) if s[i : i + 2] == "++"]

    winners = [nimber.solve(first_heap, (1,) * ones + (2, 3)).winner for ones in range(4)]
    assert winners == ["first", "second"] * 2
    assert [nimber.solve(plus, "+" * n).value for n in range(12)] == list(nimber.table("0.07", 11))
    table = nimber.table(first_heap, 2, coordinates="list", max_length=1)
    assert (table.positions, table.tolist()) == (((), (0,), (1,), (2,)), [0, 1, 1, 2])


def test_rule_files_on_lists():
    share = (ROOT / "examples" / "share.game").read_text()
    answer = nimber.solve("rules", [1, 1, 2], rules=share, winner_only=True)
    assert (answer.winner, answer.value, answer.winning_move_count) == ("first", None, None)
    assert nimber.solve("rules 1 1 1", rules=share, length=True).length == 3
    assert list(nimber.table("rules", 4, rules=share, at="[1] * n")) == [0, 1, 0, 1, 0]
    even = "position n\nrequire n % 2 == 0\nmove n - k for k in 1..2"
    assert list(nimber.table("rules", 2, rules=even)) == [0, nimber.Table.GAP, 1]
    counted = 'param k = 0\nposition s: string\nstart "x" * k\nmove s[1:] if s != ""'
    assert nimber.pattern("rules", rules=counted, over="k")[0].expression == "k % 2"


def test_counts_and_proofs(tmp_path):
    evens = 10**30 // 2 + 1
    assert nimber.count("bash:1", 10**30, sum="n") == nimber.Count(
        count=evens, sum=evens * (evens - 1), certainty="proved"
    )
    assert nimber.count(lambda n: range(n), 7, heaps=3, mod=60).count == 4
    law = nimber.pattern(
        "rules", rules="position n\nmove n - 1 if n % 3", certificate=tmp_path / "proof.mona"
    )[-1]
    assert (law.kind, law.status, law.base, law.states) == ("automaton", "proved", 2, 3)
    assert "pred move1" in (tmp_path / "proof.mona").read_text()


def test_a_problem_is_judged_checked_and_exported(tmp_path):
    rules = "position n\nmove n - k for k in 1..n/2\ninput n in 1..10**18\noutput value"
    assert nimber.judge("rules", "8", rules=rules) == "4\n"
    with pytest.warns(UserWarning, match="not proved"):
        assert nimber.judge("rules", "1e18", rules=rules, conjecture=True) == f"{5 * 10**17}\n"
    assert "int main()" in nimber.export("rules", rules=rules)
    assert "def main()" in nimber.export("rules", rules=rules, language="python")
    with pytest.raises(nimber.InputError, match="value"):
        nimber.judge("rules", "8", rules=rules, value="n / 2")
    winners = rules.replace("value", "win")
    assert nimber.judge("rules", "1e18", rules=winners, losing="n & (n + 1) == 0") == "1\n"
    result = nimber.check("rules", ["sh", "-c", "read n; echo $((n / 2))"], rules=rules, time_limit=60)
    assert (result.passed, result.input, result.expected, result.got) == (False, "3\n", "0\n", "1\n")
    assert nimber.check("hdu-1846", keep=tmp_path).inputs == len(list(tmp_path.glob("*.in")))
    with pytest.raises(nimber.InputError, match="list"):
        nimber.check("hdu-1846", "./a.out")


def test_values_add_subtract_and_compare():
    up, star, switch = nimber.Value("^"), nimber.Value("nim 1"), nimber.Value("domineering 2x3")
    assert str(up + up + star) == "^^*"
    assert switch - switch == 0 == up + -up
    assert 1 - switch + Fraction(1, 2) == nimber.Value("{2|-1/2}")
    assert 0 < up <= up < Fraction(1, 2**100) and up + up > star >= star
    assert not (up <= star or up >= star or up < up or up == "^")
    assert (switch.outcome, switch.temperature, switch.mean) == ("N", Fraction(5, 4), Fraction(3, 4))
    assert len({nimber.Value("{0|1}"), Fraction(1, 2), pickle.loads(pickle.dumps(nimber.Value("2/4")))}) == 1
    assert sum([nimber.Value("{2|0}"), nimber.Value("*1e30"), nimber.Value("*1e30")]) == nimber.Value("1+-1")
    assert nimber.Value("purchase:3 5 0") == 1
    with pytest.raises(nimber.InputError, match="power of two"):
        nimber.Value(Fraction(1, 3))
    with pytest.raises(nimber.LimitError, match="canonical form"):
        nimber.Value("Tiny(2) + nim 1e30")
    with pytest.raises(TypeError):
        up + 0.5


def test_partizan_and_misere_answers(tmp_path):
    answer = nimber.solve("domineering 2x3", plot=tmp_path / "walls.svg")
    assert (answer.outcome, answer.canonical, answer.temperature) == ("N", "{2|-1/2}", Fraction(5, 4))
    assert "polyline" in (tmp_path / "walls.svg").read_text()
    assert nimber.table("domineering", 2, start=1).tolist() == [["0", "-1"], ["1", "+-1"]]
    assert (
        nimber.table("kayles", 5, show="genus")[5] == nimber.solve("kayles 5", misere=True).genus == "4^146"
    )
    assert nimber.pattern("kayles", misere=True)[-1].order == 40
