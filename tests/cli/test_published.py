"""Published figures come out by computation. Each row of tests/published names its source."""

import csv

import pytest
from program import ROOT


def rows(name):
    with (ROOT / "tests" / "published" / name).open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def numbers(text):
    return [int(term) for term in text.split(",")]


@pytest.mark.parametrize("row", rows("periods.tsv"), ids=lambda row: row["code"])
def test_period(nimber, row):
    law = nimber.laws(f"{row['code']} --time-limit 0")[0]
    assert (law["kind"], law["of"], law["status"]) == ("periodic", "value", "proved")
    for key in ("preperiod", "period", "saltus"):
        assert law[key] == int(row[key])


@pytest.mark.parametrize("row", rows("sequences.tsv"), ids=lambda row: f"{row['game']} {row['kind']}")
def test_sequence(nimber, row):
    game = "subtraction:squares" if row["game"] == "squares" else row["game"]
    terms = numbers(row["terms"])
    if row["kind"] == "zeros":
        assert nimber.losing(game, terms[-1]) == terms
    elif row["kind"] == "G(n)":
        first = int(row["first_index"])
        assert nimber.values(f"{game} --from {first}", first + len(terms) - 1) == terms
    else:
        values = nimber.values(game, max(terms))
        assert [values.index(value) for value in range(len(terms))] == terms


def test_wythoff_values(nimber):
    grid = nimber.values("wythoff", 70)
    for row in rows("wythoff.tsv"):
        terms = numbers(row["values_from_column_0"])
        assert grid[int(row["row"])][: len(terms)] == terms


# From github.com/tczajka/octal-games.
@pytest.mark.parametrize(
    ("game", "last", "largest", "heap"),
    [
        ("grundy", 2**21, 231, 763622),
        ("0.6", 2**21, 319, 1274955),
        ("0.376", 2**19, 176, 341612),
        ("0.354", 2**22, 113, 1152),
    ],
)
def test_largest_value(nimber, game, last, largest, heap):
    summary = nimber.json(f"table {game} {last} --summary")
    assert (summary["largest"], summary["largest_at"]) == (largest, heap)
    assert sum(summary["histogram"].values()) == last + 1
