"""Laws that automata prove: what is proved, what never is, and the answers that follow."""

import math
import re
import shlex
import subprocess

import pytest
from program import IS_SANITIZED, ROOT

EXAMPLES = ROOT / "examples"
SECONDS = 25 if IS_SANITIZED else 5
PATIENT = f"--time-limit {SECONDS}"
NIM = "position a: list\nmove replace(a, i, v) for i in indices(a) for v in 0..a[i]-1\n"
LATE_END = "position n\nmove n - k for k in 1..3\nlose if n == 10**13 + 1\n"


def proved(nimber, game, of="winner", seconds=SECONDS):
    laws = nimber.laws(f"{game} --time-limit {seconds}")
    return [law for law in laws if law["of"] == of and law["status"] == "proved"]


def tried(nimber, game, formula, code=0, flag="--try-losing"):
    return nimber.json(f"pattern {game} {flag}={shlex.quote(formula)} {PATIENT}", code=code)


@pytest.mark.parametrize(
    ("game", "base", "kind"),
    [
        ("wythoff.game r=1", "fibonacci", "beatty"),
        ("wythoff.game r=2", "pell", "beatty"),
        ("wythoff.game r=1 --misere", "fibonacci", "beatty"),
        ("doubling.game", "fibonacci", "automaton"),
        ("nim3.game --misere", 2, "features"),
        ("half.game", 2, "automaton"),
        ("blackboard.game n=7", 2, "automaton"),
    ],
)
def test_laws_from_the_rules_alone(nimber, game, base, kind):
    # The fit that follows a proof has only a small share of the time.
    laws = proved(nimber, f"{EXAMPLES}/{game}", seconds=2 * SECONDS)
    assert (laws[0]["kind"], laws[-1]["kind"], laws[-1]["base"]) == (kind, "automaton", base)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            "position a, b\nrequire b <= 1\nmove (a - k, b) for k in 1..2\nmove (a, b - 1)",
            "b == 1 and a % 3 == 1",
        ),
        (
            "position a, b\nmove (a - 1, b - 1)\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b",
            "a - b",
        ),
        ("position n\nmove 0 if 2 in digits(n, 3)", "each digit is one of these:\n      0 1\n"),
        ("position n\nmove n / 3 if n % 3 == 1", "the digits match this:"),
        (
            "position n, m\nmove (n - k, 2 * k) for k in 1..min(n, m)",
            "((0))  --00--> 0  --01--> 1  --10--> 2\n",
        ),
    ],
)
def test_the_simplest_statement_is_shown(nimber, rules, words):
    nimber.write("g.game", rules)
    assert words in nimber.text(f"pattern g.game {PATIENT}")


def test_a_sentence_on_digits_is_true(nimber):
    game = "--moves 'n / 3 if n % 3 == 1'"
    law = proved(nimber, game)[-1]
    pattern = re.compile(law["formula"].replace(" ", ""))

    def ternary(n):
        return ternary(n // 3) + str(n % 3) if n else ""

    assert "it is 0, or" in law["text"]
    assert [n for n in range(800) if n == 0 or pattern.fullmatch(ternary(n))] == nimber.losing(game, 799)


def test_values_of_lists_of_one_length(nimber):
    nimber.write("g.game", NIM + "require len(a) == 4")
    assert proved(nimber, "g.game", "value")
    assert tried(nimber, "g.game", "xor(a)", flag="--try-value")["status"] == "proved"


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (
            "position n\nmove n - k * k for k in 1..n if n % 7",
            "g.game:2:12 has a product of two numbers that vary",
        ),
        (
            "position n\nmove n - d for d in divisors(n)[:-1]",
            'g.game:2:21 has "divisors" of a number that varies',
        ),
        ("position a, b\nsplit [(a - 1, 0)] * isqrt(b) if a > 0", "g.game:2:1 has a split"),
        (
            "position n\nmove n - [1, 2, 3][(n >= 10**12) * 3] if n % 7",
            "an index outside its list, at n = 1000000000000",
        ),
    ],
)
def test_the_part_that_rules_out_a_proof_is_named(nimber, rules, reason):
    nimber.write("g.game", rules)
    answer = nimber.json("pattern g.game --time-limit " + ("20" if IS_SANITIZED else "1"))
    assert reason in answer["unproved"]
    assert {law["status"] for law in answer["patterns"]} <= {"fits"}


@pytest.mark.parametrize(
    "rules",
    [
        LATE_END,
        "position n\nmove n - k for k in 1..3\nmove n - 4 if n > 10**12\n",
        # In these, n % 4 == 0 obeys the rules, but only because it takes draws for wins or losses.
        "position n\nmove n - k for k in 1..3\nmove n + 1 if n % 4 == 0 and n > 10**12\n",
        "position n\nmove n - k for k in 1..3\nmove n + 3 if n % 4 == 1\n",
        "position n\nmove n - k for k in 1..3\nmove n if n == 10**15\n",
    ],
)
def test_what_breaks_far_out_or_may_cycle_is_not_proved(nimber, rules):
    nimber.write("g.game", rules)
    assert not proved(nimber, "g.game")
    with nimber.start(f"pattern g.game --try-losing 'n % 4 == 0' --json {PATIENT}") as process:
        assert '"proved"' not in process.communicate(timeout=300)[0]
    assert "limit" in nimber.error("solve g.game 1e18 --time-limit 0.5", code=3)


def test_a_far_flaw_is_mended_where_it_can_be(nimber):
    nimber.write("g.game", "position n\nmove n - k for k in 1..3\nlose if n >= 10**13\n")
    winners = [answer["winner"] for answer in nimber.solve_all(["g.game 10^13-1", "g.game 10^13+1"], PATIENT)]
    assert winners == ["first", "second"]
    assert tried(nimber, "g.game", "n % 4 == 0 or n >= 10**13")["status"] == "proved"


def test_a_counterexample_however_large(nimber):
    nimber.write("g.game", LATE_END)
    trial = tried(nimber, "g.game", "n % 4 == 0", code=1)
    assert (trial["counterexample"], trial["expected"], trial["got"]) == (10**13 + 1, 1, 0)
    whole = "n % 4 == (1 if n > 10**13 else 0)"
    assert tried(nimber, "g.game", whole)["status"] == "proved"
    assert tried(nimber, "bash:3", "n % 4 == 0 and n != 2**60", code=1)["counterexample"] == str(2**60)
    trial = tried(nimber, f"{EXAMPLES}/nim3.game", "(a xor b xor c) + (a > 10**9)", 1, "--try-value")
    a, b, c = trial["counterexample"]
    assert (a > 10**9, trial["expected"], trial["got"]) == (True, a ^ b ^ c, (a ^ b ^ c) + 1)


def test_a_formula_that_no_automaton_can_say_still_fits(nimber):
    trial = tried(nimber, "bash:1", "n * n % 2 == 0")
    assert (trial["status"], trial["unproved"]) == (
        "fits",
        "--try-losing:1:3 has a product of two numbers that vary",
    )


def without_names(answer):
    moves = sorted(move["to"].split(" ", 1)[1] for move in answer["winning_moves"])
    return answer["winner"], answer["certainty"], answer["winning_move_count"], moves


@pytest.mark.parametrize(
    ("rules", "game", "flags"),
    [
        ((EXAMPLES / "wythoff.game").read_text(), "wythoff", ""),
        ((EXAMPLES / "wythoff.game").read_text(), "wythoff", "--misere"),
        ((EXAMPLES / "wythoff.game").read_text().replace("r = 1", "r = 2"), "wythoff:2", ""),
        ("position a, b\nmove (k, b) for k in 0..a-1\nmove (a, k) for k in 0..b-1", "nim", ""),
        (NIM, "nim", "--misere"),
    ],
)
def test_answers_at_any_size_agree_with_the_built_in_games(nimber, rules, game, flags):
    nimber.write("g.game", rules)
    k = 10**40
    low = (k + math.isqrt(5 * k * k)) // 2
    pairs = [
        "1e18 1e18",
        "1e18 12e17",
        f"{low} {low + k}",
        f"{low + 7} {low + k + 7}",
        "1e300 3^600",
        "1 1e30",
    ]
    own, known = (
        nimber.solve_all([f"{name} {pair}" for pair in pairs], f"{flags} {PATIENT}")
        for name in ("g.game", game)
    )
    assert list(map(without_names, own)) == list(map(without_names, known))


def test_values_add_up_in_sums_and_moves_are_counted(nimber):
    answer = nimber.solve(f"{EXAMPLES}/nim3.game 1e30 2e18 5 + kayles 1e20 {PATIENT} --explain")
    assert int(answer["value"]) == 10**30 ^ 2 * 10**18 ^ 5 ^ int(nimber.solve("kayles 1e20")["value"])
    assert "An automaton of 1 state" in answer["explanation"]
    nimber.write("g.game", "position n\nmove k for k in 0..n-1 if n % 2 == 1\n")
    answer = nimber.solve(f"g.game 10^18+1 {PATIENT}")
    assert (answer["winning_move_count"], len(answer["winning_moves"])) == (str(10**18 // 2 + 1), 20)


def test_the_proof_answers_when_the_search_runs_out(nimber):
    answer = nimber.solve(f"{EXAMPLES}/half.game 1e8 --time-limit {20 if IS_SANITIZED else 2}")
    assert [move["to"].split()[-1] for move in answer["winning_moves"]] == [str(2**26 - 1)]
    assert nimber.solve(f"--moves 'n / k for k in 2..5 if n > 0' 1e12 {PATIENT}")["value"] is not None


def value_with_a_gap(modulus, heap):
    values = [0, 1]
    for n in range(2, 12 * modulus):
        values.append(min({0, 1, 2} - {values[n - 2], values[n - 1] if n % modulus else None}))
    assert values[2 * modulus : 6 * modulus] == values[8 * modulus :]
    return values[6 * modulus + heap % (6 * modulus)]


def test_the_proof_answers_when_the_search_has_no_room(nimber):
    nimber.write("a.game", "position n\nmove n - 1 if n % 1000\nmove n - 2")
    nimber.write("b.game", "position n\nmove n - 1 if n % 1001\nmove n - 2")
    answer = nimber.solve("a.game 2e7 + b.game 2e7 --time-limit 0 --memory-limit 40M")
    assert int(answer["value"]) == value_with_a_gap(1000, 2 * 10**7) ^ value_with_a_gap(1001, 2 * 10**7)


def test_a_failed_proof_leaves_its_memory_to_the_search(nimber):
    # The search needs nearly all of the limit, and the automaton far more.
    nimber.write("g.game", "position n\nmove n - 1 if n % 100003\nmove n - 2")
    answer = nimber.solve("g.game 2e7 + nim 1 --time-limit 0 --memory-limit 40M")
    assert int(answer["value"]) == value_with_a_gap(100003, 2 * 10**7) ^ 1


def test_a_proof_is_explained_in_the_names_of_its_own_file(nimber):
    nimber.write("a.game", "position n\nmove n - 1 if n % 5\nmove n - 2")
    nimber.write("b.game", "position coins\nmove coins - 1 if coins % 5\nmove coins - 2")
    _, second = nimber.solve_all(["a.game 1e18", "b.game 1e18"], f"--explain {PATIENT}")
    assert "a.game" not in second["explanation"]
    assert "  coins\n" in second["explanation"]


def test_a_huge_position_must_exist(nimber):
    nimber.write("g.game", "position a, b\nrequire a > b\nmove (a - 1, b)\n")
    assert "does not exist" in nimber.error(f"solve g.game 1e30 1e31 {PATIENT}")


def test_a_judge_and_an_export_rest_on_the_proof(nimber):
    nimber.write(
        "g.game",
        (EXAMPLES / "nim3.game").read_text()
        + "input x in 0..10**18, y in 0..10**18\nstart (x, y, 6)\noutput value\n",
    )
    assert nimber.run(f"judge g.game {PATIENT}", f"{10**18} 5") == (f"{10**18 ^ 3}\n", "")
    nimber.write("h.game", "position n\nmove n - 1 if n % 5\ninput x in 0..10**18\nstart x\noutput win\n")
    assert nimber.json(f"export h.game {PATIENT}")["certainty"] == "proved"


def mona_accepts(path):
    output = subprocess.run(["mona", "-q", path], capture_output=True, text=True, check=True).stdout
    assert "Formula is valid" in output or "Formula is unsatisfiable" in output, output
    return "Formula is valid" in output


def with_body(text, predicate, change):
    return re.sub(
        rf"(pred {predicate}\(.*?\) =)(.*?);",
        lambda match: f"{match[1]} {change.format(match[2])};",
        text,
        count=1,
        flags=re.S,
    )


@pytest.mark.parametrize(
    "game",
    [
        "--moves 'n - k for k in [2, 5, 7]'",
        "--moves 'n - d for d in digits(n, 3) if d > 0' --misere",
        f"{EXAMPLES}/nim3.game --try-value 'a xor b xor c'",
        f"{EXAMPLES}/nim3.game --misere",
        f"{EXAMPLES}/blackboard.game n=7",
        f"{EXAMPLES}/doubling.game",
        "wythoff",
    ],
)
def test_mona_checks_a_certificate_and_rejects_a_spoilt_one(nimber, game):
    nimber.run(f"pattern {game} --certificate proof.mona {PATIENT}")
    text = (nimber.folder / "proof.mona").read_text()
    assert mona_accepts(nimber.folder / "proof.mona")
    spoilt = {
        "law": "({}) <=> (A0 ~= {{50}})",
        "move1": "({}) | (A0 = {{50}} & B0 = A0)",
        "falls": "({}) & 50 notin A0",
        "plus": "({}) & 50 notin X",
    }
    for predicate, change in spoilt.items():
        assert not mona_accepts(nimber.write("spoilt.mona", with_body(text, predicate, change))), predicate


def test_no_certificate_without_a_proof(nimber):
    assert "product" in nimber.error(
        "pattern --moves 'n - k*k for k in 1..n if n % 2' --certificate p.mona --time-limit 1", code=3
    )
    assert "rule file" in nimber.error("pattern kayles --certificate p.mona")
    nimber.run("pattern --moves 'n - 1' --try-losing 'n == 0' --certificate p.mona", code=1)
    assert not (nimber.folder / "p.mona").exists()


QUEEN = f"{EXAMPLES}/wythoff.game"
NAMED = 'position a, b\nmove (a - k, b) as "left {k}" for k in 1..a\nmove (a, b - k) as "down {k}" for k in 1..b\n'


@pytest.mark.parametrize(
    ("position", "typed", "reply"),
    [
        (
            f"{QUEEN} 1e18 2e18",
            "1e18 2e18 7 1000000000000000007",
            "to (7, 1000000000000000007)\nnimber: move",
        ),
        (f"{QUEEN} 1e30 2e30", f"{QUEEN} 5 {2 * 10**30}", "to (5, 3)\n"),
        (f"{QUEEN} 1e18 2e18", "1e18 2e18 7 7", "not a legal move"),
        (f"{QUEEN} 1e18 2e18", "moves", f"to ({10**18 - 30}, {2 * 10**18})\n  ..."),
        ("nim.game 1e18 2e18 5", "[1e18, 7, 5]", f"nimber: take {10**18 - 2} from item 1"),
        ("nim.game 1e18 2e18 5", "take 3 from item 3", "You: take 3 from item 3"),
        ("nim.game 1e18 2e18 5", "[7, 7, 5]", "No move leads"),
        ("named.game 1e18 2e18 + nim 1", f"named.game 4 {2 * 10**18} + nim 1", "to (4, 5)\n"),
        ("named.game 1e18 2e18", "down 123456789", "Type the position that it leaves"),
        # The solver has lost, and must still move.
        ("named.game 1e18 1e18 --first solver", "quit", f"to ({10**18}, {10**18 - 1})\n"),
    ],
)
def test_play_where_the_moves_are_too_many_to_list(nimber, position, typed, reply):
    nimber.write("nim.game", NIM)
    nimber.write("named.game", NAMED)
    assert reply in "".join(nimber.run(f"play {position} --time-limit {4 * SECONDS}", typed + "\n"))


@pytest.mark.skipif(IS_SANITIZED, reason="the first short try must find the proof")
def test_play_does_not_wait_for_a_value(nimber):
    # The search for it would take months.
    shown = nimber.text(f"play {EXAMPLES}/half.game 1e8 --time-limit 0", "take 17\n")
    assert f"nimber: take {10**8 - 17 - (2**26 - 1)} from heap 1" in shown
