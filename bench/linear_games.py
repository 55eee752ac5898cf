"""Proves the games of a benchmark, and holds each proved law against the table that the search makes.

The games are JSON lines with a "name", which starts with a family and a slash, and "rules".
"""

import argparse
import functools
import itertools
import json
import math
import operator
import re
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import BUILD, expect, heading, row

SECONDS = 10
LEAST_SHARE = 0.979
# By the number of coordinates.
TABLE_ENDS = {1: 1500, 2: 100, 3: 14, 4: 7, 5: 4}

Json = dict[str, Any]
# Whether the mover loses at a point, or whether the last number is the value of the others.
Test = Callable[[Sequence[int]], bool]


@dataclass(frozen=True)
class Outcome:
    name: str
    seconds: float
    laws: list[Json]
    why_not: str

    def proves(self, subject: str) -> bool:
        return self.seconds <= SECONDS and any(law["of"] == subject for law in self.laws)


def formula_test(law: Json, names: list[str]) -> Test:
    """The rule language is nearly Python."""
    source = re.sub(r"(\w+)\.\.(\w+)", r"range(\1, \2 + 1)", law["expression"])
    code = compile(source.replace(" / ", " // ").replace(" xor ", " ^ "), "law", "eval")
    functions = {
        "xor": lambda items: functools.reduce(operator.xor, items, 0),
        "count": list.count,
        "popcount": int.bit_count,
        "isqrt": math.isqrt,
        "differences": lambda items: [b - a for a, b in itertools.pairwise([0, *items])],
        "leading": lambda items, item: len(list(itertools.takewhile(item.__eq__, items))),
    }

    def test(point: Sequence[int]) -> bool:
        said = eval(code, functions | dict(zip(names, point, strict=False)))
        return bool(said if law["of"] == "winner" else said == point[-1])

    return test


def digits_test(law: Json) -> Test:
    """From the drawing, the list of columns or the regular expression."""
    base = {"fibonacci": "1,1", "pell": "2,1"}.get(law["base"], str(law["base"]))
    p, q = (*map(int, base.split(",")), 0)[:2]
    places = [1, p + 1 if q else p]
    while len(places) < 30:
        places.append(p * places[-1] + q * places[-2])

    def columns(point: Sequence[int]) -> list[str]:
        rests, found = list(point), []
        for place in reversed([place for place in places if place <= max(point)]):
            found.append(("," if places[1] > 10 else "").join(str(rest // place) for rest in rests))
            rests = [rest % place for rest in rests]
        return found

    if "is one of these" in law["text"]:
        return lambda point: set(columns(point)) <= set(law["formula"].split())
    if "match this" in law["text"]:
        pattern = re.compile(re.sub(r"([\d,]+)", r"(?:\1;)", law["formula"]).replace(" ", ""))
        return lambda point: (
            bool(pattern.fullmatch(";".join([*columns(point), ""]))) if any(point) else "0, or" in law["text"]
        )
    lines = law["formula"].splitlines()
    arrows = {
        (state, column): int(to)
        for state, line in enumerate(lines)
        for some, to in re.findall(r"--(\S+)--> (\d+)", line)
        for column in some.split("|")
    }

    def test(point: Sequence[int]) -> bool:
        state = functools.reduce(lambda state, column: arrows.get((state, column), -1), columns(point), 0)
        return state >= 0 and "((" in lines[state]

    return test


def hold_to_table(path: Path, names: list[str], outcome: Outcome) -> None:
    end = TABLE_ENDS[len(names)]
    command: list[str | Path] = [BUILD / "nimber", "table", path, str(end), "--json", "--time-limit", "0"]
    cells = json.loads(subprocess.check_output(command))["values"]
    for law in outcome.laws:
        expect(
            bool(law["expression"] or law["formula"]) or law["of"] == "value",
            f"{outcome.name} has no statement",
        )
        if not (law["expression"] or law["formula"]):
            continue
        test = formula_test(law, names) if law["expression"] else digits_test(law)
        for point in itertools.product(range(end + 1), repeat=len(names)):
            value = functools.reduce(operator.getitem, point, cells)
            if value is not None:
                is_right = test(point) == (value == 0) if law["of"] == "winner" else test((*point, value))
                expect(is_right, f"{outcome.name} at {point}")


def attempt(game: Json) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "g.game"
        path.write_text(game["rules"])
        command: list[str | Path] = [
            BUILD / "nimber",
            "pattern",
            path,
            "--json",
            "--threads",
            "1",
            "--time-limit",
            str(SECONDS),
        ]
        start = time.perf_counter()
        result = subprocess.run(command, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        answer = (
            json.loads(result.stdout)
            if result.returncode == 0
            else {"unproved": result.stderr, "patterns": []}
        )
        laws = [law for law in answer["patterns"] if law["status"] == "proved"]
        outcome = Outcome(game["name"], seconds, laws, answer.get("unproved", "").partition("\n")[0])
        if laws:
            hold_to_table(
                path, game["rules"].partition("\n")[0].removeprefix("position ").split(", "), outcome
            )
        return outcome


def summary(name: str, outcomes: list[Outcome]) -> None:
    winners = [outcome for outcome in outcomes if outcome.proves("winner")]
    formulas = sum(
        any(law["of"] == "winner" and law["expression"] for law in outcome.laws) for outcome in winners
    )
    values = sum(outcome.proves("value") for outcome in outcomes)
    row(
        name,
        len(outcomes),
        len(winners),
        formulas,
        values,
        statistics.median(each.seconds for each in outcomes),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every so many games")
    arguments = parser.parse_args()
    games = list(map(json.loads, arguments.games.read_text().splitlines()))[:: arguments.every]
    with ProcessPoolExecutor(2) as pool:
        outcomes = list(pool.map(attempt, games))
    families = defaultdict(list)
    for outcome in outcomes:
        families[" ".join(outcome.name.partition("/")[0].split())].append(outcome)
    heading("Family", "Games", "Who wins is proved", "As a formula", "Values are proved", "Median, s")
    for family, some in families.items():
        summary(family, some)
    summary("All", outcomes)
    heading("Not proved", "Time, s", "Why")
    for outcome in outcomes:
        if not outcome.proves("winner"):
            row(outcome.name, outcome.seconds, outcome.why_not)
    # A sample may be a little unlucky: one game more is allowed for.
    missed = sum(not outcome.proves("winner") for outcome in outcomes) - (arguments.every > 1)
    expect(
        missed <= round(len(outcomes) * (1 - LEAST_SHARE)),
        f"under {LEAST_SHARE:.1%} of the games were proved",
    )
