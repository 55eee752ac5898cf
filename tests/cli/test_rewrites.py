"""Inputs that only rewritten rules can finish, and what `--explain` says about them."""

import itertools
import random

import pytest
from program import IS_SANITIZED, ROOT

EXAMPLES = ROOT / "examples"
SIZE = 3000 if IS_SANITIZED else 100_000
EQUAL_PARTS = """position n
{}
cases t in 1..100
input copies in 0..10**6, size in 0..9
start [size, 2 * size] * copies
output "draw" if draw else win
"""


def test_stone_game_8_at_its_real_limit(nimber):
    generator = random.Random(1)
    stones = [generator.randint(-(10**4), 10**4) for _ in range(SIZE)]
    sums = list(itertools.accumulate(stones))
    best = sums[-1]
    for total in reversed(sums[1:-1]):
        best = max(best, total - best)
    nimber.write("stones", " ".join(map(str, stones)))
    answer = nimber.solve(f"{EXAMPLES}/problems/stone-game-8.game --set stones=@stones --explain")
    assert answer["score"] == str(best)
    assert "a total over part of a list comes from prefix sums" in answer["explanation"]
    assert "stone-game-8.game:6:1: a range of moves is kept as a running result" in answer["explanation"]
    text = f"{SIZE}\n{' '.join(map(str, stones))}\n"
    assert nimber.everywhere(f"{EXAMPLES}/problems/stone-game-8.game", text) == f"{best}\n"


def test_the_moves_of_the_position_itself_come_from_the_rewritten_rules(nimber):
    # This is Nim on the exponents.
    nimber.write(
        "powers.game", "position n\nmove n / d for d in 2..n if n % d == 0 and len(set(factors(d))) == 1"
    )
    answer = nimber.solve(f"powers.game {2**20 * 3**9 * 5**3}")
    assert answer["value"] == str(20 ^ 9 ^ 3)
    assert [move["to"] for move in answer["winning_moves"]] == [f"powers.game {2 ** (9 ^ 3) * 3**9 * 5**3}"]


@pytest.mark.parametrize("moves", ["move n / k for k in 2..3 if n > 0", "move n - 3\nmove n if n % 4 == 2"])
@pytest.mark.parametrize("flags", ["", "--misere"])
def test_equal_parts_cancel_only_where_they_may(nimber, moves, flags):
    nimber.write("short.game", EQUAL_PARTS.format(moves))
    nimber.write(
        "long.game",
        EQUAL_PARTS.format(moves).replace(
            "[size, 2 * size] * copies", "[k * size for i in 1..copies for k in 1..2]"
        ),
    )
    cases = [f"{copies} {size}" for copies in range(8) for size in range(2 if flags else 7)]
    text = "\n".join([str(len(cases)), *cases])
    short, long = (nimber.text(f"judge {name}.game {flags}", text) for name in ("short", "long"))
    assert short == long
    assert len(set(short.split())) > 1
