"""Periods of scores and of partizan outcomes on one heap, against a plain table."""

import random

import pytest

CUMULATIVE = "position n\nmove n - k gain k for k in [5, 7]\n"
SIDES = "position n\nleft move n - k for k in [1, 4]\nright move n - k for k in [2, 3]\n"
LAST = 3000


def random_lines(dice):
    """Each is a take, a gain, and a guard that Python reads too."""
    guards = [
        "1",
        "1",
        "n % 3 != 1",
        "n % 2 == 0",
        f"n > {dice.randint(1, 900)}",
        f"n != {dice.randint(1, 900)}",
    ]
    return [(dice.randint(1, 9), dice.randint(-3, 9), dice.choice(guards)) for _ in range(dice.randint(2, 4))]


def options(lines, n):
    return [(n - take, gain) for take, gain, guard in lines if take <= n and eval(guard, {"n": n})]


def holds(law, n):
    return eval(law["expression"].replace("/", "//"), {"n": n})


@pytest.mark.parametrize("seed", range(12))
def test_scores_agree_with_a_table(nimber, seed):
    lines = random_lines(random.Random(seed))
    nimber.write("g.game", "position n\n" + "".join(f"move n - {t} gain {g} if {c}\n" for t, g, c in lines))
    scores = []
    for n in range(LAST):
        scores.append(max((gain - scores[rest] for rest, gain in options(lines, n)), default=0))
    if max(map(abs, scores[-100:])) > max(map(abs, scores[-1000:-900])):
        assert nimber.error("solve g.game 1e30 --time-limit 0.5", code=3)
        return
    law = nimber.laws("g.game")[0]
    assert (law["status"], law["theorem"]) == ("proved", "a repeated window")
    assert [holds(law, n) for n in range(LAST)] == scores
    far = LAST - 1 + law["period"] * 10**20
    assert int(nimber.solve(f"g.game {far}")["score"]) == scores[-1]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_outcomes_agree_with_a_table(nimber, seed, misere):
    dice = random.Random(seed)
    lines = {side: random_lines(dice) for side in ("left", "right")}
    moves = "".join(f"{side} move n - {t} if {c}\n" for side in lines for t, _, c in lines[side])
    nimber.write("g.game", "position n\n" + moves)
    loses = {"left": [], "right": []}
    for n in range(LAST):
        for side, other in ("left", "right"), ("right", "left"):
            replies = [loses[other][rest] for rest, _ in options(lines[side], n)]
            loses[side].append(not any(replies) if replies else not misere)
    flags = "--misere" if misere else ""
    left, right, outcome = nimber.laws(f"g.game {flags}")
    far = LAST - 1 + outcome["period"] * 10**20
    for side, law in ("left", left), ("right", right):
        assert (law["status"], law["mover"]) == ("proved", side)
        assert [bool(holds(law, n)) for n in range(LAST)] == loses[side]
        winner = nimber.solve(f"{side} g.game {far} --winner-only {flags}")["winner"]
        assert winner == ("second" if loses[side][-1] else "first")


def test_the_published_period_of_a_cumulative_game(nimber):
    """The game of arXiv 1805.09368."""
    law = nimber.laws(nimber.write("g.game", CUMULATIVE).name)[0]
    assert (law["of"], law["status"], law["period"]) == ("score", "proved", 14)


@pytest.mark.parametrize(
    "line",
    [
        "move n - 1 gain 99 if n == 10**9",
        "move n - 1 gain 99 if n % 100003 == 100002",
        "move 0 gain 99 if n > 10**9",
        "move n - 1 gain n / 10**9 - 100",
        "move n + 1 gain 1 if n == 10**9",
    ],
)
def test_rules_that_change_far_out_have_no_window(nimber, line):
    nimber.write("g.game", f"{CUMULATIVE}{line}\n")
    laws = nimber.laws("g.game --time-limit 3")
    assert not [law for law in laws if law["status"] == "proved" and law["of"] == "score"]


@pytest.mark.parametrize("rules", [CUMULATIVE, SIDES])
def test_z3_accepts_the_certificate_and_rejects_a_spoilt_one(nimber, rules):
    nimber.text(f"pattern {nimber.write('g.game', rules).name} --certificate proof.smt2")
    text = (nimber.folder / "proof.smt2").read_text()
    assert nimber.z3(text) == {"unsat"}
    line = next(line for line in text.splitlines() if line.startswith("(define-fun law_"))
    head, _, body = line.partition(") Int ")
    assert nimber.z3(text.replace(line, f"{head}) Int (- {body[:-1]}))")) & {"sat", "unknown"}


def test_a_count_and_a_sum_use_the_window(nimber):
    nimber.write("g.game", SIDES)
    built_in = "subtraction:1,4/2,3"
    for ask, key in ("count {} 1e18", "count"), ("solve {0} 1e18 + {0} 77 --winner-only", "winner"):
        own, known = (nimber.json(ask.format(game)) for game in ("g.game", built_in))
        assert (own[key], own["certainty"]) == (known[key], "proved")
