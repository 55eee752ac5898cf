import json

import pytest


def targets(answer):
    return [move["to"] for move in answer["winning_moves"]]


def test_answer_has_the_documented_keys(nimber):
    assert nimber.solve("nim 3 4 5") == {
        "position": "nim 3 4 5",
        "winner": "first",
        "certainty": "proved",
        "value": "2",
        "winning_move_count": "1",
        "winning_moves": [{"text": "take 2 from heap 1", "to": "nim 1 4 5"}],
    }


@pytest.mark.parametrize(
    ("position", "winner"),
    [
        ("wythoff 165580140 267914295", "second"),  # A double rounds the wrong way.
        ("wythoff 7778742048 12586269024", "second"),  # So does a long double.
        ("purchase:200000000,1000000000 1100000000 1100000000", "second"),
        ("purchase:5 4 100", "second"),
        ("purchase:0,1 0 1", "second"),
        ("purchase: 10 5", "second"),
        ("nim 100", "first"),
        ("--misere nim 1 1 0", "first"),
        ("--misere nim 0", "first"),
        ("--misere kayles 5 1", "second"),
        ("--misere kayles 8", "first"),
        ("--misere nim 1e30 1e30", "second"),
        ("--misere bash:3 1e30+1", "second"),
        ("--misere wythoff 165580140 267914295", "second"),
        ("hackenbush:", "second"),
        ("graph:0-1,1-0 0", "draw"),
        ("fibonacci 354224848179261915075", "second"),
        ("moore:2 1e40 1e40 1e40", "second"),
        ("staircase 1e40 7 1e40", "second"),
    ],
)
def test_winner(nimber, position, winner):
    assert nimber.solve(position)["winner"] == winner


@pytest.mark.parametrize(
    ("position", "value"),
    [
        ("lasker 2147483647", 2147483648),
        ("0.8 5", 1),
        ("kayles 100000", 1),
        ("kayles 1e30", 1),
        ("bash:2..5 1e30", 10**30 % 7 // 2),
        ("0.[3] 1e30", 10**30),
        ("nim 2^64 2^128-1", 2**64 ^ (2**128 - 1)),
    ],
)
def test_value(nimber, position, value):
    assert nimber.solve(position)["value"] == str(value)


def test_exact_moves(nimber):
    assert sorted(targets(nimber.solve("wythoff 2 2"))) == ["wythoff 0 0", "wythoff 1 2", "wythoff 2 1"]
    assert targets(nimber.solve("subtraction:2,3 4")) == ["subtraction:2,3 1"]
    assert targets(nimber.solve("nim 1 1 1")) == ["nim 0 1 1", "nim 1 0 1", "nim 1 1 0"]


def test_each_move_on_a_huge_heap_leaves_a_loss(nimber):
    answer = nimber.solve("kayles 1e30 + wythoff 12 20 + bash:3 100")
    assert int(answer["winning_move_count"]) > 10**28
    assert [after["winner"] for after in nimber.solve_all(targets(answer))] == ["second"] * 20


def test_a_long_agreement_is_not_taken_for_a_proof(nimber):
    first, second = nimber.values("0.161", 519), nimber.values("0.36", 519)
    assert first[2:519] == second[2:519]
    assert first[519] != second[519]
    assert nimber.values("0.F6 --from 1929", 1929) == [326]
    assert all(law["status"] == "fits" for law in nimber.laws("0.F6 --time-limit 2"))


@pytest.mark.parametrize(
    "text", ["nim 3 4 5", "'nim 3 4 5'", "NIM 3,4,5", "nim '[3, 4, 5]'", "nim 03 2^2 0_5"]
)
def test_spellings(nimber, text):
    assert nimber.solve(text)["position"] == "nim 3 4 5"


def test_move_limit_keeps_the_count(nimber):
    for limit, listed in (("0", 0), ("2", 2), ("all", 25)):
        answer = nimber.solve(f"nim {'1 ' * 25} --max-moves {limit}")
        assert (answer["winning_move_count"], len(answer["winning_moves"])) == ("25", listed)


def test_text_shortens_what_json_gives_whole(nimber):
    assert len(nimber.text("solve nim 10^5000")) < 500
    assert nimber.solve("nim 10^5000")["value"] == "1" + "0" * 5000


def test_batch_goes_on_after_a_bad_line(nimber):
    out = nimber.text("solve --json --batch -", "nim 1\n\n# note\nnim x\nnim 2 2\n", code=2)
    first, bad, last = map(json.loads, out.splitlines())
    assert (first["winner"], last["winner"]) == ("first", "second")
    assert "line 4" in bad["error"]


def test_explanation_names_each_losing_pair_once(nimber):
    lines = nimber.text("solve wythoff 2 2 --explain").splitlines()
    assert len(lines) == len(set(lines))


def test_every_listed_example_is_solved(nimber):
    games = nimber.json("games")["games"]
    assert len(nimber.solve_all(game["example"] for game in games)) == len(games) > 15


def test_a_misere_sum_with_more_options_than_are_kept(nimber):
    # Beside a heap of 1, misere Bash is lost at the multiples of 4, as it is alone in normal play.
    assert nimber.solve("bash:3 40000 + nim 1 --misere")["winner"] == "second"
    (move,) = nimber.solve("bash:3 40002 + nim 1 --misere")["winning_moves"]
    assert move["to"] == "bash:3 40000 + nim 1"
