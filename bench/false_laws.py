"""How often a law that `pattern` reports for a random game is wrong further out.

`judge` evaluates each law. The exact search solves positions that are longer or larger than any that it was
fitted on or had to predict, and others in between.
"""

import json
import random
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import BUILD, heading, row

Answer = dict[str, Any]

GAMES = 100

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
STRING_MOVES = [
    *["s[:i] + s[i + len({word}):] for i in indices(s) if s[i:i + len({word})] == {word}"] * 3,
    's[:i] + s[i + 1:] for i in indices(s) if s[i] == "a"',
    "s[:i] + s[i + 1:] for i in 1..len(s) - 2 if s[i - 1] {relation} s[i + 1]",
    "s[:i] + s[i + 2:] for i in 0..len(s) - 2 if s[i] {relation} s[i + 1]",
    'replace(s, i, "b") for i in indices(s) if s[i:i + len({word})] == "a" + {word}[1:]',
    's[:i] + "ba" + s[i + 2:] for i in indices(s) if s[i:i + 2] == "ab"',
    "s[k:] if len(s) > 0 for k in 1..leading(s, s[0])",
    "s[k:] for k in 1..min({c}, len(s))",
    "s[:-1] if len(s) > 0 and s[0] {relation} s[-1]",
    's[:-1] if len(s) > 0 and s[-1] == "b"',
]
DRAWS = [
    "len(a) == {c} and sum(a) == 0",
    "sum(a) == {c}",
    "sum(a) == {d}",
    "len(a) > 1 and a[0] == a[-1]",
    "len(a) == 1 and a[0] % {c} == 0",
    "len(a) == 0",
    "len(a) > 0 and max(a) == 1",
    "xor(a) == {c}",
]
SCORED_MOVES = [
    *["remove(a, i) gain {gain} for i in {places}"] * 3,
    "a[i + 1:] gain sum(a[:i + 1]) for i in indices(a)[:{c}]",
    "replace(a, i, a[i] - k) gain k for i in {places} for k in {takes}",
    "replace(a, i, a[i] / 2) gain {gain} for i in {places} if a[i] > 0",
    "remove(replace(a, i - 1, max(a[i - 1], a[i])), i) gain {gain} for i in {places} if i > 0",
]
GAINS = ["a[i]", "a[i]", "a[i] % {c}", "1", "a[i] * (a[i] % 2)", "min(a[i], {d})", "len(a)", "a[i] - min(a)"]
TREE_MOVES = [
    *["[u for u in left if u != v] for v in left if {inner} <= 1"] * 2,
    *["part for v in left if v != 1 for part in components(edges, [u for u in left if u != v]) if 1 in part"]
    * 2,
    "[u for u in left if u != v] for v in left if {inner} % 2 == 0",
    "[u for u in left if u != v and u not in neighbours(edges, v)] for v in left",
    "[u for u in left if u != v and u != w] for v, w in edges if v in left and w in left",
    "[u for u in left if u == v or sum([w in left for w in neighbours(edges, u)]) > 1] for v in left if len(left) > 2",
    "[u for u in left if distance(edges, 1, u) > distance(edges, 1, v) and distance(edges, 1, u) == distance(edges, 1, v) + distance(edges, v, u)] for v in left if parent(edges, 1, v) not in left or v == 1",
]
TREE_CONDITIONS = [
    *["1"] * 5,
    "degree(edges, v) != {c}",
    "distance(edges, 1, v) % 2 == 1",
    "degree(edges, v) < {c}",
]
TREE_INPUT = "input n in 2..999\ninput edges[n - 1]: tree in 1..n"
LIST_INPUT = "input n in 0..999\ninput a[n] in 0..10**9"


def filled(text: str, generator: random.Random) -> str:
    for hole, choices in (
        ("{places}", PLACES),
        ("{takes}", TAKES),
        ("{gain}", GAINS),
        ("{word}", ['"aa"', '"ab"', '"aba"', '"abb"', '"aaa"']),
        ("{relation}", ["==", "!="]),
        ("{inner}", ["sum([w in left for w in neighbours(edges, v)])"]),
    ):
        text = text.replace(hole, generator.choice(choices))
    return text.format(c=generator.randint(2, 4), d=generator.randint(5, 12))


def move_lines(moves: list[str], conditions: list[str], generator: random.Random) -> str:
    return "".join(
        filled(f"move {generator.choice(moves)} if {generator.choice(conditions)}\n", generator)
        for _ in range(generator.choice([1, 1, 2]))
    )


def on_lists(generator: random.Random, moves: list[str] = MOVES) -> str:
    kind = generator.choice(["list", "list", "multiset"])
    return f"position a: {kind}\n" + move_lines(moves, CONDITIONS, generator)


def on_strings(generator: random.Random) -> str:
    return 'position s: string\nlose if "a" not in s and "b" not in s\n' + move_lines(
        STRING_MOVES, ["1"], generator
    )


def with_draws(generator: random.Random) -> str:
    return on_lists(generator) + filled(f"draw if {generator.choice(DRAWS)}\n", generator)


def with_scores(generator: random.Random) -> str:
    return on_lists(generator, SCORED_MOVES)


def on_trees(generator: random.Random) -> str:
    moves = move_lines(TREE_MOVES, TREE_CONDITIONS, generator)
    head = "param edges = [[1, 2]]\nposition left: set\nstart [v for v in 1..len(edges) + 1]\n"
    return f"{head}{moves}{TREE_INPUT}\noutput win\n"


def further_lists(length: int, item: int, generator: random.Random) -> list[str]:
    shapes = [(length + 1, 2 * length, 3), (1, 3, 4 * item), (4, 7, 30), (8, 14, 12)]
    return [
        str(
            [
                generator.randint(0, generator.choice([most // 2 + 1, most]))
                for _ in range(generator.randint(shortest, longest))
            ]
        )
        for shortest, longest, most in shapes
        for _ in range(25)
    ]


def further_strings(length: int, _item: int, generator: random.Random) -> list[str]:
    return [
        "".join(generator.choice(letters) for _ in range(generator.randint(length // 2 + 1, 2 * length)))
        for letters in ("ab", "aaab", "abbb", ["aa", "bb", "ab", "b"])
        for _ in range(25)
    ]


def further_trees(length: int, _item: int, generator: random.Random) -> list[str]:
    return [
        f"edges={[[generator.randint(max(1, v - reach), v - 1), v] for v in range(2, generator.randint(length // 2 + 2, length + 6))]}"
        for reach in (2, 3, 5, 99)
        for _ in range(25)
    ]


def as_list(position: str) -> str:
    items = re.findall(r"\d+", position)
    return " ".join([str(len(items)), *items])


def as_tree(position: str) -> str:
    ends = re.findall(r"\d+", position)
    return " ".join([str(len(ends) // 2 + 1), *ends])


@dataclass(frozen=True)
class Family:
    rules: Callable[[random.Random], str]
    further: Callable[[int, int, random.Random], list[str]]
    layout: str
    as_input: Callable[[str], str]


FAMILIES = {
    "Lists": Family(on_lists, further_lists, LIST_INPUT, as_list),
    "Strings": Family(on_strings, further_strings, 'input s[1..999] in "ab"', str),
    "Trees": Family(on_trees, further_trees, TREE_INPUT, as_tree),
    "Lists, with draws": Family(with_draws, further_lists, LIST_INPUT, as_list),
    "Lists, with scores": Family(with_scores, further_lists, LIST_INPUT, as_list),
}


def printed(*arguments: str, lines: str = "") -> list[str]:
    command: list[str | Path] = [BUILD / "nimber", *arguments]
    return subprocess.run(command, input=lines, capture_output=True, text=True).stdout.splitlines()


def solved(positions: list[str], of: str) -> list[tuple[str, int]]:
    """With what a law must say: for a winner 1 at a loss, 2 at a draw, and else 0.

    A winning move adds the position that it leaves. Those out of reach are left out.
    """
    flags = ["--batch", "-", "--json", "--time-limit", "0.05", "--max-moves", "1"]
    lines = "\n".join(f"g.game {position}" for position in positions)
    found = []
    for position, line in zip(
        positions, printed("solve", *flags, *["--winner-only"] * (of == "winner"), lines=lines), strict=True
    ):
        answer = json.loads(line)
        if "error" in answer or answer.get(of) is None:
            continue
        is_tree = "=" in position
        said = ["first", "second", "draw"].index(answer[of]) if of == "winner" else int(answer[of])
        found.append((position if is_tree else answer["position"].removeprefix("g.game "), said))
        if not is_tree and answer.get("score") is None:
            found += [
                (move["to"].removeprefix("g.game "), int(of == "winner")) for move in answer["winning_moves"]
            ]
    return [(position, said) for position, said in found if position != '""']


def said_by(law: Answer, family: Family, positions: list[str]) -> list[int | None]:
    """None where the law does not speak."""
    formula = f"({law['formula']})"
    if law["of"] == "winner":
        formula = f"2 if ({law.get('draws', 0)}) else 1 if {formula} else 0"
    lines = [
        "position unused",
        "move unused - 1",
        "start 0",
        "cases until end",
        family.layout,
        *law.get("definitions", []),
    ]
    Path("law.game").write_text(
        "\n".join([*lines, f'output ({formula}) if ({law.get("where", 1)}) else "silent"'])
    )
    said = printed("judge", "law.game", lines="\n".join(map(family.as_input, positions)))
    # A law that fails to run is wrong there.
    said += [str(1 << 64)] * (len(positions) - len(said))
    return [None if word == "silent" else int(word) for word in said]


def false_laws() -> None:
    heading("Random games", "Games", "With a law", "Laws", "Further positions", "False laws")
    for name, family in FAMILIES.items():
        generator = random.Random(1)
        with_law = laws = false = tried = 0
        # The small families have fewer games than that.
        all_rules = list(dict.fromkeys(family.rules(generator) for _ in range(GAMES)))
        for rules in all_rules:
            Path("g.game").write_text(rules)
            found = [
                law for line in printed("pattern", "--json", "g.game") for law in json.loads(line)["patterns"]
            ]
            with_law += bool(found)
            for law in found:
                length, item = map(int, [*re.findall(r"up to (\d+)", law["evidence"]), "1"][:2])
                truths = solved(family.further(length, item, random.Random(rules)), law["of"])
                said = said_by(law, family, [position for position, _ in truths])
                pairs = [
                    (position, own == truth)
                    for (position, truth), own in zip(truths, said, strict=True)
                    if own is not None
                ]
                wrong = [position for position, is_right in pairs if not is_right]
                laws, false, tried = laws + 1, false + bool(wrong), tried + len(pairs)
                if wrong:
                    print(
                        rules,
                        *law.get("definitions", []),
                        law["formula"],
                        f"is wrong at {wrong[0]}\n",
                        sep="\n",
                    )
        row(name, len(all_rules), with_law, laws, tried, false)
