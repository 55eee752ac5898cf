"""Real contest games as rule files, each with a small answer from its statement."""

from itertools import combinations_with_replacement, product
from math import gcd

import pytest
from program import ROOT


def example(name):
    return str(ROOT / "examples" / f"{name}.game")


@pytest.fixture
def game(nimber):
    return lambda *lines: nimber.write("puzzle.game", "\n".join(lines)).name


def winners(nimber, name, positions, flags=""):
    return [
        answer["winner"] for answer in nimber.solve_all((f"{name} {numbers}" for numbers in positions), flags)
    ]


def test_euler_260(nimber, game):
    name = game(
        "position x, y, z",
        "move (x - k*(m & 1), y - k*(m >> 1 & 1), z - k*(m >> 2)) for m in 1..7 for k in 1..max(x, y, z)",
    )
    losing = nimber.losing(f"{name} --time-limit 0", 100)
    assert sum(x + y + z for x, y, z in losing if x <= y <= z) == 173895


def test_euler_301(nimber, game):
    assert winners(nimber, game("position n", "move k for k in 0..n-1"), ["1 2 3"]) == ["second"]


def test_euler_306(nimber):
    assert sum(value != 0 for value in nimber.values(example("strip"), 50)) == 40


def test_euler_310(nimber):
    values = nimber.values(example("squares"), 29)
    assert sum(a ^ b == c for a, b, c in combinations_with_replacement(values, 3)) == 1160


def test_euler_366(nimber, game):
    name = game("position n, most", "move (n - k, 2*k) for k in 1..min(n, most)")
    answers = nimber.solve_all((f"{name} {n} {n - 1}" for n in range(1, 101)), "--max-moves all")
    takes = [[int(move["to"].split()[-1]) // 2 for move in answer["winning_moves"]] for answer in answers]
    assert sum(max(each, default=0) for each in takes) == 728


def test_euler_459(nimber, game):
    name = game(
        "position x, y",
        "split [(i, j) for i in x-w*w+1..x for j in y-h*(h+1)/2+1..y if i < x or j < y] for w in 1..isqrt(x) for h in 1..y if h*(h+1)/2 <= y",
    )
    board = " ".join(f"{x} {y}" for x, y in product(range(1, 6), repeat=2))
    assert nimber.solve(f"{name} {board}")["winning_move_count"] == "8"


def test_euler_488(nimber, game):
    name = game(
        "position a, b, c",
        "move (k, b, c) for k in 0..a-1 if k not in [b, c]",
        "move (a, k, c) for k in 0..b-1 if k not in [a, c]",
        "move (a, b, k) for k in 0..c-1 if k not in [a, b]",
    )
    assert sum(a + b + c for a, b, c in nimber.losing(name, 7) if 0 < a < b < c) == 42


def test_euler_629(nimber, game):
    name = game(
        "param k = 2",
        "position n",
        "split [a, b, c, d, e, f, n-a-b-c-d-e-f] for a in 1..n-1 for b in 1..a for c in 0..b for d in 0..c for e in 0..d"
        " for f in 0..e if n-a-b-c-d-e-f <= f and 2 + (c > 0) + (d > 0) + (e > 0) + (f > 0) + (n > a+b+c+d+e+f) <= k",
    )
    partitions = [
        " ".join(map(str, parts)) for parts in combinations_with_replacement(range(8), 7) if sum(parts) == 7
    ]
    assert sum(winners(nimber, name, partitions, f"--set k={k}").count("first") for k in range(2, 8)) == 66


def test_euler_649(nimber, game):
    name = game(
        "param steps = [2, 3, 5, 7]",
        "position x, y",
        "move (x - k, y) for k in steps",
        "move (x, y - k) for k in steps",
    )
    cells = [value for row in nimber.values(name, 8) for value in row]
    assert sum(a ^ b != c for a, b, c in product(cells, repeat=3)) == 450304


def test_euler_665(nimber):
    assert (
        sum(a + b for a, b in nimber.losing(example("proportional"), 100) if a <= b and a + b <= 100) == 1164
    )


def test_euler_711(nimber):
    lost = [
        n for n in range(1, 17) if nimber.solve(f"{example('blackboard')} --set n={n}")["winner"] == "second"
    ]
    assert lost == [1, 3, 4, 7, 15, 16]


def test_euler_787(nimber, game):
    name = game(
        "position a, b",
        "lose if a * b == 0",
        "move (a - c, b - d) for c in 0..a for d in 0..b if abs(a*d - b*c) == 1",
    )
    pairs = [f"{a} {b}" for a, b in product(range(1, 4), repeat=2) if a + b <= 4 and gcd(a, b) == 1]
    assert winners(nimber, name, pairs).count("first") == 5


def test_codeforces_305e(nimber, game):
    name = game(
        "param s = [0]",
        "position i, j",
        "start (0, len(s))",
        "split [(i, k), (k + 1, j)] for k in i+1..j-2 if s[k-1] == s[k+1]",
    )
    for word, winner in (("abacaba", "first"), ("abcde", "second")):
        assert nimber.solve(f"{name} --set s={','.join(map(str, word.encode()))}")["winner"] == winner


def test_codeforces_15c(nimber, game):
    name = game("position n", "move n - k for k in 1..n")
    assert winners(nimber, name, ["2 3 4"]) == ["first"]


def test_codeforces_859c(nimber, game):
    name = game(
        "param s = [141, 592, 653]",
        "position i, must_pass",
        "start (0, 0)",
        "move (i, 0) gain 0 if must_pass",
        "move (i + 1, keep) gain (-s[i] if keep else s[i]) for keep in 0..1 if i < len(s) and not must_pass",
    )
    assert (141 + 592 + 653 + int(nimber.solve(name)["score"])) // 2 == 733


def test_codeforces_1458e(nimber, game):
    name = game(
        "position x, y",
        "lose if 10*x + y in [30, 1, 22]",
        "move (k, y) for k in 0..x-1",
        "move (x, k) for k in 0..y-1",
    )
    assert winners(nimber, name, ["1 1", "3 3", "5 4"]) == ["first", "first", "second"]


def test_codeforces_729f(nimber, game):
    name = game(
        "param a = [-4, -2, 4, 5]",
        "position i, j, k, right",
        "start (0, len(a), 1, 0)",
        "move (i + t, j, t, 1) gain sum([a[x] for x in i..i+t-1]) for t in k..k+1 if not right and t <= j - i",
        "move (i, j - t, t, 0) gain sum([a[x] for x in j-t..j-1]) for t in k..k+1 if right and t <= j - i",
    )
    assert nimber.solve(name)["score"] == "-13"


def test_atcoder_arc091_f(nimber, game):
    assert winners(nimber, game("position n, k", "move (n - t, k) for t in 1..n/k"), ["5 2 3 3"]) == [
        "second"
    ]


def test_atcoder_abc255_g(nimber, game):
    name = game("position n", "move n - k for k in 1..n if 10*n + k not in [21, 33, 31, 11]")
    assert winners(nimber, name, ["1 2 4"]) == ["first"]


def test_spoj_mcoins(nimber):
    found = winners(nimber, example("bachet"), [3, 12, 113, 25714, 88888], "--set takes=1,2,3")
    assert "".join("A" if winner == "first" else "B" for winner in found) == "ABAAB"


def test_kattis_bachets_game(nimber):
    assert winners(nimber, example("bachet"), range(20, 24)) == ["first", "first", "second", "first"]


def test_hdu_4371(nimber, game):
    name = game(
        "param steps = [3]",
        "position least, last",
        "start (0, 0)",
        "move (last + 1, last + sign*d) for d in steps for sign in [-1, 1] if least <= last + sign*d <= 7",
    )
    assert [nimber.solve(f"{name} --set steps={steps}")["winner"] for steps in ("3", "2,6")] == [
        "second",
        "first",
    ]


def test_poj_2311(nimber):
    assert winners(nimber, example("cutting"), ["2 2", "3 2", "4 2"]) == ["second", "second", "first"]


def test_luogu_p3179(nimber):
    assert winners(nimber, example("flips"), ["1 2", "2 3"]) == ["first", "second"]


def test_luogu_p4576(nimber):
    answer = nimber.solve(f"{example('chase')} 1 1 2 2 1 --set n=2")
    assert (answer["winner"], answer["length"]) == ("second", "2")


def test_cses_1097(nimber):
    assert (4 + 5 + 1 + 3 + int(nimber.solve(example("coins"))["score"])) // 2 == 8


def test_lightoj_1296(nimber):
    assert nimber.values(example("half"), 9)[1:] == [0, 1, 0, 2, 1, 3, 0, 4, 2]
