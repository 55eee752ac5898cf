"""Laws on lists, strings, many coordinates, prime factors and parameters."""

import random
from functools import reduce
from operator import xor

import pytest
from program import IS_SANITIZED, ROOT

PROBLEMS = ROOT / "examples" / "problems"
PATIENT = "--time-limit 300"
NIM = "position a: list\nmove replace(a, i, v) for i in indices(a) for v in 0..a[i]-1\n"


def game_of(nimber, name):
    """The example without its problem."""
    return nimber.write("g.game", (PROBLEMS / f"{name}.game").read_text().split("\n\n")[0]).name


def ones_at_start(a):
    return next((i for i, x in enumerate(a[:-1]) if x > 1), len(a) - 1)


def hdu_4111_wins(a):
    ones = a.count(1)
    rest = sum(x + 1 for x in a if x > 1) - 1
    return ones % 3 != 0 if rest <= 2 else ones % 2 == 1 or rest % 2 == 1


def stone_game_9_wins(a):
    zeros, ones, twos = ([x % 3 for x in a].count(r) for r in range(3))
    return abs(ones - twos) > 2 if zeros % 2 else ones > 0 and twos > 0


# The laws of the problems' editorials, with the largest length and item.
KNOWN = {
    "cf-1382b": (lambda a: ones_at_start(a) % 2 == 0, 10**5, 10**9),
    "cses-2208": (lambda a: any(x % 2 for x in a), 10**5, 10**9),
    "hdu-3389": (lambda a: reduce(xor, (x for i, x in enumerate(a, 1) if i % 6 in (0, 2, 5)), 0), 10**4, 100),
    "hdu-4111": (hdu_4111_wins, 50, 1000),
    "poj-1740": (lambda a: any(a.count(x) % 2 for x in a), 10, 100),
    "stone-game-9": (stone_game_9_wins, 10**5, 10**4),
    "stone-game-strategist": (
        lambda a: reduce(xor, (a[i] - (0, *a)[i] for i in range(len(a) - 1, -1, -2))),
        50,
        1000,
    ),
}


def shaped_lists(longest, largest):
    generator = random.Random(1)
    for i in range(120):
        length = longest // 2 if i < 4 else generator.randint(1, min(longest // 2, 20))
        most = generator.choice([1, 2, 3, 40, largest // 2])
        a = [generator.randint(1, most) for _ in range(length)]
        yield [a, a + a, [2 * x for x in a], [1] * length + a][i % 4]


UNPROVED = {"poj-1740", "cf-630r"}


@pytest.mark.parametrize("name", KNOWN)
def test_the_law_of_a_problem_is_the_known_one(nimber, name):
    wins, longest, largest = KNOWN[name]
    cases = [sorted(a) if "strategist" in name else a for a in shaped_lists(longest, largest)]
    rules = (PROBLEMS / f"{name}.game").read_text().splitlines()
    kept = [line for line in rules if not line.startswith(("cases", "output"))]
    nimber.write("p.game", "\n".join(["cases until end", *kept, "output win"]))
    text = "".join(f"{len(a)}\n{' '.join(map(str, a))}\n" for a in cases)
    out, err = nimber.run(f"judge p.game --conjecture {PATIENT}", text)
    assert ("not proved" in err) == (name in UNPROVED)
    assert out.split() == [str(int(bool(wins(a)))) for a in cases]
    assert 0 < out.count("0") < len(cases)


@pytest.mark.parametrize("name", [*KNOWN, "tower-breakers", "cf-630r", "abc297-g"])
def test_the_expression_of_a_problem_passes_the_trial(nimber, name):
    path = PROBLEMS / f"{name}.game"
    (*_, law) = (law for law in nimber.laws(f"{path} {PATIENT}") if law["of"] == "winner")
    assert law["status"] == ("fits" if name in UNPROVED else "proved")
    assert nimber.json(f"pattern {path} --try-losing '{law['expression']}' {PATIENT}")["passed"]
    opposite = "\n".join([*law.get("definitions", []), f"not ({law['formula']})"])
    assert not nimber.json(f"pattern {path} --try-losing '{opposite}' {PATIENT}", code=1)["passed"]


@pytest.mark.parametrize(
    ("rules", "of", "expression"),
    [
        (NIM, "value", "xor(a)"),
        (NIM + "win if sum(a) == 0", "winner", None),
        ("position a: set\nmove remove(a, i) for i in indices(a)", "winner", "len(a) % 2 == 0"),
        (
            "position a: list\nmove replace(a, i, a[i] - k) for i in indices(a) for k in [1, 3, 4]",
            "value",
            None,
        ),
        (
            "position a: list\nmove replace(replace(a, i, a[i] - 1), j, a[j] + 1) for j, i in subsets(indices(a), 2)",
            "value",
            None,
        ),
        (
            'position s: string\nmove s[:i] + s[i+2:] for i in 0..len(s)-2 if s[i:i+2] in ["01", "10"]',
            "value",
            'min(count(s, "0"), count(s, "1")) % 2',
        ),
        (
            "position x, i, view\nmove (k, i, view) for k in 0..x-1\nmove (x, k, view) for k in 0..i-1\nmove (x, i, k) for k in 0..view-1",
            "value",
            "xor([x, i, view])",
        ),
        ("position n\nmove d for d in divisors(n) if d < n", "value", "len(factors(n))"),
        ("position n\nmove 0 if n > 0 and (not is_prime(n) or n in [5, 13]) and n != 9", "winner", None),
        (
            "param l = 2\nparam r = 3\nposition a: multiset\nmove replace(a, i, a[i] - k) for i in indices(a) for k in l..r\ninput n in 1..99, l in 1..999, r in l..999\ninput a[n] in 0..999\noutput value",
            "value",
            "xor([x % (l + r) / l for x in a])",
        ),
        ("param k = 3\nposition n\nmove n - t for t in 1..k", "value", "n % (k + 1)"),
    ],
)
def test_a_game_gets_a_law_that_passes_the_trial(nimber, rules, of, expression):
    nimber.write("g.game", rules)
    (law,) = (law for law in nimber.laws(f"g.game {PATIENT}") if (law["kind"], law["of"]) == ("features", of))
    assert law["expression"] == (expression or law["formula"])
    flag = "--try-value" if of == "value" else "--try-losing"
    assert nimber.json(f"pattern g.game {flag} '{law['expression']}' {PATIENT}")["passed"]


def test_a_proved_law_answers_a_long_list(nimber):
    generator = random.Random(2)
    heaps = [generator.randint(2, 10**9) for _ in range(10**5)]
    for ones, winner in ((6, "first"), (7, "second")):
        nimber.write("heaps.txt", " ".join(map(str, [1] * ones + heaps)))
        answer = nimber.solve(f"{game_of(nimber, 'cf-1382b')} @heaps.txt {PATIENT}")
        assert (answer["winner"], answer["certainty"]) == (winner, "proved")


def test_a_conjecture_finds_the_moves_of_a_list_that_has_few(nimber):
    # No automaton knows the primes, so nothing is proved.
    nimber.write("g.game", NIM + "\nlose if is_prime(sum(a) % 2)")
    answer = nimber.solve(f"g.game 300 200 100 77 55 33 --conjecture {PATIENT}")
    assert answer["certainty"] == "conjectured"
    assert [move["to"] for move in answer["winning_moves"]] == ["g.game 247 200 100 77 55 33"]


@pytest.mark.skipif(IS_SANITIZED, reason="it takes the highest effort several times")
def test_a_law_of_some_positions_says_so(nimber):
    (law,) = nimber.laws(f"{game_of(nimber, 'stone-game-9')} {PATIENT}")
    assert (law["where"], law["expression"]) == ("total == 0 and turn == 0", None)
    assert "limit" in nimber.error(
        f"solve g.game {list(range(300))} 1 0 --conjecture {PATIENT} --memory-limit 20M", code=3
    )


@pytest.mark.parametrize(
    "change", ["a[i]", "min(a[i], 300)", "min(a[i], 10**8)", "(a[i] if len(a) < 1000 else 1)"]
)
def test_no_law_from_positions_too_small_to_show_a_rule(nimber, change):
    nimber.write(
        "g.game", f"position a: list\nmove replace(a, i, a[i] - k) for i in indices(a) for k in 1..{change}"
    )
    found = nimber.json(f"pattern g.game {PATIENT}")
    assert "cut_short" not in found
    assert ("xor(a)" in str(found["patterns"])) == (change == "a[i]")


@pytest.mark.parametrize("length", [60, 12])
def test_a_formula_is_tried_on_long_lists_too(nimber, length):
    """With time to spare, even a sanitized program gets as far."""
    nimber.write("g.game", NIM)
    trial = nimber.json(f"pattern g.game --try-value 'xor(a[:{length}])' {PATIENT}", code=1)
    assert len(trial["counterexample"]) > length
    assert trial["expected"] == reduce(xor, trial["counterexample"])


@pytest.mark.skipif(IS_SANITIZED, reason="it takes the highest effort twice")
def test_without_a_law_the_losses_are_shown(nimber):
    nimber.write(
        "g.game",
        "position a: list\nmove replace(a, i, a[i] - k*k) for i in indices(a) for k in 1..isqrt(a[i])\nmove [x - 1 for x in a if x > 0] if max(a + [0]) > 2",
    )
    found = nimber.json(f"pattern g.game {PATIENT}")
    losses = found["losing"]
    assert found["patterns"] == []
    assert losses == sorted(losses, key=lambda a: (len(a), a))
    assert all(a == sorted(a) and 0 not in a for a in losses)
    assert {answer["winner"] for answer in nimber.solve_all(f"g.game {a}" for a in losses)} == {"second"}
    assert "length 2:  [1,1]" in nimber.text(f"pattern g.game {PATIENT}")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[leading([1, 1, 2, 1], 1), leading([2, 1], 1), leading([], 1), leading('aab', 'a')]", "2 0 0 2"),
        ("runs([5, 5, 2, 5]) + runs([]) + runs([[1], [1], [2]])", "2 1 1 2 1"),
        ("runs('++-+', '+')", "2 1"),
        ("differences([3, 7, 5])", "3 4 -2"),
    ],
)
def test_the_functions_that_laws_use(nimber, expression, expected):
    nimber.write("p.game", f"position n\nmove n - 1\ninput n in 0..1\noutput {expression}")
    assert nimber.text("judge p.game", "1") == expected + "\n"
