"""What a rule file states or implies is tested: its symmetries, its signs, and whose turn it is."""

import functools
import itertools

import pytest

LEAD = "win if n == 0 and lead > 0; lose if n == 0; move (n - k, -(lead + k)) for k in 1..min(n, 3)"
TURN = "move (n - 1 - turn, 1 - turn)"


@pytest.fixture
def game(nimber):
    return lambda lines: nimber.write("g.game", lines.replace("; ", "\n")).name


def bash_pair(first, second):
    return (
        f"position a, b; symmetry (b, a); move (a - k, b) for k in 1..{first}; "
        f"move (a, b - k) for k in 1..{second}"
    )


@pytest.mark.parametrize(("first", "second", "start"), [(30, 40, 100), (3, 4, 9), (300, 400, 1000)])
@pytest.mark.parametrize(
    "command", ["solve {0} {1} {1}", "solve {0} {1} {1} --winner-only", "solve {0} {1} {1} --length"]
)
def test_a_false_symmetry_never_decides(nimber, game, first, second, start, command):
    line = command.format(game(bash_pair(first, second)), start)
    with nimber.start(f"{line} --time-limit 100") as process:
        out, err = process.communicate()
    if process.returncode == 2:
        assert "g.game:2:1: by symmetry (" in err
    else:
        assert "first player wins" in out
        assert "value" not in out or f"value {start % (first + 1) ^ start % (second + 1)})" in out


def test_a_false_symmetry_is_named_with_its_position(nimber, game):
    assert "would be" in nimber.error(f"solve {game(bash_pair(30, 40))} 100 100")
    assert nimber.solve(f"{game(bash_pair(30, 30))} 1000 900")["value"] == str(1000 % 31 ^ 900 % 31)


def test_a_symmetry_is_tested_with_cycles_too(nimber, game):
    moves = "lose if a == b; move (b, (a + d) % 7) for d in [1, 2]"
    plain = nimber.json(f"table {game(f'position a, b; {moves}')} 6")
    name = game(f"position a, b; symmetry (b, a); {moves}")
    assert nimber.json(f"count {name} 6")["count"] == "7"
    assert nimber.json(f"table {name} 6") == plain


@pytest.mark.parametrize(
    "moves",
    [
        LEAD,
        "move (n - 1, 1 - lead); move (n - 2, 2 - lead)",
        "move (n - 1, -lead - 1)",
        "move (n - 1, d) for d in -1..1",
    ],
)
def test_a_negative_number_that_is_meant_is_an_error(nimber, game, moves):
    assert '"lead: signed"' in nimber.error(f"solve {game(f'position n, lead; {moves}')} 3 2")


def test_a_number_lowered_past_zero_is_no_move(nimber, game):
    name = game("position a, b; move (a - 2 * b - 1, b); move (b - a, a) if a > b; move (a, b - 3)")
    assert nimber.solve(f"{name} 2 1")["winner"] == "second"


def test_a_signed_number_goes_below_zero(nimber, game):
    @functools.cache
    def wins(n, lead):
        return lead > 0 if n == 0 else any(not wins(n - k, -(lead + k)) for k in range(1, min(n, 3) + 1))

    name = game(f"position n, lead: signed; {LEAD}")
    starts = list(itertools.product(range(12), range(-6, 7)))
    answers = nimber.solve_all(f"{name} {n} {lead}" for n, lead in starts)
    assert [answer["winner"] == "first" for answer in answers] == [wins(*start) for start in starts]
    assert nimber.solve(f"{name} 1 0")["winning_moves"][0]["to"] == "g.game 0 -1"
    assert (nimber.solve(f"{name} 900 -1")["winner"] == "first") == [wins(n, -1) for n in range(901)][-1]
    assert "n is not signed" in nimber.error(f"solve {name} -1 0")


@pytest.mark.parametrize("rest", ["+ g.game 1 0", "+ nim 1", "- g.game 1 0"])
def test_a_turn_in_a_sum_is_refused_with_both_ways_out(nimber, game, rest):
    error = nimber.error(f"solve {game(f'position n, turn; {TURN}')} 1 0 {rest}")
    assert '"left move"' in error
    assert '"turn: local"' in error


def test_a_turn_can_be_shared_or_local(nimber, game):
    assert nimber.solve(f"{game(f'position n, turn; {TURN}')} 1 0")["winner"] == "first"
    assert nimber.solve(f"{game(f'position n, turn: local; {TURN}')} 1 0 + g.game 1 0")["winner"] == "second"
    shared = game("position n; left move n - 1; right move n - 2")
    assert nimber.solve(f"{shared} 1 + g.game 1")["winner"] == "first"
    summed = game(
        f"position n, turn; {TURN}; input c in 1..3; input a[c] in 0..9; start [[n, 0] for n in a]; output win"
    )
    assert "whose turn" in nimber.error(f"judge {summed}", "2 1 1")


def test_a_function_with_the_name_of_a_built_in_calls_itself(nimber, game):
    name = game("def abs(x) = abs(x) + 1; position n; move n - abs(1)")
    assert "g.game:1:14: the recursion" in nimber.error(f"solve {name} 5")
