"""A claim says what it covers: the parameters, the player, the cases, and whether the time ran out."""

import pytest
from program import ROOT

BASH = "param k = 3; position n; move n - j for j in 1..k"
EUCLID = """position a, b
lose if a == 0 or b == 0
move (a, b % a) if a <= b
move (a, b - a**k) for k in 1..60 if a <= b and (a > 1 or k == 1) and k <= len(digits(b, max(a, 2))) - 1
move (a % b, b) if b < a
input a in 0..10**18, b in 0..10**18
output win"""
# Each takes a coin from a leaf of the tree, and the leaf with it.
LEAVES = """param edges = [[1, 2]]
position left: set
move remove(left, i) for i in indices(left) if len([v for v in neighbors(edges, left[i]) if v in left]) == 1
input n in 2..100
input edges[n - 1]: tree in 1..n
start [v for v in 1..n if v != 2]
output win"""
ROOTS = "position n; move y for y in isqrt(isqrt(max(n - 1, 0))) + 1..min(isqrt(n), n - 1)"


@pytest.fixture
def game(nimber):
    return lambda lines: nimber.write("g.game", lines.replace("; ", "\n")).name


def test_a_formula_is_tried_with_other_values_of_its_parameter(nimber, game):
    line = f"pattern {game(BASH)} --try-losing 'n % (2*k - 2) == 0'"
    trial = nimber.json(line, code=1)
    assert (trial["params"], trial["counterexample"]) == ({"k": 4}, 5)
    assert "fails at n = 5, with k = 4" in nimber.text(line, code=1)
    assert "holds for all positions, with k = 3." in nimber.text(f"{line} --set k=3")
    assert "with k = 3." in nimber.text("pattern g.game --try-losing 'n % 4 == 0'")
    assert "wherever k >= 1" in nimber.text("pattern g.game --try-losing 'n % (k + 1) == 0'")
    unprovable = "n % (k + 1) == 0 or isqrt(n) < 0"
    assert "with k = 1, 2, 4, 5" in nimber.text(f"pattern g.game --try-losing '{unprovable}'")


def test_a_problem_limits_the_values_of_its_parameter(nimber, game):
    rest = "n in 0..99; start [n, 1]; output win"
    line = "pattern g.game --try-losing 'n % (2*k - 2) == 0'"
    game(f"{BASH}; input k in 3..3, {rest}")
    assert nimber.json(line)["passed"]
    game(f"{BASH}; input k in 2..3, {rest}")
    assert nimber.json(line, code=1)["params"] == {"k": 2}


def test_every_law_has_its_parameters(nimber, game):
    name = game(
        "param k = 3; param extra = [9]; position n; move n - j for j in 1..k; move n + 1 if n + 99 in extra"
    )
    laws = {(tuple(law["for_all"]), str(law["params"])) for law in nimber.laws(f"{name} --time-limit 100")}
    assert laws == {((), "{'k': 3, 'extra': [9]}"), (("k",), "{'extra': [9]}")}
    assert "This is only for k = 3." in nimber.text(f"pattern {game(BASH)} --at '2 * m'")
    assert "k = 3" in nimber.text("count g.game 99")
    assert nimber.laws("'g.game 0' --over k")[0]["for_all"] == ["k"]


@pytest.mark.parametrize(
    "line",
    [
        "pattern subtraction:1,3/2,3 --time-limit 0.3",
        "pattern subtraction:1,3/2,3 --time-limit 0.3 --try-losing 'n == 0'",
        "count domineering 3",
        "table subtraction:1,3/2,3 9 --misere --losing",
    ],
)
def test_the_mover_of_a_partizan_game_is_named(nimber, line):
    answer = nimber.json(line)
    assert answer.get("patterns", [answer])[0]["mover"] == "left"
    out, err = nimber.run(line)
    assert "Left" in out + err


def test_a_plot_of_a_partizan_game_names_the_mover(nimber):
    nimber.run("table domineering 3 --plot out.svg")
    assert "Left as the mover" in (nimber.folder / "out.svg").read_text()


def test_cases_with_different_edges_are_different_cases(nimber, game):
    """One vertex of each part stays, so the number of moves is n - 1 less the degree of vertex 2."""
    *_, law = nimber.laws(f"{game(LEAVES)} --time-limit 300")
    assert "degree(edges, " in law["expression"]


@pytest.mark.parametrize("command", ["pattern", "export"])
def test_time_that_ran_out_is_not_taken_for_no_law(nimber, command):
    out = nimber.text(f"{command} {ROOT}/examples/problems/hdu-4111.game --time-limit 0.01")
    assert "time ran out" in out.replace("\n//", "")
    assert "law fits" not in out


def test_a_law_is_held_against_the_moves_of_large_positions(nimber, game):
    """The value is 1 from 50626 on, far past any table, until a move reaches 50626 itself."""
    problem = "input c in 1..9; input a[c] in 1..{}; start a; output win"
    answer = nimber.json(f"export {game(f'{ROOTS}; {problem.format(50626**2)}')} --time-limit 100")
    assert answer["method"] == "search"
    assert "at odds with the moves" in answer["source"].replace("\n//", "")


def test_a_check_names_what_it_left_out(nimber, game):
    out = nimber.text(f"check {game(EUCLID)} --keep tests --time-limit 100")
    assert "Every answer is exact" not in out
    assert "Not covered: " in out
    assert "had no answer in reach, such as" in out


def test_a_check_by_a_law_names_what_it_left_out(nimber, game):
    """The value is sum(a), which may be past 64 bits."""
    move = "move rest for rest in product([[v for v in 0..x] for x in a]) if rest != a"
    name = game(f"position a: list; {move}; input c in 1..12; input a[c] in 0..10**18; output value")
    out = nimber.text(f"check {name} --conjecture --keep tests --time-limit 100")
    assert all(words in out for words in ["Conjectured", "Not covered: ", "had to be left out"])


def test_a_law_has_a_value_past_64_bits(nimber, game):
    """The law is sum(a) % 3."""
    two = "replace(replace(a, i, a[i] - 1), j, a[j] - 1 - (i == j)) for i in indices(a) for j in indices(a)"
    moves = f"move replace(a, i, a[i] - 1) for i in indices(a); move {two}"
    name = game(f"position a: list; {moves}; input c in 1..12; input a[c] in 0..10**18; output win")
    out = nimber.text(f"check {name} --conjecture --keep tests --time-limit 100")
    assert "Every answer is exact" in out
    assert f"numbers up to {10**18}" in out
    assert nimber.text(f"judge {name} --conjecture", "11" + f" {10**18}" * 11) == "1\n"


def test_a_law_that_only_sparse_graphs_obey_is_not_exported(nimber, game):
    """The parity of n decides, unless play ends early at vertices of degree 4."""
    rules = LEAVES.split("input")[0].replace("== 1", "<= 3")
    inputs = "input n in 1..50, m in 0..n * (n - 1) / 2; input edges[m]: graph in 1..n"
    source = nimber.text(
        f"export {game(f'{rules}{inputs}; start [v for v in 1..n]; output win')} --time-limit 3"
    )
    assert source.startswith("// A memoised search")
