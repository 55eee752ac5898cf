"""Every law can be given back to nimber as one expression."""

import json
import re
import shlex
import subprocess

import pytest
from program import PROGRAM, ROOT

GAMES = json.loads(subprocess.check_output([PROGRAM, "games", "--json"]))["games"]
CLUMSY = re.compile(r"[%*/] 1\b(?!\d)|modulo 1\b|\b1\*|\+ 0\b|when 0\b(?! if)|\[\d+\]\[|\(sqrt\(\d+\)\)")
# It is the memory that keeps the tables small, so the laws are the same on every machine.
LIMITS = "--time-limit 300 --memory-limit 8M"
ROOMY = "--time-limit 300 --memory-limit 64M"
LAWLESS_EXAMPLES = [
    "chase",
    "cutting",
    "dominoes",
    "konane",
    "nogo",
    "notakto",
    "proportional",
    "share",
    "squares",
]


def laws_fed_back(nimber, game, limits=LIMITS):
    laws = nimber.laws(f"{game} {limits}")
    for law in laws:
        assert not CLUMSY.search(f"{law['text']} {law['formula']} {law['expression']}"), law
    # A trial has Left as the mover.
    laws = [law for law in laws if law.get("mover") != "right" and law["of"] != "outcome"]
    for (subject, expression), law in {(law["of"], law["expression"]): law for law in laws}.items():
        # No expression can say an automaton, a quotient, the recurrences of single heads, or a law of some positions.
        if not expression and (
            law["kind"] in ("automaton", "quotient")
            or "where" in law
            or game.startswith(("turning", "ruler"))
        ):
            continue
        assert expression, laws
        flag = "--try-losing" if subject == "winner" else "--try-value"
        line = f"pattern {game} {flag}={shlex.quote(expression)} {limits} --json"
        with nimber.start(line) as process:
            trial = json.loads(process.communicate(timeout=300)[0])
        # The second table may get further, and misere Grundy's game leaves its law at 48.
        assert trial["passed"] or is_beyond(trial["counterexample"], law), (law, trial)
    return laws


def is_beyond(position, law):
    largest = max(position) if isinstance(position, list) else position
    return law["status"] == "fits" and largest > law["checked_to"]


@pytest.mark.parametrize("misere", ["", "--misere"])
@pytest.mark.parametrize("game", [game["example"].split()[0] for game in GAMES])
def test_the_laws_of_the_catalogue(nimber, game, misere):
    if game.startswith(("moore", "staircase", "hackenbush", "chomp", "toads")):
        assert "no table" in nimber.error(f"pattern {game} {misere}")
    elif game in ("cram", "node-kayles", "domineering", "clobber") or (game == "corners" and misere):
        # A board has a table only along a line.
        laws_fed_back(nimber, f"{game} --at '({0 if game in ('corners', 'clobber') else 1}, n)' {misere}")
    elif game in ("treblecross", "officers", "grundy", "subtraction:1,3/2,3") and not misere:
        # The search for a period of the whole game has no end.
        laws_fed_back(nimber, f"{game} --at n")
    else:
        laws_fed_back(nimber, f"{game} {misere}")


@pytest.mark.parametrize("path", sorted((ROOT / "examples").glob("*.game")), ids=lambda path: path.stem)
def test_the_laws_of_the_examples(nimber, path):
    # The coins must be as many as the smallest table has rows.
    game = f"{path} --set coins={','.join('5' * 70)}" if path.stem == "coins" else path
    laws = laws_fed_back(nimber, game, ROOMY if path.stem == "cutcake" else LIMITS)
    # On one small graph a long formula can spell out the table, and the search may or may not get that far.
    assert path.stem == "vertices" or bool(laws) == (path.stem not in LAWLESS_EXAMPLES)


@pytest.mark.parametrize(
    ("game", "expressions"),
    [
        ("nim", ["n", "n == 0"]),
        ("bash:1e9", ["n % 1000000001", "n % 1000000001 == 0"]),
        ("bash:2..5 --misere", ["2 <= n % 7 < 4"]),
        ("lasker", ["0 if n == 0 else n + [-1, 0, 0, 1][n % 4]", "n == 0"]),
        ("subtraction:1,3,4 --misere", ["n % 7 in [1, 3]"]),
        ("wythoff:2", ["abs(a - b) % 2 == 0 and min(a, b) == isqrt(2 * (abs(a - b) / 2)**2)"]),
        (
            "--moves 'n - k for k in 1..n if k not in [2, 3, 7]'",
            ["2*(n / 4) + [0, 1, 0, 1][n % 4]", "n in [0, 2]"],
        ),
    ],
)
def test_a_theorem_gives_a_plain_expression(nimber, game, expressions):
    laws = [law for law in laws_fed_back(nimber, game) if law["kind"] != "quotient"]
    assert [(law["status"], law["expression"]) for law in laws] == [("proved", each) for each in expressions]


@pytest.mark.parametrize(
    "rules",
    [
        "position k\nmove k - d for d in divisors(k) if d < k",
        "position n\nmove 0 if 2 in digits(n, 3)",
        "position n\nmove n / 3 if n % 3 == 1",
        "position n\nmove k for k in 0..n-1 if n % 7 != 1 or k == 0",
        "position n\nmove 0 if isqrt(n)**2 != n",
        "position n\nmove 0 if isqrt(8*n + 1)**2 != 8*n + 1",
        "position n\nmove n / k for k in 2..3 if n > 0",
        "position n\nmove n - 1 gain 1\nmove n - 2 gain 3",
        "position n, t\nmove (n - 1, t) if n > 0\nmove (n - 2, t)",
        "position n, t\nmove (n, t) if n > 2",
        "position n, k\nmove (n - j, k) for j in 1..n/2",
        "position a, b\nmove (a - 1, b)\nmove (a, b - 1)\nmove (a - 1, b - 1)",
        "position a, b\nmove (k, b) for k in 0..a-1\nmove (a, b - k) for k in 1..3",
        "position a, b\nlose if a*b == 0\nmove (a - k*b, b) for k in 1..a/b\nmove (a, b - k*a) for k in 1..b/a",
        "position a, b\nwin if a*b == 0\nmove (a - 1, b - 1)\nmove (a - 2, b - 2)",
    ],
)
def test_each_kind_of_fitted_law(nimber, rules):
    nimber.write("g.game", rules)
    assert laws_fed_back(nimber, "g.game")


@pytest.mark.parametrize(
    ("moves", "expressions"),
    [
        ("(a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b", ["a xor b", "a == b"]),
        ("(a - k, b) for k in 1..3\nmove (a, b - k) for k in 1..4", ["(a % 4) xor (b % 5)"]),
        ("(a - 1, b)\nmove (a, b - 1)\nmove (a - 1, b - 1)", ["a % 2 == 0 and b % 2 == 0"]),
    ],
)
def test_a_grid_law_is_written_simply(nimber, moves, expressions):
    nimber.write("g.game", f"position a, b\nmove {moves}")
    assert set(expressions) <= {law["expression"] for law in laws_fed_back(nimber, "g.game")}


def test_a_law_that_needs_recursion_has_no_expression(nimber):
    law = nimber.laws("--moves 'n - k for k in 1..n/3'")[0]
    assert (law["formula"], law["expression"]) == ("g(3n) = n; g(3n+1) = g(2n); g(3n+2) = g(2n+1)", None)


def test_exceptions_are_part_of_the_law(nimber):
    assert laws_fed_back(nimber, "wythoff --misere")[0]["status"] == "proved"
    values, winners = laws_fed_back(nimber, "0.127", ROOMY)
    assert values["formula"] == "[2, 1, 4, 7][n % 4], for n >= 46578"
    assert winners["text"] == "The mover always wins from n = 20985 on."


@pytest.mark.parametrize(
    "position",
    [
        "subtraction:1,1e10 1e10",
        "--moves 'n - k for k in 1..min(n/2, 10**6)' 4000000",
        "--moves 'n - k for k in 1..n/2 if n != 123456789' 1e15",
        "--moves 'n - 1 - (n >> 40)' 1e15",
        "--moves 'n - k for k in [1, 10**10] if isqrt(n) > 0' 2e10",
        "--moves 'n - 2 * k - 1 if isqrt(n) > 0 for k in 0..10**10' 3e10",
        "--moves 'n - 1 if n % 1000000007 != 0' 1e15",
        "--moves 'n - 1 - (len(digits(n)) > 9)' 1e15",
        "--moves 'n - k for k in 1..n if k == 1 or k in [10**10, 10**11]' 1e15",
    ],
)
def test_no_conjecture_where_a_rule_was_idle(nimber, position):
    assert "into play" in nimber.error(
        f"solve {position} --conjecture --time-limit 300 --memory-limit 3M", code=3
    )


def test_an_idle_rule_matters_only_if_play_reaches_it(nimber):
    rule = "--moves 'n - k for k in 1..min(n/2, 10**15) if k <= n'"
    assert nimber.solve(f"{rule} 1e12 --conjecture --time-limit 120")["value"] == str(5 * 10**11)
    assert nimber.laws(f"--moves 'n - 2**k for k in 0..60' {LIMITS}")[0]["expression"] == "n % 3"
    found = nimber.json(f"pattern {rule} {LIMITS}")
    assert found["patterns"] == []
    assert "--moves:1:19" in found["notes"][0]


def test_a_law_is_withheld_if_idle_rules_cannot_be_sought(nimber):
    # Only the large positions have a list that is too long. The root stands in the way of a proof.
    found = nimber.json("pattern --moves 'n - 1 if len([0] * (n / 10**6)) < n + isqrt(n)' --memory-limit 20M")
    assert found["patterns"] == []
    assert "memory limit" in found["notes"][0]
