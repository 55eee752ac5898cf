import random
import re

import pytest

SMALL = "--time-limit 300 --memory-limit 8M"
HALF = "--moves 'n - k for k in 1..n/2'"


def test_the_least_period_is_reported(nimber):
    law = nimber.laws("subtraction:1,2")[0]
    assert (law["status"], law["preperiod"], law["period"], law["saltus"]) == ("proved", 0, 3, 0)


def test_halving_game(nimber):
    (law,) = (law for law in nimber.laws(HALF) if law["of"] == "value")
    assert (law["status"], law["formula"]) == ("fits", "g(2n) = n; g(2n+1) = g(n)")


@pytest.mark.parametrize(
    ("rules", "position", "key", "expected"),
    [
        ("position n\nmove n - k for k in 1..n/2", 10**18, "value", 5 * 10**17),
        ("position n\nmove n - k for k in 1..n/2", 2**60 - 1, "value", 0),
        ("position n\nmove n - d for d in divisors(n) if d < n", 3 * 2**50, "value", 50),
        (
            "position a, b\nmove (k, b) for k in 0..a-1\nmove (a, k) for k in 0..b-1",
            "1e18 12345",
            "value",
            10**18 ^ 12345,
        ),
        (
            "position a, b\nmove (a-k, b) for k in 1..a\nmove (a, b-k) for k in 1..b\nmove (a-k, b-k) for k in 1..a",
            "7778742048 12586269024",
            "winner",
            "second",
        ),
        ("position a, b\nmove (a-1, b)\nmove (a, b-1)\nmove (a-1, b-1)", "1e18 1e17", "winner", "second"),
    ],
)
def test_a_law_answers_where_no_table_reaches(nimber, rules, position, key, expected):
    # No automaton knows the primes, so nothing is proved.
    first = re.match(r"position (\w)", rules)[1]
    nimber.write("g.game", f"{rules}\nlose if is_prime({first} % 2)")
    answer = nimber.solve(f"g.game {position} --conjecture --time-limit 120")
    assert (answer[key], answer["certainty"]) == (str(expected), "conjectured")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("position n\nmove n - 1 if n % 5 != 0", "period 5"),
        ("position n\nmove 0 if 2 in digits(n, 3)", "the number of digits that are 2 is 0"),
        ("position n\nmove 0 if 7 in digits(n)", "the number of digits that are 7 is 0"),
        ("position n\nmove n - d for d in divisors(n) if d < n", "the number of trailing zeros"),
        ("position n\nmove k for k in 0..n-1 if n % 7 != 1 or k == 0", "modulo 7"),
        (
            "position n\nmove 0 if n > 0 and 4 not in [abs(5*n*n - k*k) for k in [isqrt(5*n*n + 4)]]",
            "a(k-1) + a(k-2)",
        ),
        (
            "position a, b\nlose if a*b == 0\nmove (a - k*b, b) for k in 1..a/b\nmove (a, b - k*a) for k in 1..b/a",
            "ratio",
        ),
    ],
)
def test_a_law_is_said_in_words(nimber, rules, words):
    nimber.write("g.game", rules)
    assert words in nimber.text("pattern g.game")


def test_what_can_be_proved_is_not_conjectured(nimber):
    assert nimber.solve(f"{HALF} 100 --conjecture")["certainty"] == "proved"
    assert nimber.solve("kayles 1e30 --conjecture")["certainty"] == "proved"


def test_no_conjecture_without_the_flag_or_without_a_law(nimber):
    assert "limit" in nimber.error(f"solve {HALF} 1e18 5 {SMALL}", code=3)
    assert "no law fits" in nimber.error(f"solve subtraction:squares 1e18 --conjecture {SMALL}", code=3)


@pytest.mark.parametrize("game", ["grundy", "subtraction:squares", "0.6", "0.007"])
def test_no_law_for_chaotic_values(nimber, game):
    found = nimber.json(f"pattern {game} --time-limit 300 --memory-limit 1M")
    assert [law for law in found["patterns"] if law["of"] == "value"] == []
    assert "cut_short" not in found
    assert found["checked_to"] > 4000


@pytest.mark.parametrize(("seed", "length"), [(0, 2**20), (1, 2**20), (2, 2**20), (2, 101)])
def test_a_random_table_has_a_law_only_if_it_repeats(nimber, seed, length):
    generator = random.Random(seed)
    nimber.write("noise.txt", "\n".join(str(generator.randrange(2 + seed)) for _ in range(length)))
    nimber.write("g.game", "param noise = [0]\nposition n\nmove n - k for k in 1..noise[n % len(noise)]")
    found = nimber.json("pattern g.game --set noise=@noise.txt --time-limit 300 --memory-limit 64M")
    assert "cut_short" not in found
    assert found["patterns"] if length == 101 else not found["patterns"] and found["checked_to"] > 10**5


def test_a_users_formula(nimber):
    assert nimber.json("pattern bash:3 --try-losing 'n % 4 == 0'")["passed"]
    assert nimber.json(f"pattern {HALF} --try-value 'n / 2'", code=1) | {"game": ""} == {
        "game": "",
        "passed": False,
        "for_all": [],
        "params": {},
        "counterexample": 3,
        "expected": 0,
        "got": 1,
    }
    assert nimber.json("pattern wythoff --try-value 'a xor b'", code=1)["counterexample"] == [1, 1]
    assert "1:3" in nimber.error("pattern nim --try-value 'n ^ 2'")


def test_a_slow_formula_passes_as_far_as_it_got(nimber):
    trial = nimber.json("pattern nim --try-value 'max(k for k in 0..n)' --time-limit 1")
    assert trial["passed"]
    assert trial["checked_to"] >= 7
    assert "limit" in nimber.error(
        "pattern nim --try-value 'max(0 for k in 0..10**15)' --time-limit 0.1", code=3
    )
    assert "overflow" in nimber.error("pattern nim --try-value 'n + 0 * 2**n'")


def test_a_long_formula_is_wrapped_in_text(nimber):
    assert max(map(len, nimber.text("pattern kayles").splitlines())) < 110


def test_a_hexadecimal_proof_gives_its_constants(nimber):
    law = nimber.laws("0.3F")[0]
    # A move of 0.3F takes up to 2 and leaves up to 3 heaps.
    assert law["P"] % law["period"] == 0 == law["R"] % 2 ** law["b"]
    assert law["R"] * law["period"] == law["P"] * law["saltus"]
    assert 3 * (1 + law["P"]) + 2 <= law["B"] <= law["checked_to"] + 1 - 2 * law["P"]
