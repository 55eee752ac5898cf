"""Laws that induction proves, of lists of any length and for all parameters, and what follows from them."""

import functools
import operator
import random
import shlex

import pytest
from program import IS_SANITIZED, ROOT

PROBLEMS = ROOT / "examples" / "problems"
PATIENT = "--time-limit 200" if IS_SANITIZED else ""
RULES = {
    "nim": "position a: list\nmove replace(a, i, v) for i in indices(a) for v in 0..a[i]-1\n",
    "staircase": "position a: list\n"
    "move replace(replace(a, i, a[i] - k), i - 1, a[i-1] + k) for i in 1..len(a)-1 for k in 1..a[i]\n",
    "bash": "param m = 3\nposition n\nmove n - k for k in 1..m\n",
    "range": "param l = 2\nparam r = 5\nposition n\nmove n - k for k in l..r\n",
    "two": "param a = 2\nparam b = 5\nposition n\nmove n - k for k in [a, b]\n",
    "three": "param b = 4\nposition n\nmove n - k for k in [1, b, b + 1]\n",
    "additive": "param a = 2\nparam b = 5\nposition n\nmove n - k for k in [a, b, a + b]\n",
    "sink": "param a = 2\nparam b = 5\nposition n\nmove max(n - k, 0) if n > 0 for k in [a, b, a + b]\n",
    "lasker": "position n\nmove n - k for k in 1..n\nsplit [i, n - i] for i in 1..n-1\n",
    "sequential": (PROBLEMS / "cf-1382b.game").read_text(),
    "purchase": (PROBLEMS / "hdu-4701.game").read_text(),
}
NIM_PROBLEM = (
    RULES["nim"] + 'input n in 1..10**5\ninput v[n] in 0..10**18\nstart v\noutput "A" if win else "B"\n'
)


def game(nimber, name):
    return f"{nimber.write(f'{name}.game', RULES[name]).name} {PATIENT}"


def induced(nimber, arguments):
    """The last law of each kind that induction proves."""
    laws = nimber.laws(arguments)
    return {law["of"]: law for law in laws if law["status"] == "proved" and law["theorem"] == "induction"}


def tried(nimber, arguments, formula, code=0):
    return nimber.json(f"pattern {arguments} --try-losing={shlex.quote(formula)}", code=code)


@pytest.mark.parametrize(
    ("name", "value", "for_all"),
    [
        ("nim", "xor(a)", []),
        ("staircase", "xor(a[1::2])", []),
        ("bash", "n % (m + 1)", ["m"]),
        ("range", "0 if l > r else n % (l + r) / l", ["l", "r"]),
    ],
)
def test_values_are_found_and_proved(nimber, name, value, for_all):
    laws = induced(nimber, game(nimber, name))
    assert laws["value"]["expression"] == value
    assert laws["value"]["for_all"] == laws["winner"]["for_all"] == for_all


@pytest.mark.parametrize(
    ("name", "flags", "for_all"),
    [("nim", "--misere", []), ("two", "", ["a", "b"]), ("three", "", ["b"]), ("lasker", "", [])],
)
def test_winners_are_found_and_proved(nimber, name, flags, for_all):
    laws = nimber.laws(f"{game(nimber, name)} {flags}")
    assert for_all in [law["for_all"] for law in laws if law["of"] == "winner" and law["status"] == "proved"]


@pytest.mark.parametrize("name", ["sequential", "purchase"])
def test_the_law_of_a_problem_is_proved(nimber, name):
    assert "winner" in induced(nimber, game(nimber, name))


def test_a_period_that_is_not_proved_has_a_formula_or_a_table(nimber):
    nimber.write("sum.game", "param a = 2\nparam b = 5\nposition n\nmove n - k for k in [a, b, a + b]\n")
    text = nimber.text(f"pattern sum.game {PATIENT}")
    assert "These periods of the values fit all parameters up to 18, and are not proved" in text
    assert "min(a, b) * (2*max(a, b) + max(a, b) % min(a, b))" in text


def test_the_part_that_rules_out_a_proof_is_named(nimber):
    nimber.write("g.game", RULES["nim"] + "lose if isqrt(len(a)) < 0")
    answer = nimber.json("pattern g.game --time-limit 200")
    assert 'g.game:3:9 has "isqrt" of a number that varies' in answer["unproved"]
    assert {law["status"] for law in answer["patterns"]} <= {"fits"}


def test_the_explanation_has_the_steps_once(nimber):
    text = nimber.text(f"pattern {game(nimber, 'nim')} --explain")
    for step in "each move lowers sum(a)", "No move keeps the value", "v = xor(a) xor g xor a[i]":
        assert text.count(step) == 1


def test_a_formula_is_proved_or_refuted_far_out(nimber):
    nim, bash = game(nimber, "nim"), game(nimber, "bash")
    assert tried(nimber, nim, "xor(a) == 0")["status"] == "proved"
    assert len(tried(nimber, nim, "xor(a[:299]) == 0", code=1)["counterexample"]) >= 300
    assert tried(nimber, bash, "n % (m + 1) == 0")["for_all"] == ["m"]
    assert tried(nimber, bash, "n % (min(m, 10**9) + 1) == 0", code=1)["params"]["m"] > 10**9


@pytest.mark.parametrize(
    ("name", "flag", "formula", "right", "spoilt"),
    [
        ("nim", "--try-value", "xor(a)", "(define-fun law_", "(+ 1 {})"),
        ("staircase", "--try-losing", "xor(a[1::2]) == 0", "(define-fun law_", "(- {})"),
        ("bash", "--try-losing", "n % (m + 1) == 0", "(define-fun law_", "(- {})"),
        ("bash", "--try-losing", "n % (m + 1) == 0", "(define-fun move_", "(not {})"),
    ],
)
def test_z3_accepts_a_certificate_and_rejects_a_spoilt_one(nimber, name, flag, formula, right, spoilt):
    nimber.text(f"pattern {game(nimber, name)} {flag} '{formula}' --certificate proof.smt2")
    text = (nimber.folder / "proof.smt2").read_text()
    assert nimber.z3(text) == {"unsat"}
    line = next(line for line in text.splitlines() if line.startswith(right))
    sort = ") Bool " if ") Bool " in line else ") Int "
    head, _, body = line.partition(sort)
    assert nimber.z3(text.replace(line, f"{head}{sort}{spoilt.format(body[:-1])})")) & {"sat", "unknown"}


@pytest.mark.parametrize("name", ["sequential", "purchase"])
def test_z3_accepts_the_certificate_of_a_problem(nimber, name):
    nimber.text(f"pattern {game(nimber, name)} --certificate proof.smt2")
    assert nimber.z3((nimber.folder / "proof.smt2").read_text()) == {"unsat"}


def test_solve_gives_a_proved_move_at_any_size(nimber):
    heaps = [10**18, 2 * 10**18, 5, 77, 10**17]
    nimber.write("nim.game", RULES["nim"])
    answer = nimber.solve(f"nim.game {' '.join(map(str, heaps))} {PATIENT}")
    assert (answer["certainty"], int(answer["value"])) == ("proved", functools.reduce(operator.xor, heaps))
    after = map(int, answer["winning_moves"][0]["to"].split()[1:])
    assert functools.reduce(operator.xor, after) == 0


def test_judge_and_export_need_no_conjecture(nimber):
    nimber.write("nim.game", NIM_PROBLEM)
    heaps = [random.Random(i).randrange(10**17) for i in range(2000)]
    balance = functools.reduce(operator.xor, heaps)
    for last, winner in (balance, "B\n"), (balance + 1, "A\n"):
        text = f"{len(heaps) + 1}\n{' '.join(map(str, heaps))} {last}\n"
        assert nimber.everywhere(f"nim.game {PATIENT}", text) == winner


def test_judge_of_the_purchase_rules_agrees_with_the_built_in_one(nimber):
    dice = random.Random(1)
    text = ""
    for _ in range(20):
        prices = " ".join(str(dice.randint(1, 10**5)) for _ in range(3000))
        mine = dice.randint(10**7, 10**8)
        text += f"3000 {mine} {mine + dice.randint(-(10**5), 10**5)}\n{prices}\n"
    judged = nimber.text(f"judge {game(nimber, 'purchase')}", text)
    assert judged == nimber.text("judge hdu-4701", text)
    assert set(judged.split()) == {"ALICE", "BOB"}


@pytest.mark.parametrize(("name", "flags"), [("additive", ""), ("additive", "--misere"), ("sink", "")])
def test_a_law_with_a_quadratic_period_is_proved_for_all_parameters(nimber, name, flags):
    """The games of arXiv 2601.18715. The law is held against a table, far past the values that it was fitted to."""
    law = induced(nimber, f"{game(nimber, name)} {flags} --certificate proof.smt2")["winner"]
    assert (law["for_all"], law.get("where")) == (["a", "b"], None)
    assert nimber.z3((nimber.folder / "proof.smt2").read_text()) == {"unsat"}
    *lets, last = law["expression"].replace("let ", "").replace("/", "//").splitlines()
    code = compile("\n".join([*lets, f"loses = {last}"]), "law", "exec")
    for a, b in (23, 97), (131, 29), (31, 100):
        losses = []
        for n in range(12000):
            takes = [min(k, n) for k in (a, b, a + b) if (n > 0 if name == "sink" else k <= n)]
            losses.append(not any(losses[n - k] for k in takes) if takes else not flags)
            names = {"a": a, "b": b, "n": n}
            exec(code, names)
            assert bool(names["loses"]) == losses[n]


def test_solve_uses_a_law_for_large_parameters(nimber):
    a, b = 10**6 + 3, 10**8 + 7
    # b / a is odd, so the period is linear.
    period = 2 * b + -b % (2 * a)
    for n, winner in (period * 10**7, "second"), (period * 10**7 + a, "first"):
        assert (
            nimber.solve(f"{game(nimber, 'additive')} {n} --set a={a} --set b={b} --winner-only")["winner"]
            == winner
        )


def test_periods_are_tabled_as_far_as_they_show(nimber):
    nimber.write("g.game", "param a = 2\nposition n\nmove n - k for k in [a, 2*a + 1, 3*a + 1]\n")
    assert "a = 11: period 517" in nimber.text(f"pattern g.game {PATIENT}")


def test_count_uses_a_law_for_all_parameters(nimber):
    m = 10**9
    counted = nimber.json(f"count {game(nimber, 'bash')} 1e18 --set m={m}")
    assert (counted["certainty"], int(counted["count"])) == ("proved", 10**18 // (m + 1) + 1)


def test_a_set_parameter_gives_a_certificate_for_mona(nimber):
    nimber.text(f"pattern {game(nimber, 'bash')} --set m=3 --certificate proof.mona")
    assert "mona -q" in (nimber.folder / "proof.mona").read_text().splitlines()[0]
