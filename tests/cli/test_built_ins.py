"""Each built-in function against Python: in the interpreter, with numbers of any size, and in both exports."""

import itertools
import math
import random
import sys
from functools import reduce

import pytest
from outside import run
from program import TRIES_A_SHARE

HEAD = """position unused
move unused - 1
def fibonacci(n) = n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)
def orders(a) = [[]] if a == [] else [[a[i]] + rest for i in indices(a) for rest in orders(remove(a, i))]
def words(n) = [""] if n == 0 else [word + letter for word in words(n - 1) for letter in "ab"]
def below(tree, v, above) = 1 + sum(below(tree, u, v) for u in neighbours(tree, v) if u != above)
cases t in 1..99
input unused in 0..9, large in 0..9, u in 1..7, v in 1..7, n in 0..4
input a[n] in -30..30
input m[3][4] in 0..2
input tree[6]: tree in 1..7
input edges[7] in (1..7, 1..7)
output win
"""


def distances(edges):
    """Floyd and Warshall's method."""
    vertices = range(1, 8)
    far = {(x, y): 0 if x == y else math.inf for x in vertices for y in vertices}
    for x, y in edges:
        far[x, y] = far[y, x] = min(far[x, y], 1)
    for z, x, y in itertools.product(vertices, repeat=3):
        far[x, y] = min(far[x, y], far[x, z] + far[z, y])
    return far


def groups(m, belongs, diagonal):
    def touch(p, q):
        steps = abs(p[0] - q[0]), abs(p[1] - q[1])
        return (max(steps) if diagonal else sum(steps)) == 1

    found = []
    for cell in [(r, c) for r in range(3) for c in range(4) if belongs(m[r][c])]:
        near = [group for group in found if any(touch(cell, other) for other in group)]
        found = [group for group in found if group not in near] + [sorted(sum(near, [cell]))]
    return sorted(found)


class Case:
    def __init__(self, dice):
        self.u, self.v = dice.randint(1, 7), dice.randint(1, 7)
        self.a = [dice.randint(-5, 5) * dice.choice([1, 2, 6]) for _ in range(dice.randint(0, 4))]
        self.m = [[dice.randint(0, 2) for _ in range(4)] for _ in range(3)]
        names = dice.sample(range(1, 8), 7)
        self.tree = [(names[i], names[dice.randrange(max(i - 3, 0), i)]) for i in range(1, 7)]
        self.edges = [(dice.randint(1, 7), dice.randint(1, 7)) for _ in range(7)]
        self.in_tree, self.in_graph = distances(self.tree), distances(self.edges)

    def text(self, large):
        return spaced([0, large, self.u, self.v, len(self.a), self.a, self.m, self.tree, self.edges])

    def nearer(self, sign):
        own = self.in_tree[self.u, self.v]
        return [
            w for w in range(1, 8) if self.in_tree[self.v, w] == 1 and self.in_tree[self.u, w] == own - sign
        ]


def spaced(thing):
    return " ".join(map(spaced, thing)) if isinstance(thing, list | tuple) else str(thing)


EXPECTED = {
    "gcd(a)": lambda c: math.gcd(*c.a),
    "product([a, m[0][:2], a[1:]])": lambda c: list(itertools.product(c.a, c.m[0][:2], c.a[1:])),
    'product(["ab", "cd"])': lambda c: "ac ad bc bd",
    "len(product([]))": lambda c: 1,
    "join(a)": lambda c: "".join(map(str, c.a)),
    'join(words(2), ", ")': lambda c: "aa, ab, ba, bb",
    "fold(t = u, 2 * t + x for x in a if x > 0)": lambda c: reduce(
        lambda t, x: 2 * t + x, [x for x in c.a if x > 0], c.u
    ),
    "fold(t = [], [x] + t for x in a)": lambda c: c.a[::-1],
    "scan(t = 0, max(t, x) for x in a)": lambda c: list(itertools.accumulate(c.a, max, initial=0)),
    "subsets(a)": lambda c: [s for k in range(len(c.a) + 1) for s in itertools.combinations(c.a, k)],
    "fibonacci(u + v)": lambda c: round(((1 + 5**0.5) / 2) ** (c.u + c.v) / 5**0.5),
    "orders(a)": lambda c: list(itertools.permutations(c.a)),
    "replace(m, 1, -1, u)": lambda c: [c.m[0], [*c.m[1][:3], c.u], c.m[2]],
    "turned(m)": lambda c: list(zip(*c.m[::-1], strict=True)),
    "has_cell(m, u - 3, v - 2)": lambda c: int(0 <= c.u - 3 < 3 and 0 <= c.v - 2 < 4),
    "neighbours(m, u % 3, v % 4, 8)": lambda c: [
        (r, k) for r in range(3) for k in range(4) if max(abs(r - c.u % 3), abs(k - c.v % 4)) == 1
    ],
    "groups(m, 1)": lambda c: groups(c.m, lambda x: x == 1, False),
    "[len(group) for group in groups(m, 2, 8)]": lambda c: list(
        map(len, groups(c.m, lambda x: x == 2, True))
    ),
    "len(components(m, 0, 8))": lambda c: len(groups(c.m, lambda x: x != 0, True)),
    "vertices(edges)": lambda c: sorted({x for edge in c.edges for x in edge}),
    "successors(edges, u)": lambda c: sorted({y for x, y in c.edges if x == c.u}),
    "degree(edges, u)": lambda c: sum(edge.count(c.u) for edge in c.edges),
    "distance(edges, u, v) if has_path(edges, u, v) else -1": lambda c: (
        -1 if c.in_graph[c.u, c.v] == math.inf else c.in_graph[c.u, c.v]
    ),
    "depth(tree, u, v)": lambda c: c.in_tree[c.u, c.v],
    "parent(tree, u, v)": lambda c: c.nearer(1) or c.v,
    "children(tree, u, v)": lambda c: c.nearer(-1),
    "farthest(tree, u)": lambda c: max(range(1, 8), key=lambda w: (c.in_tree[c.u, w], w)),
    "diameter(tree)": lambda c: max(c.in_tree.values()),
    "diameter(tree + edges)": lambda c: max(distances(c.tree + c.edges).values()),
    "below(tree, v, parent(tree, u, v))": lambda c: sum(
        c.in_tree[c.u, w] == c.in_tree[c.u, c.v] + c.in_tree[c.v, w] for w in range(1, 8)
    ),
}


@pytest.mark.parametrize("way", ["interpreter", "any size", "cpp", "python"])
def test_agree_with_python(nimber, way):
    dice = random.Random(1)
    cases = [Case(dice) for _ in range(10 if TRIES_A_SHARE else 99)]
    nimber.write("p.game", HEAD + "".join(f"output {expression}\n" for expression in EXPECTED))
    text = "\n".join([str(len(cases)), *(case.text(10**30 if way == "any size" else 0) for case in cases)])
    if way == "python":
        printed = run(sys.executable, "-c", nimber.text("export p.game --language python"), input=text)
    elif way == "cpp":
        printed = run(nimber.compiled(nimber.text("export p.game")), input=text)
    else:
        printed = nimber.text("judge p.game", text)
    lines = iter(printed.splitlines())
    for case in cases:
        assert next(lines) == "0"
        for expression, expected in EXPECTED.items():
            assert next(lines).split() == spaced(expected(case)).split(), (expression, case.text(0))


@pytest.mark.parametrize(
    ("lines", "position", "message"),
    [
        ("position n; def f(x) = f(x + 1); move n - f(n)", "3", "2:12: the recursion is more than"),
        ("position n; def f(x) = f(x) + [1]; move n - f(n)", "3", "3:8: "),
        ("position n; def f(x) = x if x < 0 else f(-x); move f(n) if n > 0", "3", "would make n negative"),
        ("position m: matrix; move m[:1] + [[0]] if len(m[0]) > 1", "[[1,2],[3,4]]", "2:12: the rows"),
        ("position m: matrix; move m[1:]", "[[1,2],[3]]", "the rows"),
        ("position n; move n - distance([[1, 2]], 1, n)", "3", "2:10: no edge has the vertex 3"),
        ("position n; move n - parent([[1, 2]], n, 1)", "3", "2:10: no edge has the vertex 3"),
        ("position n; move n - distance([[1, 2], [3, 4]], 1, n)", "3", "2:10: no path joins"),
        ("position n; move k for k in successors([[n]], n)", "3", "2:17: an edge needs two vertices"),
        ("position n; move n - len(neighbours([[n]], 0, 0, 6))", "3", "2:14: a cell has 4 neighbours"),
        ("position n; move fold(t = n, [t] for k in 1..2)", "3", "2:18: expected a number"),
        ("position n; move fold(n, 1)", "3", "2:6: this is written as in"),
        ("position n; move fold(0, t + k for k in 1..n)", "3", "a fold or scan is written as in"),
        ("position n; move n - 1 if win(n)", "3", '2:15: "win" is known only in the output'),
        (
            "param k = 1; position n; move n - k; input n in 0..9; output win(n) for k in 1..3",
            "3",
            "5:8: the loop over k",
        ),
    ],
)
def test_a_fault_has_its_place(nimber, lines, position, message):
    nimber.write("g.game", lines.replace("; ", "\n"))
    assert message in nimber.error(f"solve g.game {position}")


def test_a_recursion_may_go_down_a_long_path(nimber):
    size = 2000 if TRIES_A_SHARE else 100_000
    nimber.write(
        "p.game",
        "position k\nmove k - 1\ninput n in 2..10**5\ninput tree[n - 1]: tree in 1..n\n"
        "def height(v) = max([0] + [1 + height(u) for u in children(tree, 1, v)])\n"
        "start height(1)\noutput [win, height(1), diameter(tree)]\n",
    )
    text = f"{size}\n" + "".join(f"{v} {v + 1}\n" for v in range(1, size))
    assert nimber.everywhere("p.game", text) == f"1 {size - 1} {size - 1}\n"
