"""Problems that rule files state: judge, check and export."""

import re
import sys

import pytest
from outside import run
from program import IS_SANITIZED, PROGRAM, ROOT

BASH = "position n\nmove n - k for k in 1..3\n"
EXAMPLES = sorted(path for path in (ROOT / "examples").rglob("*.game") if "\ninput " in path.read_text())
PATIENT = "--time-limit 300"


@pytest.fixture
def problem(nimber):
    return lambda lines, game=BASH: nimber.write("p.game", game + lines.replace("; ", "\n")).name


def kept(nimber, arguments, folder="tests"):
    nimber.run(f"check {arguments} --keep {folder}")
    paths = sorted((nimber.folder / folder).glob("*.in"))
    return [(path.read_text(), path.with_suffix(".out").read_text()) for path in paths]


# ---- judge

ANSWERS = [
    ("input n in 0..9; output win", "4", "0"),
    ("cases t in 1..9; input n in 0..9; output 'W' if win else n", "2 5 8", "W/8"),
    ("cases until end; input n in 0..9; output [case, value, length]", "5\n8", "1 1 3/2 0 4"),
    ("cases until 0 0; input n in 0..9, m in 0..9; start [n, m]; output winning_moves", "0 1 1 4 0 0", "1/2"),
    (
        "cases until c < 0; input c in 0..9, a[c] in 0..9; start a; output value; output a",
        "2 1 2 0 -1",
        "3/1 2/0/",
    ),
    ("input x in -9..9; let size = abs(x); start size; output str(x) + ('!' if win else '?')", "-4", "-4?"),
    ("input s[1..9] in 'a'..'z'; start len(s); output reversed(s) if win else 'no'", "abc", "cba"),
    (
        "input h in 1..3; input g[h][2] in '.#'; start len(cells(g, '#')); output g; output value",
        "2 .# ##",
        ".# ##/3",
    ),
    (
        "input m in 1..3; input rows[m] in (0..9, 0..1); start [a for a, b in rows if b]; output value",
        "2 3 1 2 0",
        "3",
    ),
    ("input win in 0..9; start win; output win + value", "7", "10"),
]


@pytest.mark.parametrize(("lines", "text", "expected"), ANSWERS)
def test_judge_and_export_read_each_layout(nimber, problem, lines, text, expected):
    expected = expected.replace("/", "\n") + "\n"
    assert nimber.run(f"judge {problem(lines)}", text) == (expected, "")
    assert run(nimber.compiled(nimber.text(f"export p.game {PATIENT}")), input=text) == expected


GAMES = [
    (
        "position n; move n - 1 if n % 3 == 1; move n if n % 3 == 2; input n in 0..10**6; output [win, draw]",
        "5",
        "",
        "0 1",
    ),
    (
        "param best = 1; position n; move n - best gain best; input best in 1..9, n in 0..99; output [score, winning_moves]",
        "2 6",
        "",
        "2 1",
    ),
    (
        "param k = 2; let most = 2 * k; position n; move n - t for t in 1..most; input k in 1..9, n in 0..99; output value",
        "3 30",
        "",
        "2",
    ),
    (
        "param s = [1]; position n; move n - k for k in s; input c in 1..3; input s[c] in 1..9; input n in 0..99; output value",
        "2 2 5 13",
        "",
        "1",
    ),
    (
        "position n; move n - k for k in 1..n; input c in 1..4; input a[c] in 0..4; start a; output [win, winning_moves]",
        "3 1 1 1",
        "--misere",
        "0 0",
    ),
    (
        "position n; move (n + 1) % 3 if n < 3; move n - 1 if n > 3; input n in 0..9; output [win, draw, length]",
        "1",
        "",
        "0 1 -1",
    ),
    (
        "position n; move (n + 1) % 3 if n < 3; move n - 1 if n > 3; input n in 0..9; output [win, length]",
        "6",
        "",
        "1 3",
    ),
    (
        "position n, k; move (n - t, k) for t in 1..n/k; input c in 1..3; input heaps[c] in (1..20, 1..5); start heaps; output win",
        "2 5 2 3 3",
        "",
        "0",
    ),
    (
        "position class, EOF; move (class - 1, EOF); move (class, EOF - 2); input class in 0..9, EOF in 0..9; output ['\\\\??/\"', '先手'][winning_moves > 0]",
        "2 4",
        "",
        '\\??/"',
    ),
]


@pytest.mark.parametrize(("lines", "text", "flags", "expected"), GAMES)
def test_judge_and_export_play_each_kind_of_game(nimber, problem, lines, text, flags, expected):
    assert nimber.text(f"judge {problem(lines, '')} {flags}", text) == expected + "\n"
    assert (
        run(nimber.compiled(nimber.text(f"export p.game {flags} {PATIENT}")), input=text) == expected + "\n"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "line 1: expected the number of cases, but the input ends"),
        ("1\n2\n1 x\n", 'line 3: expected a number in the list a, found "x"'),
        ("1\n2\n1 2\nabc\n", 'line 4: expected the string s with 2 characters, found "abc"'),
        ("2\n1\n1\na\n", "line 4: expected the number c, but the input ends"),
        ("1\n1\n1\na\nb\n", 'line 5: expected the end of the input after the last case, found "b"'),
        ("1\n-1\n", "line 2: expected a size of 0 or more for a"),
        ("1\n1\n-1\na\n", "line 4: p.game:7:1: this position has a negative number"),
        ("1\n999999999999\n1 2\n", "line 3: expected a number in the list a, but the input ends"),
    ],
)
def test_bad_input_gets_its_line(nimber, problem, text, words):
    name = problem(
        "cases t in 1..9; input c in 1..9; input a[c] in 1..9; input s[c] in 'ab'; start a; output win"
    )
    assert words in nimber.error(f"judge {name}", text)


def test_input_past_the_limits_is_answered_with_a_note(nimber, problem):
    out, err = nimber.run(
        f"judge {problem('cases t in 1..9; input n in 1..9; output value')}", "\ufeff3\r\n5\r\n1e18\r\n0"
    )
    assert out == "1\n0\n0\n"
    assert err.count("note") == 1
    assert "line 3: n is 1000000000000000000, outside 1..9" in err


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("input n in 5..1; output win", "3:13: the range 5..1 is empty"),
        ("input m in 1..3, n in 5..m; output win", "3:18: no case can meet this: the range 5..1 is empty"),
        (
            "input m in 1..3; input a[m + 1]: distinct in 1..m; start a; output win",
            "4:7: no case can meet this: 2 items cannot all differ",
        ),
        (
            "input n in 2..5; input e[n]: tree in 1..n; output win",
            "4:7: no case can meet this: on 2 vertices",
        ),
        ("input n in 1..9 if n > 9; output win", "3:7: no case can meet this: the condition"),
        ("cases t in 3..5, total n <= 2; input n in 1..9; output win", "3:1: no input can meet this"),
        ("cases until n * n == 2; input n in 1..9; output win", "3:19: no closing case"),
        ("input n in 1..9; start -n; output win", "no case has a start that exists: p.game:4:1"),
        ("input n in 1..9", '3:1: a problem needs an "output" line'),
        ("input m in 1..9; output win", '3:1: a problem needs a "start" line, or an input named "n"'),
        ("input n; output win", "3:8: expected the limits of n"),
        ("input n in 1..9; output score", '4:8: this uses "score"'),
        ("input n in 1..9; start value; output win", '4:1: "value" is known only in the output'),
        ("param m = 1; input n in 1..m, m in 1..9; output win", '4:13: "m" is read only later'),
        (
            "param m = 1; input n in 1..9, m[n] in 1..9; output win",
            "4:18: this input is a list, but the parameter",
        ),
        ("input n in 1..9, m in 1..9; move n - m; output win", "4:10: the rules can use the input m only if"),
        ("input n in 1..9; input e[n]: three in 1..n; output win", 'did you mean "tree"'),
    ],
)
def test_a_layout_that_cannot_be_met_gets_its_place(nimber, problem, lines, words):
    assert words in nimber.error(f"check {problem(lines)} -- cat")


def test_the_game_of_a_problem_is_still_a_game(nimber, problem):
    name = problem(
        "param heaps = [5, 6]; input c in 1..9; input heaps[c] in 1..9; start heaps; output 'a' if win else 'b'"
    )
    assert [nimber.solve(f"{name} {position}")["value"] for position in ("", "heaps=[3]", "1,2")] == [
        "3",
        "3",
        "3",
    ]
    assert "states no problem" in nimber.error(f"judge {ROOT}/examples/strip.game")


# ---- check


def is_tree(edges, count):
    parts = {v: {v} for v in range(1, count + 1)}
    for a, b in edges:
        if parts[a] is parts[b]:
            return False
        parts[a] |= parts[b]
        parts |= dict.fromkeys(parts[b], parts[a])
    return len(edges) == count - 1


def is_simple(edges, count):
    return len(
        {frozenset(edge) for edge in edges if edge[0] != edge[1] and 1 <= min(edge) <= max(edge) <= count}
    ) == len(edges)


def has_no_cycle(edges):
    while left := [edge for edge in edges if edge[0] in {b for _, b in edges}]:
        if len(left) == len(edges):
            return False
        edges = left
    return True


def is_connected(edges, count):
    reached = {1}
    for _ in range(count):
        reached |= {v for edge in edges if reached & set(edge[:2]) for v in edge[:2]}
    return len(reached) == count


@pytest.mark.parametrize(
    ("lines", "holds"),
    [
        ("input e[n - 1]: tree in 1..n", lambda n, rows: is_tree(rows, n)),
        (
            "input m in 0..40; input e[m]: graph in 1..n",
            lambda n, rows: rows[0] == [len(rows) - 1] and is_simple(rows[1:], n),
        ),
        (
            "input m in 0..40; input e[m]: dag in 1..n",
            lambda n, rows: is_simple(rows[1:], n) and has_no_cycle(rows[1:]),
        ),
        (
            "input m in 0..40; input e[m]: connected in (1..n, 1..n, -3..-2)",
            lambda n, rows: is_connected(rows[1:], n) and all(-3 <= edge[2] <= -2 for edge in rows[1:]),
        ),
        ("input a[n]: distinct in 1..n", lambda n, rows: sorted(rows[0]) == list(range(1, n + 1))),
        (
            "input a[n]: increasing in -9..20",
            lambda n, rows: rows[0] == sorted(set(rows[0]) & set(range(-9, 21))) and len(rows[0]) == n,
        ),
        ("input p[n]: parents in 1..n", lambda _, rows: all(1 <= p <= i for i, p in enumerate(rows[0], 1))),
        (
            "input k in n..2 * n, q in [2, 7] if k % 2 == 0",
            lambda n, rows: rows[0][0] in range(n + n % 2, 2 * n + 1, 2) and rows[0][1] in (2, 7),
        ),
    ],
)
def test_kept_inputs_meet_the_layout(nimber, problem, lines, holds):
    sizes = set()
    for text, _ in kept(nimber, problem(f"input n in 1..25; {lines}; output win")):
        (n,), *rows = ([int(word) for word in line.split()] for line in text.splitlines())
        assert holds(n, rows), text
        sizes.add(n)
    assert {1, 2, 3, 25} <= sizes


@pytest.mark.skipif(IS_SANITIZED, reason="it seeks the same law many times")
def test_kept_tests_repeat_are_right_and_are_about_half_losses(nimber, problem):
    game = "position a: multiset\nmove replace(a, i, v) for i in indices(a) for v in a[i]/2..a[i]-1\n"
    name = problem(
        "cases t in 2..300, total n <= 900; input n in 1..200; input a[n] in 1..10**9; output win", game
    )
    tests = kept(nimber, f"{name} --seed 5")
    assert tests == kept(nimber, f"{name} --seed 5", "again")
    for text, expected in tests:
        count, *lines = text.splitlines()
        assert 2 <= int(count) == len(lines) / 2 <= 300
        assert sum(map(int, lines[::2])) <= 900
        assert nimber.text(f"judge {name} {PATIENT}", text) == expected
    large = [
        line
        for text, expected in tests
        for case, line in zip(text.splitlines()[2::2], expected.split(), strict=True)
        if max(map(int, case.split())) > 30 and " " in case
    ]
    assert 1 / 4 < large.count("0") / len(large) < 3 / 4


def faulty(nimber, fault):
    """It reads one case as `words`, and is right unless the fault holds."""
    nimber.write(
        "faulty.py",
        f"import sys\nwords = sys.stdin.read().split()\nprint(int((int(words[0]) % 4 != 0) != bool({fault})))",
    )
    return "-- /usr/bin/python3 -S faulty.py"


@pytest.mark.parametrize(
    ("lines", "fault", "smallest"),
    [
        ("input a[n] in -10**9..10**9", "min(map(int, words)) < -500", "1\n-501\n"),
        ("input s[1..50] in 'a'..'z'", "'z' in words[1] and len(words[1]) > 2", r"1\n(aaz|aza|zaa)\n"),
        ("input e[n - 1]: tree in 1..n", "max(map(words[1:].count, words)) > 7", r"9\n(\d \d\n){8}"),
        (
            "input w in 1..30; input g[n][w] in '.#'",
            "len(words) > 11 and '.' in ''.join(words)",
            r"10\n1\n(#\n)*\.\n(#\n)*",
        ),
    ],
)
def test_a_failure_is_shrunk_within_the_layout(nimber, problem, lines, fault, smallest):
    name = problem(f"input n in 1..100; {lines}; output win")
    result = nimber.json(f"check {name} {PATIENT} {faulty(nimber, fault)}", code=1)
    assert re.fullmatch(smallest, result["input"])
    assert result["expected"] == nimber.text(f"judge {name}", result["input"]) != result["got"]


def test_large_inputs_are_judged_only_under_a_conjecture(nimber, problem):
    name = problem(
        "input n in 1..10**18; output win",
        "position n\nmove n - k for k in 1..3 if n * 0 == 0\nmove n - 1 if is_prime(n % 5)\n",
    )
    program = faulty(nimber, "int(words[0]) > 10**15")
    result = nimber.json(f"check {name} {PATIENT} {program}")
    assert (result["certainty"], result["unanswered"] > 0) == ("proved", True)
    result = nimber.json(f"check {name} --conjecture {PATIENT} {program}", code=1)
    assert (result["certainty"], result["input"]) == ("conjectured", f"{10**15 + 1}\n")
    assert "period 4" in result["basis"]
    result = nimber.json(
        f"check {name} {PATIENT} {faulty(nimber, 'int(words[0]) > 10**15 and 1 / 0')}", code=1
    )
    assert (result["verdict"], result["expected"]) == ("crash", None)


def test_a_proved_law_reaches_the_limits(nimber, problem):
    name = problem("input n in 1..10**18; output win")
    result = nimber.json(f"check {name} {PATIENT} {faulty(nimber, 'int(words[0]) == 10**18')}", code=1)
    assert (result["certainty"], result["input"]) == ("proved", f"{10**18}\n")
    assert nimber.text(f"export {name}").startswith("// A law for p.game, proved by")


def test_a_problem_passes_its_own_judge(nimber, problem):
    name = problem(
        "cases until 0; input c in 1..20, a[c] in 0..10**7; start a; output case; output a if win else []"
    )
    assert nimber.json(f"check {name} {PATIENT} -- {PROGRAM} judge {name}")["unanswered"] == 0


# ---- export


# The solutions of these search, and most are too slow for the largest tests.
SEARCHED = [
    ("agc033-c", "5 1 2 2 3 2 4 4 5", "First"),
    ("cf-1033c", "5 2 5 1 4 3", "BBABA"),
    ("cf-1147c", "4 3 2 2 2", "Bob"),
    ("cf-1383b", "3 3 2 2 3 3 1 2 3 2 1 4", "LOSE DRAW WIN"),
    ("cf-1451f", "2 2 2 0 3 3 0 1 2 0 1", "Jeel Ashish"),
    ("cf-1728d", "2 aabb abab", "Draw Alice"),
    ("cf-1921e", "3 4 1 1 1 4 1 3 2 1 1 3 2 3 2 3 1 1 2", "Alice Bob Draw"),
    ("cf-1970c3", "3 2 1 2 2 3 1 2", "Hermione Ron"),
    ("cf-812e", "3 1 2 1 1 1", "1"),
    ("luogu-p3185", "2 3 1 0 0 2 0 7", "0 1 1 2 -1 -1 -1 0"),
    ("okinawa2015-d", "3 3 1 2 2 1 2 3", "Sothe"),
]


@pytest.mark.parametrize(("name", "text", "expected"), SEARCHED)
def test_both_exports_of_a_search_agree_with_the_judge(nimber, name, text, expected):
    path = ROOT / "examples" / "problems" / f"{name}.game"
    assert nimber.everywhere(f"{path} {PATIENT if IS_SANITIZED else ''}", text).split() == expected.split()


CHECKED = [path for path in EXAMPLES if path.stem not in {name for name, _, _ in SEARCHED}]


@pytest.mark.parametrize("path", CHECKED[:: 2 if IS_SANITIZED else 1], ids=lambda path: path.stem)
def test_an_exported_example_passes_and_is_caught_with_a_fault(nimber, path):
    if IS_SANITIZED and path.stem in ("stone-game-8", "half"):
        pytest.skip("its long search for a law takes no other paths than the short ones")
    exported = nimber.json(f"export {path} {PATIENT if IS_SANITIZED else ''}")
    source = exported["source"]
    assert ("not proved" in source.split("#include")[0].replace("\n//", "")) == (
        exported["certainty"] == "conjectured"
    )
    solution = nimber.compiled(source)
    assert nimber.json(f"check {path} --keep tests {PATIENT} -- {solution}")["passed"]
    script = nimber.text(f"export {path} --language python {PATIENT if IS_SANITIZED else ''}")
    text = (nimber.folder / "tests" / "002.in").read_text()
    assert run(sys.executable, "-c", script, input=text) == nimber.text(f"judge {path}", text)
    wrong, count = re.subn(r"(const (bool win|Number score) = )(.*);", r"\1(\3) ^ 1;", source)
    assert count == 1
    assert (
        nimber.json(f"check {path} {PATIENT} -- {nimber.compiled(wrong)}", code=1)["verdict"]
        == "wrong answer"
    )
