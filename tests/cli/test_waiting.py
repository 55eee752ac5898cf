"""A known answer does not wait, and every command can use every law.

These requests have no time limit, so one that waited for the clock would never end. bench/run.py times them.
"""

import shlex
import sys
from functools import cache
from math import isqrt

import pytest
from outside import run
from program import ROOT

EXAMPLES = ROOT / "examples"
FOR_EVER = "--time-limit 0"
STRIKE = "position n\nmove n / 10**(i+1) * 10**i + n % 10**i for i in 0..len(digits(n))-1 if n > 0"


@pytest.mark.parametrize(
    ("position", "winner", "missing"),
    [
        (f"{EXAMPLES}/half.game 4000001", "first", "value"),
        (f"{EXAMPLES}/wythoff.game 3000 5000", "first", "value"),
        (f"{EXAMPLES}/problems/cf-1382b.game 1 1 1000000000 5", "first", "value"),
        (f"{EXAMPLES}/doubling.game 100000 99999", "first", "value"),
        ("domineering 5x6", "second", "canonical"),
    ],
)
def test_an_extra_gets_a_small_effort_whatever_the_limit(nimber, position, winner, missing):
    answer = nimber.solve(f"{position} {FOR_EVER}")
    assert (answer["winner"], answer[missing]) == (winner, None)
    assert "--thorough" in answer["notes"][-1]
    assert nimber.solve(f"{position} --time-limit 1000") == answer


def test_thorough_finds_the_value(nimber):
    # Take up to half: g(2k) = k, and g(2k + 1) = g(k).
    position = f"{EXAMPLES}/half.game 4000001 {FOR_EVER}"
    assert nimber.solve(position)["value"] is None
    assert nimber.solve(f"{position} --thorough")["value"] == "1000000"


def test_a_position_of_middle_size_uses_the_proof(nimber):
    answer = nimber.solve(f"{EXAMPLES}/nim3.game 1000 2000 3000 {FOR_EVER} --memory-limit 200M")
    assert answer["value"] == str(1000 ^ 2000 ^ 3000)


def test_thorough_goes_on_from_one_proof_to_the_next(nimber):
    position = f"{EXAMPLES}/nim3.game 1e18 2e18 5 --thorough {FOR_EVER} --memory-limit 200M"
    answer = nimber.solve(position)
    assert (answer["value"], answer.get("notes")) == (str(10**18 ^ 2 * 10**18 ^ 5), None)


def test_a_table_uses_a_period(nimber):
    last = 10**12
    small = nimber.values("kayles", 71 + 12 + (last - 71) % 12)
    period = small[-12:]
    summary = nimber.json(f"table kayles {last} --summary {FOR_EVER}")
    times = (last + 1 - len(small)) // 12
    assert (summary["largest"], summary["largest_at"]) == (8, 27)
    assert summary["histogram"] == {str(v): small.count(v) + times * period.count(v) for v in set(small)}
    assert nimber.losing(f"nim {FOR_EVER}", "1e10") == [0]


def test_a_table_uses_a_proof(nimber):
    pairs = [((k + isqrt(5 * k * k)) // 2, k) for k in range(3000)]
    losses = {pair for a, k in pairs if a + k <= 3000 for pair in [(a, a + k), (a + k, a)]}
    found = nimber.losing(f"{EXAMPLES}/wythoff.game {FOR_EVER}", 3000)
    assert found == sorted(map(list, losses))
    assert nimber.losing(f"{EXAMPLES}/half.game {FOR_EVER}", "1e15") == [2**k - 1 for k in range(50)]


@pytest.mark.parametrize(
    ("game", "heaps", "loses"),
    [
        ("nim3", "a, b, c", "a ^ b ^ c == 0"),
        ("wythoff", "a, b", "min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) // 2"),
    ],
)
def test_a_check_uses_the_proof(nimber, game, heaps, loses):
    limits = ", ".join(f"{heap} in 0..10**18" for heap in heaps.split(", "))
    rules = (EXAMPLES / f"{game}.game").read_text()
    nimber.write("p.game", f"{rules}\ncases until end\ninput {limits}\noutput 1 if win else 0")

    def check(loses, code):
        program = f"for line in open(0): {heaps} = map(int, line.split()); print(0 if {loses} else 1)"
        program = shlex.quote(f"from math import isqrt\n{program}")
        return nimber.json(f"check p.game --time-limit 100 -- {sys.executable} -SI -c {program}", code=code)

    assert check(loses, 0)["passed"]
    assert not check(f"{loses} and a <= 1000", 1)["passed"]


def test_the_search_for_a_law_stops_when_more_work_cannot_help(nimber):
    found = nimber.json(f"pattern cram {FOR_EVER}")
    assert (found["patterns"], "cut_short" in found) == ([], False)
    exported = nimber.json(f"export {EXAMPLES}/problems/stone-game-8.game {FOR_EVER}")
    assert exported["method"] == "search"


def test_a_count_uses_an_automaton_that_only_fits(nimber):
    @cache
    def loses(digits):
        return not any(loses((digits[:i] + digits[i + 1 :]).lstrip("0")) for i in range(len(digits)))

    # Only whether a digit is 0 matters.
    patterns = [f"{bits:b}".lstrip("0") for bits in range(2**14)]
    nimber.write("g.game", STRIKE)
    counted = nimber.json(f"count g.game 1e14-1 --conjecture {FOR_EVER}")
    assert int(counted["count"]) == sum(9 ** digits.count("1") for digits in patterns if loses(digits))


def logs_win(n, m, k):
    return n % 2 == 1 and any(m % d == 0 and m // d >= k for d in range(2, m + 1))


@cache
def dividing_wins(n):
    return n > 1 and not all(dividing_wins(-(-n // k)) for k in range(2, 10))


@pytest.mark.parametrize(
    ("rules", "cases", "wins"),
    [
        (
            "param k = 1; position size; "
            "split [size / d] * d if size > 0 for d in divisors(size) if d > 1 and size / d >= k; "
            "cases until end; input n in 1..10**9, m in 1..10**9, k in 1..10**9; start [m] * n",
            [(n, m, k) for n in (1, 2, 10**9 - 1) for m in range(1, 40) for k in range(1, 22)],
            logs_win,
        ),
        (
            "position n; move (n + k - 1) / k for k in 2..9 if n > 1; cases until end; input n in 2..2**32",
            [(k * 18**i + step,) for i in range(1, 7) for k in (1, 5, 9) for step in (-1, 0, 1)],
            dividing_wins,
        ),
    ],
    ids=["Codeforces 78C", "HDU 1517, backwards"],
)
def test_an_export_uses_any_law_that_pattern_finds(nimber, rules, cases, wins):
    nimber.write("p.game", f"{rules}; output 1 if win else 0".replace("; ", "\n"))
    exported = nimber.json(f"export p.game {FOR_EVER}")
    assert exported["method"] == "law"
    nimber.write("solution.cpp", exported["source"])
    run("c++", "-std=c++17", "-Wall", "-Werror", "solution.cpp", "-o", "solution", cwd=nimber.folder)
    text = "".join(" ".join(map(str, case)) + "\n" for case in cases)
    assert run("./solution", input=text, cwd=nimber.folder).split() == [
        str(int(wins(*case))) for case in cases
    ]
