"""Laws that are small programs: each shape is found, exported, and held against an independent answer."""

import random
import sys
from functools import cache
from itertools import pairwise

import pytest
from outside import run
from program import IS_SANITIZED, ROOT

pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="each takes the highest effort")

PATIENT = "--time-limit 300"
PURCHASE = ROOT / "examples" / "problems" / "hdu-4701.game"
LISTS = "input n in 1..50; input a[n] in 1..1000"
TREE = "param edges = [[1, 2]]; position left: set; start [v for v in 1..len(edges) + 1]"


@pytest.fixture
def game(nimber):
    return lambda lines: nimber.write("p.game", lines.replace("; ", "\n")).name


def answers_of_export(nimber, name, text, language="cpp"):
    solution = nimber.json(f"export {name} --language {language} {PATIENT}")
    assert solution["method"] == "law"
    path = nimber.write("solution.py" if language == "python" else "solution.cpp", solution["source"])
    if language == "python":
        return run(sys.executable, path, input=text).split()
    run("c++", "-std=c++17", "-O1", "-Wall", "-Werror", path, "-o", "solution", cwd=nimber.folder)
    return run(nimber.folder / "solution", input=text).split()


def line_of(*numbers):
    return " ".join(map(str, numbers)) + "\n"


def test_the_purchase_game_at_a_million_items(nimber):
    generator = random.Random(1)
    text = ""
    for count, most in [(10**6, 1000), (10**6, 2)] + [(generator.randint(1, 60), 9) for _ in range(300)]:
        coins = generator.randint(0, count * most // 3)
        text += line_of(count, coins, max(0, coins + generator.randint(-most, most)))
        text += line_of(*generator.choices(range(1, most + 1), k=count))
    expected = nimber.text("judge hdu-4701", text).split()
    assert answers_of_export(nimber, PURCHASE, text) == expected
    assert 100 < expected.count("ALICE") < 200


def purchases_by_search(cap, fee, generator):
    """The input of many short rows, and who wins each."""

    @cache
    def wins(prices, mine, theirs, most):
        return any(
            not wins(prices[k:], theirs + fee, mine - fee - sum(prices[:k]), most)
            for k in range(1, min(most, len(prices)) + 1)
            if mine >= fee + sum(prices[:k])
        )

    text, winners = "", []
    for a in generator.choices(range(5, 70), k=300):
        prices = tuple(generator.choices(range(1, 9), k=generator.randint(1, 25)))
        b, most = a + generator.randint(-5, 5), cap or generator.randint(1, 6)
        text += line_of(len(prices), a, b, *[most] * (cap is None), *prices)
        winners.append("ALICE" if wins(prices, a, b, most) else "BOB")
    return text, winners


def purchase_with(*changes):
    rules = PURCHASE.read_text()
    for old, new in changes:
        assert old in rules
        rules = rules.replace(old, new)
    return rules


@pytest.mark.parametrize(
    ("cap", "fee", "change"),
    [
        (3, 0, ("1..len(prices)", "1..min(3, len(prices))")),
        (99, 2, ("theirs, mine -", "theirs + 2, mine - 2 -")),
    ],
)
def test_variants_of_the_purchase_game(nimber, game, cap, fee, change):
    text, expected = purchases_by_search(cap, fee, random.Random(2))
    assert answers_of_export(nimber, game(purchase_with(change)), text) == expected


def test_a_cap_from_the_input_at_a_million_items(nimber, game):
    rules = purchase_with(
        ("position", "param cap = 2; position"),
        ("1..len(prices)", "1..min(cap, len(prices))"),
        ("b in 0..10**9", "b in 0..10**9, cap in 1..10**6"),
    )
    generator = random.Random(2)
    text, expected = purchases_by_search(None, 0, generator)
    # No purse buys so many items, so this cap changes nothing.
    prices = line_of(*generator.choices(range(1000, 2000), k=10**6))
    for a, b in [(4 * 10**8, 4 * 10**8 + more) for more in (-3000, 3000)]:
        text += line_of(10**6, a, b, 450_000) + prices
        expected.append(nimber.text("judge hdu-4701", line_of(10**6, a, b) + prices).strip())
    assert expected[-2:] == ["ALICE", "BOB"]
    assert answers_of_export(nimber, game(rules), text) == expected


def small_lists(generator):
    a = generator.choices(range(1, 13), k=generator.randint(1, 5))
    return line_of(len(a), *a)


def small_trees(generator):
    count = generator.randint(2, 11)
    return line_of(count, *(end for v in range(2, count + 1) for end in (generator.randint(1, v - 1), v)))


def even_words(generator):
    half = "".join(generator.choice(["aa", "bb", "a", "b"]) for _ in range(4))
    return generator.choice([half + half[::-1], half[: len(half) // 2 * 2]]) + "\n"


SHAPES = {
    "fold": (
        f"position a: list; move a[1:] gain a[0] if len(a) > 0; move [] if len(a) > 0; {LISTS}; output score",
        small_lists,
    ),
    "stretches": (
        "position a: list; move a[1:] gain sum(a[1:]) if len(a) > 0; move a[:-1] gain a[-1] if len(a) > 0; "
        f"{LISTS}; output score",
        small_lists,
    ),
    "tree": (
        f"{TREE}; move part for v in left if v != 1 for part in components(edges, [u for u in left if u != v]) if 1 in part; "
        "input n in 2..10**5; input edges[n - 1]: tree in 1..n; output win",
        small_trees,
    ),
    "recursion": (
        "position a, b; move (a / 2, b - 1) gain a if a > 0 and b > 0; move (a / 3, b) gain 0 if a > 0 and b == 0; "
        "input a in 1..10**18, b in 0..10**18; output score",
        lambda generator: line_of(generator.randint(1, 10**15), generator.randint(0, 60)),
    ),
    "length": (
        "position a: list; move a[:i] + [a[i + 1], a[i]] + a[i + 2:] for i in 0..len(a) - 2 if a[i] > a[i + 1]; "
        f"{LISTS}; output win",
        small_lists,
    ),
    "strategy": (
        "position a: multiset; move replace(a, i, a[i] * 2 / 5) gain a[i] for i in indices(a) if a[i] > 0; "
        f"{LISTS}; output score",
        small_lists,
    ),
    "lookahead": (
        "position a, b, c; move (a - k, b, c) for k in 1..a if c == 0; move (a, b - k, c) for k in 1..b if c == 0; "
        "move (a * k % 17, b + k, 0) for k in 1..c; input a in 0..99, b in 0..99, c in 1..99; output win",
        lambda generator: line_of(
            generator.randint(0, 99), generator.randint(0, 9), generator.randint(1, 99)
        ),
    ),
}


@pytest.mark.parametrize("kind", SHAPES)
def test_a_shape_agrees_with_the_search(nimber, game, kind):
    rules, case = SHAPES[kind]
    name = game(rules.replace("; input", "; cases until end; input", 1))
    assert kind in [law["kind"] for law in nimber.laws(f"{name} {PATIENT}")]
    generator = random.Random(3)
    text = "".join(case(generator) for _ in range(60))
    expected = nimber.text(f"judge {name}", text).split()
    assert len(set(expected)) > 1
    assert answers_of_export(nimber, name, text) == expected
    assert answers_of_export(nimber, name, text, "python") == expected


def test_a_law_with_draws(nimber):
    path = ROOT / "examples" / "problems" / "cf-1728d.game"
    generator = random.Random(4)
    text = "40\n" + "".join(even_words(generator) for _ in range(40))
    expected = nimber.text(f"judge {path}", text).split()
    assert set(expected) == {"Alice", "Draw"}
    assert answers_of_export(nimber, path, text) == expected


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_a_law_gives_the_winning_moves(nimber, game, language):
    move = 'move replace(a, i, a[i] - k) as "{i}:{k}" for i in indices(a) for k in [1, 3, 4]'
    lines = (
        "cases until end; input n in 1..50; input a[n] in 0..10**9; output winning_moves; output best_moves"
    )
    name = game(f"position a: list; {move}; {lines}")
    generator = random.Random(5)
    text = "".join(small_lists(generator) for _ in range(60))
    expected = nimber.text(f"judge {name}", text).split()
    # The values repeat with period 7, and 10^9 leaves 6, whose value is 2.
    assert answers_of_export(nimber, name, text + "1 1000000000", language) == [*expected, "1", "0:4"]
    assert nimber.text(f"judge {name} --conjecture {PATIENT}", "1 1000000000").split() == ["1", "0:4"]


def test_a_formula_may_have_definitions(nimber):
    (*_, law) = nimber.laws(f"{PURCHASE} {PATIENT}")
    assert (law["kind"], len(law["definitions"])) == ("threshold", 2)
    assert nimber.json(f"pattern {PURCHASE} --try-losing '{law['expression']}' {PATIENT}")["passed"]
    wrong = law["expression"].replace("a < threshold", "a <= threshold")
    assert not nimber.json(f"pattern {PURCHASE} --try-losing '{wrong}' {PATIENT}", code=1)["passed"]


def test_euclids_values(nimber, game):
    name = game(
        "position a, b; require a > 0 and b > 0; move (a - k*b, b) for k in 1..a / b; move (a, b - k*a) for k in 1..b / a"
    )
    # Nivasch, The Sprague-Grundy function of the game Euclid (2006): the floor of |a/b - b/a|.
    law = nimber.laws(f"{name} {PATIENT}")
    expression = next(own["expression"] for own in law if own["of"] == "value")
    pairs = [(a, b) for a in (1, 7, 144, 10**4) for b in (1, 6, 233, 99999)]
    nimber.write(
        "f.game",
        f"position n; move n - 1; start 0; cases until end; input a in 1..10**6, b in 1..10**6; output {expression}".replace(
            "; ", "\n"
        ),
    )
    said = nimber.text("judge f.game", "".join(line_of(*pair) for pair in pairs)).split()
    assert said == [str(abs(a * a - b * b) // (a * b)) for a, b in pairs]


def test_without_a_law_what_fits_is_shown(nimber, game):
    move = "move (remove(a, i), total - a[i]) for i in indices(a) if a[i] <= total and a[i] * 2 >= min(total, max(a))"
    problem = f"position a: multiset, total; {move}; cases until end; input n in 1..99, t in 1..999; input a[n] in 1..999; start (a, t)"
    found = nimber.json(f"pattern {game(f'{problem}; output win')} {PATIENT}")
    assert found["patterns"] == []
    part = found["parts"][0]
    verdict = f'"silent" if not ({part["where"]}) else "wrong" if ({part["formula"]}) == win else "right"'
    name = game("; ".join([problem, *part.get("definitions", []), f"output {verdict}"]))
    generator = random.Random(9)
    text = "".join(
        line_of(5, generator.randint(1, 20), *generator.choices(range(1, 13), k=5)) for _ in range(300)
    )
    assert set(nimber.text(f"judge {name}", text).split()) == {"silent", "right"}


def test_without_a_law_the_draws_are_listed(nimber, game):
    name = game("position a: list; move remove(a, i) gain a[i] * (i + 1) % 5 for i in indices(a)")
    drawn = nimber.json(f"pattern {name} {PATIENT}")["drawn"]
    assert [1, 3] in drawn
    assert {answer["winner"] for answer in nimber.solve_all(f"{name} {a}" for a in drawn)} == {"draw"}


@pytest.mark.parametrize(
    ("rules", "false_law"),
    [
        # The tree 1-2 2-3 1-4 3-5 3-6 4-7 4-8 is lost.
        (
            f"{TREE}; move [u for u in left if u != v] for v in left if sum([w in left for w in neighbours(edges, v)]) % 2 == 0; "
            "move [u for u in left if u != v and u not in neighbours(edges, v)] for v in left; "
            "input n in 2..999; input edges[n - 1]: tree in 1..n; output win",
            ("formula", "0"),
        ),
        # A last item of 50 is a draw too.
        (
            "position a: list; move replace(a, i, a[i] - k) gain k for i in indices(a)[-1:] for k in 1..min(a[i], 25)",
            ("draws", "len(a) == 0 or a[-1] == 0"),
        ),
        # The first player wins 1 1 2 2 2 3 3 3.
        (
            "position bags: multiset, dishes: multiset; win if len(bags) == 0 and xor(dishes) != 0; "
            "move (remove(bags, i), replace(dishes, j, dishes[j] + bags[i])) for i in indices(bags) for j in indices(dishes); "
            "input n in 1..10**5; input a[n] in 1..10**9; start (a, [0] * n); output win",
            ("formula", "n % 2 == 1 or min(runs(sorted(a))) % 2 == 0"),
        ),
        # Few cases are in reach, and none has a gap of 3. This is Nim on the gaps.
        (
            "param n = 3; position w: list, b: list, turn; "
            "move (replace(w, i, r), b, 1) if turn == 0 for i in indices(w) for r in 0..b[i] - 1 if r != w[i]; "
            "move (w, replace(b, i, r), 0) if turn == 1 for i in indices(b) for r in w[i] + 1..n - 1 if r != b[i]; "
            "input n in 3..100; input w[n] in 0..n - 1; input b[n] in 0..n - 1 if all([w[i] < b[i] for i in indices(w)]); "
            "start (w, b, 0); output win",
            ("formula", "xor([b[i] - w[i] for i in indices(w)]) == n % 2"),
        ),
    ],
)
def test_a_law_that_moves_cannot_test_meets_more_positions(nimber, game, rules, false_law):
    assert all(false_law not in law.items() for law in nimber.laws(f"{game(rules)} {PATIENT}"))


def test_a_law_of_how_many_items_have_each_remainder(nimber, game):
    """LeetCode 2029: who makes the total a multiple of 3 loses, and so does the first player if none is left."""
    name = game(
        "position a: multiset, total, turn; win if total == 3 or (len(a) == 0 and turn == 1); "
        "move (remove(a, i), (total + a[i] - 1) % 3 + 1, 1 - turn) for i in indices(a); "
        f"cases until end; {LISTS}; start (a, 0, 0); output win"
    )
    generator = random.Random(7)
    text = "".join(line_of(n, *generator.choices(range(1, 7), k=n)) for n in list(range(1, 21)) * 10)
    assert answers_of_export(nimber, name, text) == nimber.text(f"judge {name}", text).split()


@pytest.mark.parametrize(
    ("moves", "letters", "wins"),
    [
        (
            'move (s[:i] + s[i + 1:], 1 - turn) for i in 1..len(s) - 1 if s[i - 1:i + 1] == ("bb" if turn else "aa")',
            "ab",
            lambda s: sum(x == y == "a" for x, y in pairwise(s)) > sum(x == y == "b" for x, y in pairwise(s)),
        ),
        (
            'def marked(t) = len([c for c in t if c in "bdfhkl"]); '
            "move (s[:i] + s[i + 1:], turn) for i in indices(s) if marked(s[i:i + 1]) == 1 and marked(s) % 3 != 0",
            "abcdefghijkl",
            lambda s: sum(c in "bdfhkl" for c in s) % 3 == 1,
        ),
    ],
    ids=["the number of moves", "a function"],
)
def test_a_law_takes_terms_from_the_rules(nimber, game, moves, letters, wins):
    problem = f'cases until end; input word[1..10**5] in "{letters}"; start (word, 0); output win'
    generator = random.Random(8)
    words = ["".join(generator.choices(letters, k=length)) for length in [*range(1, 40), 10**5, 10**5]]
    said = answers_of_export(nimber, game(f"position s: string, turn; {moves}; {problem}"), "\n".join(words))
    assert said == [str(int(wins(word))) for word in words]


def test_a_required_length_is_no_reason_for_doubt(nimber, game):
    name = game(
        "position a: list; require len(a) == 5; move replace(a, i, d) for i in indices(a) for d in divisors(a[i])[:-1]"
    )
    found = nimber.json(f"pattern {name} {PATIENT}")
    assert "doubted" not in found
    assert {law["of"] for law in found["patterns"]} == {"value", "winner"}


def test_a_law_serves_an_output_that_asks_about_many_positions(nimber, game):
    name = game(
        "position a: multiset; move replace(a, i, a[i] * 2 / 5) gain a[i] for i in indices(a) if a[i] > 0; "
        f"cases until end; {LISTS}; output [score(a[i:]) for i in indices(a)]"
    )
    generator = random.Random(6)
    text = "".join(small_lists(generator) for _ in range(20))
    assert answers_of_export(nimber, name, text) == nimber.text(f"judge {name}", text).split()


def test_a_mistake_in_a_formula_of_the_inputs_is_named(nimber):
    assert '"cost" is not defined' in nimber.error(f"pattern {PURCHASE} --try-losing 'a < cost'")


def test_a_doubted_law_is_shown_but_not_used(nimber, game):
    name = game(
        "position a: list; move replace(a, i, a[i] - k) for i in indices(a) for k in 1..min(a[i], 10**8)"
    )
    found = nimber.json(f"pattern {name} {PATIENT}")
    assert found["patterns"] == []
    assert "xor(a)" in str(found["doubted"])
    assert "in doubt" in nimber.text(f"pattern {name} {PATIENT}")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[mex([]), mex([1, 0, 3, 1]), mex([-1, 2])]", "0 2 0"),
        ("[count_primes(1), count_primes(2), count_primes(10**6)]", "0 1 78498"),
        ("subtree_sizes([[1, 2], [3, 2], [2, 4], [5, 1]], 2)", "2 5 1 1 1"),
    ],
)
def test_the_functions_that_programs_use(nimber, game, expression, expected):
    name = game(f"position n; move n - 1; input n in 0..1; output {expression}")
    assert nimber.text(f"judge {name}", "1") == expected + "\n"
