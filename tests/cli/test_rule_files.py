"""The rule language, with Python as the reference for expressions and for whole games."""

import math
import random
import re
import subprocess
from functools import cache, reduce
from operator import xor

import pytest
from program import IS_SANITIZED, PROGRAM


def evaluate(nimber, expression):
    nimber.write("e.game", f"position n\nmove 0 gain ({expression}) if n == 1")
    return int(nimber.solve("e.game 1")["score"])


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("-7 / 2", -4),
        ("7 % -2", -1),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("1 | 6 xor 3 & 5", 7),
        ("3 > 2 > 1", 1),
        ("!2 + 1", 1),
        ("not 2 + 1", 0),
        ("2 && 3 || 0", 1),
        ("0 and 1 / 0", 0),
        ("5 if 0 else 6", 6),
        ("sum([k*k for k in 1..9 if k % 2])", 165),
        ("3 in 1..n+2", 1),
        ("3 not in [1, 2]", 1),
        ("max([4, 9, 2]) - min(3, 1, 2) + abs(-5) + gcd(12, 18)", 19),
        ("isqrt(2 ** 62 - 1)", 2**31 - 1),
        ("popcount(255) + is_prime(2 ** 61 - 1) + is_prime(3215031751)", 9),
        ("divisors(36)[4] + len(divisors(0))", 6),
        ("digits(120)[0] * 100 + len(digits(0)) * 10 + len(digits(8, 2))", 114),
    ],
)
def test_expression(nimber, expression, value):
    assert evaluate(nimber, expression) == value


def test_random_expressions_agree_with_python(nimber):
    generator = random.Random(1)
    operators = ["+", "-", "*", "//", "%", "&", "|", "^", "<", "<=", "==", "!="]
    for _ in range(40):
        tokens = ["n"]
        for _ in range(6):
            tokens += [
                generator.choice(operators[: generator.choice([8, 12])]),
                generator.choice(["n", "-n", "3", "-5", "17", "(n + 2)"]),
            ]
        text = " ".join(tokens)
        nimber.write("e.game", f"position n, live\nmove (0, 0) gain ({text.replace('^', 'xor')}) if live")
        answers = nimber.solve_all(f"e.game {n} 1" for n in range(1, 9))
        assert [int(answer["score"]) for answer in answers] == [eval(text, {"n": n}) for n in range(1, 9)], (
            text
        )


def grundy_values(options, count):
    @cache
    def value(n):
        reached = {reduce(xor, map(value, parts), 0) for parts in options(n) if min(parts, default=0) >= 0}
        return next(v for v in range(len(reached) + 1) if v not in reached)

    return [value(n) for n in range(count)]


@pytest.mark.parametrize(
    ("rules", "options", "is_proved"),
    [
        ("move n - k for k in [1, 3, 4]", lambda n: [[n - k] for k in (1, 3, 4)], True),
        ("move n - k for k in 1..min(n, 5)", lambda n: [[n - k] for k in range(1, 6)], True),
        ("move n - 1\nmove n - 4 if n >= 4", lambda n: [[n - 1], [n - 4]], True),
        ("split [i, n - 2 - i] for i in 0..n-2", lambda n: [[i, n - 2 - i] for i in range(n - 1)], True),
        (
            "move n - 1\nsplit [i, n - i] for i in 1..n/2",
            lambda n: [[n - 1]] + [[i, n - i] for i in range(1, n)],
            True,
        ),
        (
            "split [i, n - i] for i in 1..n-1 if i != n - i",
            lambda n: [[i, n - i] for i in range(1, n) if 2 * i != n],
            False,
        ),
        (
            "move n - k*k for k in 1..isqrt(n)",
            lambda n: [[n - k * k] for k in range(1, math.isqrt(n) + 1)],
            False,
        ),
        ("move n - 1\nmove n - 2 if n != 90", lambda n: [[n - 1]] + [[n - 2]] * (n != 90), False),
        (
            "lose if n == 50\nmove n - k for k in 1..3",
            lambda n: [[n - k] for k in (1, 2, 3) if n != 50],
            False,
        ),
        ("split [i, n - i] for i in 1..n/3", lambda n: [[i, n - i] for i in range(1, n // 3 + 1)], False),
        (
            "move n - d for d in divisors(n) if d < n",
            lambda n: [[n - d] for d in range(1, n) if n % d == 0],
            False,
        ),
        (
            "split [n / k for j in 1..k] for k in 2..n",
            lambda n: [[n // k] * k for k in range(2, n + 1)],
            False,
        ),
        ("move k for k in n/3..n-2", lambda n: [[k] for k in range(n // 3, n - 1)], False),
    ],
)
def test_heap_game_agrees_with_python(nimber, rules, options, is_proved):
    nimber.write("g.game", "position n\n" + rules)
    assert nimber.values("g.game", 149) == grundy_values(options, 150)
    theorems = {law.get("theorem") for law in nimber.laws("g.game --time-limit 0.5")}
    assert bool(theorems - {None, "an automaton"}) == is_proved


def test_a_rule_file_agrees_with_the_built_in_game(nimber):
    nimber.write(
        "w.game",
        "position a, b\nmove (a-k, b) for k in 1..a\nmove (a, b-k) for k in 1..b\nmove (a-k, b-k) for k in 1..a",
    )
    for flags in ("", "--misere", "--misere --losing"):
        assert nimber.json(f"table w.game 40 {flags}") == nimber.json(f"table wythoff 40 {flags}")
    for flags in ("", "--misere"):
        own, built_in = (nimber.solve(f"{game} 5 9 + kayles 4 {flags}") for game in ("w.game", "wythoff"))
        assert {move["to"].replace("w.game", "wythoff") for move in own["winning_moves"]} == {
            move["to"] for move in built_in["winning_moves"]
        }


def test_cycles_give_draws(nimber):
    nimber.write("c.game", "position n\nmove n - 1 if n != 3\nmove 7 - n if n in [3, 4]")
    assert nimber.json("table c.game 5")["winners"] == ["second", "first", "second", "draw", "draw", "draw"]
    assert [move["to"] for move in nimber.solve("c.game 4")["drawing_moves"]] == ["c.game 3"]


def test_end_conditions_and_misere(nimber):
    nimber.write("w.game", "position n\nwin if n == 0\nmove n - 1")
    assert nimber.losing("w.game", 4) == [1, 3]
    assert nimber.losing("w.game --misere", 4) == [0, 2, 4]


@pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer has memory of its own")
@pytest.mark.parametrize(
    ("moves", "heap", "winner", "megabytes"),
    [
        ("n - k for k in 1..n if gcd(n, k) == 1", 10000, "second", 50),
        ("n + 1 if n < 10000000", 1, "first", 300),
    ],
)
def test_memory_follows_the_positions(moves, heap, winner, megabytes):
    command = [
        "/usr/bin/time",
        "-f",
        "%M",
        PROGRAM,
        "solve",
        "--time-limit",
        "0",
        "--moves",
        moves,
        str(heap),
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert f"The {winner} player wins" in done.stdout
    assert int(done.stderr.split()[-1]) * 1024 <= megabytes * 10**6


def test_long_walks_down_a_row_are_not_gone_over_again(nimber):
    values = [0, 1]
    for n in range(2, 10**6 + 1):
        values.append(min({0, 1, 2} - {values[n - 2], values[n - 1] if n % 400_000 else None}))
    nimber.write("g.game", "position n\nmove n - 1 if n % 400000\nmove n - 2")
    assert nimber.solve("g.game 1e6")["value"] == str(values[-1])


def test_a_game_is_the_same_under_other_names(nimber):
    # Each is searched within the limit, but two searches would not fit. The square rules out a proof.
    nimber.write("a.game", "position n\nmove n - 1 if n * n % 1000\nmove n - 2")
    nimber.write("b.game", "# The same.\nposition heap\nmove heap-1 if heap*heap % 1000\nmove heap-2")
    nimber.write("c.game", "position n\nmove n - 1 if n * n % 1001\nmove n - 2")
    limits = "--time-limit 0 --memory-limit 40M"
    assert nimber.solve(f"a.game 2e7 + b.game 2e7 {limits}")["value"] == "0"
    assert "memory limit" in nimber.error(f"solve a.game 2e7 + c.game 2e7 {limits}", code=3)


def test_saved_by_any_editor(nimber):
    nimber.write(
        "g.game", b"\xef\xbb\xbf# caf\xc3\xa9\r\n\tposition n\r\n\r\nmove n - k for k in [1,\r\n  2]"
    )
    assert nimber.values("g.game", 4) == [0, 1, 2, 0, 1]


def test_a_list_comes_from_a_file(nimber):
    nimber.write("g.game", "param s = [1]\nposition n\nmove n - k for k in s")
    nimber.write("s.txt", "2\n3\n")
    assert nimber.values("g.game --set s=@s.txt", 30) == nimber.values("subtraction:2,3", 30)


def test_an_error_names_the_loops_around_a_let(nimber):
    nimber.write(
        "g.game", "position n\nlet x = sum([1 / (j - 2) for j in 1..n])\nmove x for k in [4, 7] if k > 5"
    )
    assert "division by zero, at n = 5, k = 7, j = 2" in nimber.error("solve g.game 5")


def test_an_error_marks_its_place(nimber):
    nimber.write("g.game", "position n\nmove n - 10 / (k - 2) - 11 for k in 1..n")
    message = nimber.error("solve g.game 5")
    assert re.search(r"g\.game:2:13: .*zero", message)
    assert "k = 2" in message
    line, mark = (next(line for line in message.splitlines() if sign in line) for sign in ("move n", "^"))
    assert line[mark.index("^")] == "/"


@pytest.mark.parametrize(
    ("rules", "code", "cause"),
    [
        ("move n ^ 2", 2, "xor"),
        ("move m - 1", 2, '"m"'),
        ("move (n - 1", 2, "2:"),
        ("move (n, n)", 2, "coordinate"),
        ("move 0 if n * 2 ** 62 * 4", 2, "overflow"),
        ("move [1, 2][n]", 2, "index"),
        ("move n + 1", 3, "limit"),
        ("move 0 for k in 1..10**18 if k * n % 2 == 3", 3, "time limit"),
        ("move len([k for k in 1..10**18]) - n", 3, "limit"),
        ("move 5 - n gain 1", 2, "cycle"),
        ("split [n, 1]", 2, "cycle"),
        ("move " + "(" * 300 + "n" + ")" * 300, 3, "200"),
        ("#" * 2**20, 3, "1 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_fault_ends_in_a_message(nimber, rules, code, cause):
    nimber.write("g.game", "position n\n" + rules)
    assert cause in nimber.error("solve g.game 5 --time-limit 0.5 --memory-limit 200M", code=code)


def test_a_game_without_values_is_refused_in_a_sum(nimber):
    nimber.write("g.game", "position n\nmove n - 1 gain n")
    assert "Grundy value" in nimber.error("solve g.game 3 + nim 1")
    assert "misere" in nimber.error("solve g.game 3 --misere")


@pytest.mark.parametrize(
    "rules",
    [
        "move (i + 1, j) gain c[i] if i < j\nmove (i, j - 1) gain c[j - 1] if i < j",
        # Where play never comes, these rules divide by zero, and leave the list.
        "lose if i == j\nmove (i + 1, j) gain c[i] + 0 / (j - i + 1)\nmove (i, j - 1) gain c[j - 1]",
        "let row = [c[i], c[j - 1]]\nlose if not i < j\nmove (i + 1, j) gain row[0]\nmove (i, j - 1) gain max(row[1], -99)\nmove (i, j - 999)",
    ],
)
def test_scores_agree_with_python(nimber, rules):
    coins = random.Random(3).choices(range(-50, 99), k=400)
    leads = [0] * (len(coins) + 1)
    for length in range(1, len(coins) + 1):
        leads = [
            max(coins[i] - leads[i + 1], coins[i + length - 1] - leads[i]) for i in range(len(leads) - 1)
        ]
    nimber.write("g.game", f"param c = {coins}\nposition i, j\nstart (0, len(c))\n{rules}")
    assert nimber.solve("g.game")["score"] == str(leads[0])


@pytest.mark.parametrize(
    ("condition", "modulus"),
    [("k % 2 == 1", 2), ("k % 4 != 0", 4), ("popcount(k) == 1", 3), ("k == 1 or is_prime(k)", 4)],
)
def test_takes_that_a_filter_rejects_are_no_moves(nimber, condition, modulus):
    assert nimber.values(f"--moves 'n - k for k in 1..n if {condition}'", 9000) == [
        n % modulus for n in range(9001)
    ]
