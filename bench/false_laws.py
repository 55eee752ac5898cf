"""How often a law that `pattern` reports for a random game on lists is wrong further out.

Python evaluates each law. The exact search solves positions that are longer or larger than any that it was
fitted on or had to predict, and others in between.
"""

import json
import random
import re
import subprocess
from functools import reduce
from itertools import groupby, takewhile
from math import gcd, isqrt
from operator import xor
from pathlib import Path
from typing import Any

from measure import BUILD, heading, row

Answer = dict[str, Any]

PLACES = ["indices(a)"] * 3 + ["indices(a)[:1]", "indices(a)[-1:]", "indices(a)[:2]", "indices(a)[::2]"]
TAKES = [
    *["1..a[i]"] * 3,
    "1..{c}",
    "[1]",
    "[1, {c}]",
    "[1, {c}, {d}]",
    "1..a[i]/2",
    "[a[i]]",
    "[1, a[i]]",
    "[q for q in divisors(a[i])]",
    "[2**q for q in 0..20]",
    "1..len(a)",
    "1..min(a[i], {d} * {d})",
]
CONDITIONS = [
    *["1"] * 8,
    "a[i] == max(a)",
    "a[i] == min([x for x in a if x > 0] + [a[i]])",
    "a[i] % 2 == 1",
    "count(a, a[i]) == 1",
    "a[i] != {d}",
    "len(a) != {d}",
    "(sum(a) + i) % {c} != 0",
    "a[i] > {c}",
    "sum(a) < {d} * {c}",
]
MOVES = [
    *["replace(a, i, a[i] - k) for i in {places} for k in {takes}"] * 5,
    "remove(a, i) + [a[i] - k] * (a[i] > k) for i in {places} for k in {takes} if k <= a[i]",
    "replace(replace(a, i, a[i] - k), i - 1, a[i - 1] + k) for i in {places} if i > 0 for k in {takes}",
    "remove(a, i) for i in {places}",
    "remove(replace(a, i - 1, a[i - 1] + a[i]), i) for i in {places} if i > 0",
    "replace(replace(a, i, a[i] - 1), i - 1, a[i - 1] - 1) for i in {places} if i > 0",
    "[x - (x >= a[i]) for x in a] for i in {places} if a[i] > 0",
    "replace(a, i, a[i] / {c}) for i in {places} if a[i] > 0",
    "a[:i] for i in {places}",
]


def random_game(generator: random.Random) -> str:
    lines = [f"position a: {generator.choice(['list', 'list', 'multiset'])}"]
    for _ in range(generator.choice([1, 1, 2])):
        move = generator.choice(MOVES).replace("{places}", generator.choice(PLACES))
        move = f"move {move.replace('{takes}', generator.choice(TAKES))} if {generator.choice(CONDITIONS)}"
        lines.append(move.format(c=generator.randint(2, 4), d=generator.randint(5, 12)))
    return "\n".join(lines) + "\n"


def factors(n: int) -> list[int]:
    least = next((p for p in range(2, isqrt(n) + 1) if n % p == 0), n)
    return [least, *factors(n // least)] if n > 1 else []


FUNCTIONS: dict[str, object] = {
    "xor_of": lambda a: reduce(xor, a, 0),
    "count": lambda a, v: a.count(v),
    "leading": lambda a, v: len(list(takewhile(lambda x: x == v, a))),
    "runs": lambda a: [len(list(run)) for _, run in groupby(a)],
    "differences": lambda a: [x - y for x, y in zip(a, [0, *a], strict=False)],
    "indices": lambda a: range(len(a)),
    "set": lambda a: sorted(set(a)),
    "reversed": lambda a: a[::-1],
    "factors": factors,
    "is_prime": lambda n: len(factors(n)) == 1,
    "divisors": lambda n: [d for d in range(1, n + 1) if n % d == 0],
    "digits": lambda n, base=10: [int(d) for d in format(n, "b" if base == 2 else "d")],
    "popcount": int.bit_count,
    "isqrt": isqrt,
    "gcd": gcd,
}


def value_of(expression: str, items: list[int]) -> int:
    python = expression.replace("xor(", "xor_of(").replace(" xor ", " ^ ").replace("/", "//")
    python = re.sub(r"(\d+)\.\.(\d+)", r"range(\1, \2 + 1)", python)
    return int(eval(python, FUNCTIONS | {"a": items}))


def ask(command: str, *arguments: str, lines: str = "") -> list[Answer]:
    result = subprocess.run(
        [BUILD / "nimber", command, "--json", *arguments], input=lines, capture_output=True, text=True
    )
    return [json.loads(line) for line in result.stdout.splitlines()]


def further_positions(law: Answer, generator: random.Random) -> list[list[int]]:
    length, item = map(int, re.findall(r"up to (\d+)", law["evidence"])[:2])
    shapes = [(length + 1, 2 * length, 3), (1, 3, 4 * item), (4, 7, 30), (8, 14, 12)]
    return [
        [
            generator.randint(0, generator.choice([most // 2 + 1, most]))
            for _ in range(generator.randint(shortest, longest))
        ]
        for shortest, longest, most in shapes
        for _ in range(25)
    ]


def solved(positions: list[list[int]], of_values: bool) -> list[tuple[list[int], Answer]]:
    """With the losing positions that their winning moves leave. Those out of reach are left out."""
    lines = "\n".join(f"g.game {items}" for items in positions)
    found = []
    flags = [
        "--batch",
        "-",
        "--time-limit",
        "0.05",
        "--max-moves",
        "1",
        *([] if of_values else ["--winner-only"]),
    ]
    for answer in ask("solve", *flags, lines=lines):
        if "error" not in answer and not (of_values and answer["value"] is None):
            found.append((answer["position"], answer))
            found += [(move["to"], {"winner": "second", "value": "0"}) for move in answer["winning_moves"]]
    return [([int(word) for word in re.findall(r"\d+", text)], answer) for text, answer in found]


def is_right(law: Answer, items: list[int], answer: Answer) -> bool:
    said = value_of(law["formula"], items)
    if law["of"] == "value":
        return said == int(answer["value"])
    return bool(said) == bool(answer["winner"] == "second")


def false_laws() -> None:
    games = 200
    generator = random.Random(1)
    with_law = laws = false = tried = 0
    for _ in range(games):
        rules = random_game(generator)
        Path("g.game").write_text(rules)
        found = [law for answer in ask("pattern", "g.game") for law in answer["patterns"]]
        with_law += bool(found)
        for law in found:
            positions = solved(further_positions(law, random.Random(rules)), law["of"] == "value")
            positions = [
                (items, answer) for items, answer in positions if value_of(law.get("where", "1"), items)
            ]
            wrong = [items for items, answer in positions if not is_right(law, items, answer)]
            laws, false, tried = laws + 1, false + bool(wrong), tried + len(positions)
            if wrong:
                print(f"{rules}{law['formula']}\nis wrong at {min(wrong, key=sum)}\n")
    heading("Random games", "With a law", "Laws", "Further positions", "False laws")
    row(games, with_law, laws, tried, false)
