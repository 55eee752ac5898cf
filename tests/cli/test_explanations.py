"""The numbers in an explanation are right, and add up."""

import random
import re
from functools import cache, reduce
from operator import xor

import pytest
from program import ROOT


def explained(nimber, position):
    answer = nimber.solve(f"{position} --explain")
    return answer, answer["explanation"]


def numbers_in(pattern, text):
    return [tuple(map(int, match.groups())) for match in re.finditer(pattern, text, re.M)]


@pytest.mark.parametrize("flags", ["", "--max-moves 3", "--max-moves 0", "--max-moves all"])
@pytest.mark.parametrize(
    "position", ["kayles 1000", "kayles 30 + bash:3 9 + nim 6 2", "lasker 500 9", "0.137 1e9 77"]
)
def test_values_and_moves_add_up(nimber, position, flags):
    if "all" in flags and "1e9" in position:
        flags = "--max-moves 100"
    answer, text = explained(nimber, f"{position} {flags}")
    value = int(answer["value"])
    changes = numbers_in(r"value (\d+) becomes (\d+)$", text)
    assert {before ^ after for before, after in changes} <= {value}
    more = sum(count for (count,) in numbers_in(r"\.\.\. and (\d+) more$", text))
    assert len(changes) + more == int(answer["winning_move_count"])
    rows = re.findall(r"^ +(\d+)  ([01]+)$", text, re.M)
    assert all(int(number) == int(bits, 2) for number, bits in rows)
    assert not rows or reduce(xor, (int(number) for number, _ in rows[:-1])) == int(rows[-1][0]) == value


@pytest.mark.parametrize("seed", range(30))
def test_every_edge_of_hackenbush_is_counted(nimber, seed):
    generator = random.Random(seed)
    edges = [(generator.randrange(top), top) for top in range(1, generator.randrange(2, 10))]
    edges += [tuple(generator.sample(range(len(edges) + 1), 2)) for _ in range(seed % 4)]
    answer, text = explained(nimber, "hackenbush:" + ",".join(f"{a}-{b}" for a, b in edges))
    rows = re.findall(
        r"edge (\S+) stands on (?:the|edge) (\S+) and (?:carries (\d+))?.* value (\d+)$", text, re.M
    )
    assert sorted(row[0] for row in rows) == sorted(f"{a}-{b}" for a, b in edges)

    def carried(base):
        return reduce(xor, (int(value) for _, below, _, value in rows if below == base), 0)

    for edge, _, load, value in rows:
        assert (load, int(value)) in [("", 1), (str(carried(edge)), carried(edge) + 1)]
    assert carried("ground") == int(answer["value"]) == numbers_in(r"ground carries .*?(\d+)\.$", text)[0][0]


def test_the_arithmetic_of_the_core_games(nimber):
    ((heap, times, modulus, rest, value),) = numbers_in(
        r"(\d+) = (\d+) \* (\d+) \+ (\d+), so its value is (\d+)", explained(nimber, "bash:2..5 40")[1]
    )
    assert (times * modulus + rest, rest // 2) == (heap, value) == (40, 2)
    pairs = numbers_in(r"k = (\d+): \((\d+), (\d+)\)", explained(nimber, "wythoff 12 19")[1])
    assert pairs == [(6, 9, 15), (7, 11, 18), (8, 12, 20)]
    text = explained(nimber, "purchase:1,1,4,2,3,1 7 5")[1]
    stops = numbers_in(r"(\d+)  stop: (\d+) - (\d+) \+ 1", text)
    buys = numbers_in(r"(\d+)  buy on: (\d+) \+ (\d+)", text)
    assert len(stops) + len(buys) == 5
    assert all(need == left - later + 1 for need, left, later in stops)
    assert all(need == price + later for need, price, later in buys)


@pytest.mark.parametrize("start", range(1, 25))
def test_the_winner_hurries_and_the_loser_stalls(nimber, start):
    @cache
    def outcome(n):
        options = [outcome(n - take) for take in (2, 3, 7, 9) if take <= n]
        if n == 1 or not options:
            return n == 1, 0
        losses = [length for wins, length in options if not wins]
        return bool(losses), 1 + (min(losses) if losses else max(length for _, length in options))

    nimber.write("g.game", "position n\nwin if n == 1\nmove n - k for k in [2, 3, 7, 9]")
    assert explained(nimber, f"g.game {start}")[1].count(" player: ") == outcome(start)[1]


@pytest.mark.parametrize("coins", ["4,5,1,3", "1,9,2", "2,2", "1,5,233,7"])
def test_each_move_has_its_lead_and_the_best_comes_first(nimber, coins):
    game = f"--set coins={coins} {ROOT}/examples/coins.game"
    answer = nimber.solve(game)
    best = answer["best_move"]
    assert best["score"] == answer["score"]
    for move in [best, *answer["winning_moves"], *answer.get("drawing_moves", [])]:
        gain = int(move["text"].split()[-1])
        assert int(move["score"]) == gain - int(nimber.solve(f"--set coins={coins} {move['to']}")["score"])
    assert nimber.text(f"solve {game}").splitlines()[1].startswith(f"Best move: {best['text']}")


@pytest.mark.parametrize("heap", [1, 5, 9])
def test_a_searched_split_has_the_moves_of_a_recognised_one(nimber, heap):
    answers = []
    for guard in ["", "if i >= 0"]:
        nimber.write("g.game", f"position n\nmove n - 1\nsplit [i, n-1-i] for i in 0..n-1 {guard}")
        answers.append(nimber.solve(f"g.game {heap}"))
    assert answers[0] == answers[1]
