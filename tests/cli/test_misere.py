"""Misere theory as users ask about it. Published figures are from CGSuite's tests, and from Plambeck and Siegel."""

import pytest
from program import IS_SANITIZED, ROOT

GENERA = {
    "kayles 5": "4^146",
    # CGSuite writes these two without their last digit.
    "kayles 7": "2^20",
    "kayles 8": "1^13",
    "kayles 9": "4^046",
    "kayles 12": "4^046",
    "kayles 20": "1^031",
    "0.07 10": "3^1431",
    "0.07 12": "2^0520",
    "0.07 14": "4^146",
    "0.07 16": "5^057",
    "grundy 13": "3^1431",
    "grundy 16": "3^1431",
    "grundy 18": "4^0564",
    "grundy 20": "0^20",
    "0.312 3": "0^02",
    "0.312 4": "2^1420",
    "0.312 6": "1^13",
}


def quotient(nimber, game):
    law = nimber.laws(f"{game} --misere")[-1]
    assert (law["kind"], law["status"]) == ("quotient", "proved")
    return law


def test_published_genera_and_nim_values(nimber):
    assert [answer["genus"] for answer in nimber.solve_all(GENERA, "--misere")] == list(GENERA.values())
    assert nimber.json("table kayles 9 --from 8 --show genus") == {"from": 8, "genera": ["1^13", "4^046"]}
    assert nimber.values("kayles", "20 --misere --show value") == [
        int(digit) for digit in "102301321024012516320"
    ]
    assert nimber.values("0.07", "20 --misere --show value") == [
        int(digit) for digit in "110021300113021100213"
    ]


def test_published_quotients(nimber):
    kayles = quotient(nimber, "kayles")
    assert [kayles[key] for key in ("order", "losing_elements", "period")] == [40, 9, 12]
    law = quotient(nimber, "0.123")
    assert [law[key] for key in ("order", "losing_elements", "preperiod", "period")] == [20, 5, 5, 5]
    notakto = quotient(nimber, ROOT / "examples" / "notakto.game")
    assert (notakto["order"], notakto["losing_elements"]) == (18, 4)


def test_the_presentation_of_a_small_quotient(nimber):
    law = quotient(nimber, "bash:2")
    assert law["generators"] == {"a": "heap 1", "b": "heap 2"}
    assert (law["relations"], law["losing"], law["heaps"]) == (
        ["a^2 = 1", "b^3 = b"],
        ["a", "b^2"],
        ["1", "a", "b", "b^2", "a", "b"][: len(law["heaps"])],
    )


@pytest.mark.skipif(IS_SANITIZED, reason="smaller quotients take the same paths")
def test_a_quotient_that_keeps_growing_says_how_far_it_got(nimber):
    text = nimber.text("solve 0.07 33 33 33 32 31 30 29 --misere --explain --time-limit 100")
    assert "it has 638 elements,\nof which 109 lose" in text
    assert "sums of heaps up to 16, where it has 304 elements" in nimber.error(
        "solve officers 1e9 --misere --memory-limit 300M --time-limit 100", code=3
    )
    law = quotient(nimber, "0.07 --time-limit 10")
    assert list(law["orders"].items())[-7:] == [
        ("14", 24),
        ("25", 144),
        ("27", 176),
        ("30", 360),
        ("31", 520),
        ("32", 552),
        ("33", 638),
    ]
    assert (law["checked_to"], law["where"]) == (33, "n <= 33")
    assert "period" not in law


def test_sums_of_any_size_have_moves_that_win(nimber):
    for position in [
        "kayles 1e30 1e30 25",
        "0.123 1e18 1e18+3 9",
        "nim 1e30 1 + bash:3 1e18+2 + subtraction:1,3,4 1e20",
        "0.52 1e20+2 + nim 1",
    ]:
        answer = nimber.solve(f"{position} --misere --max-moves 5")
        assert answer["winner"] == "first"
        replies = nimber.solve_all([move["to"] for move in answer["winning_moves"]], "--misere")
        assert {reply["winner"] for reply in replies} == {"second"}


def test_one_heap_of_kayles_is_lost_only_five_times(nimber):
    assert nimber.losing("kayles", "3000 --misere") == [1, 4, 9, 12, 20]
    law = nimber.laws("kayles --misere")[0]
    assert (law["status"], law["preperiod"], law["period"]) == ("proved", 21, 1)


def test_tame_sums_are_explained_and_have_a_genus(nimber):
    answer = nimber.solve("nim 1e30 + bash:3 1e18+1 --misere --explain")
    assert answer["genus"] == f"{10**30 + 1}^({10**30 + 1},{10**30 + 3})"
    assert "bash:3 1000000000000000001 has value 1, and is fickle" in answer["explanation"]
    assert "genus" not in nimber.solve("kayles 1e30 --misere")


def test_what_has_no_genus_says_so(nimber):
    assert "same moves" in nimber.error("table domineering 2 --show genus")
    assert "purses" in nimber.error("table purchase:1,2 2 --show genus")
    assert "expected value, outcome or genus" in nimber.error("table kayles 2 --show genera")
