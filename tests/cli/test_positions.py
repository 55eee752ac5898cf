"""Rule files on lists, strings, grids and graphs, against a brute force."""

import os
import signal
from functools import cache, reduce
from itertools import combinations_with_replacement, count, product
from operator import xor
from pathlib import Path

import pytest
from program import ROOT, wait_until

SHARE, PLUS, DOMINOES, VERTICES = (
    str(ROOT / "examples" / f"{name}.game") for name in ("share", "plus", "dominoes", "vertices")
)
ORDERED = "position a, b\nrequire a <= b\nmove (a - k, b) for k in 1..a\nmove (a, b - k) for k in 1..b"


def grundy_of(moves):
    @cache
    def value(position):
        seen = {value(after) for after in moves(position)}
        return next(v for v in count() if v not in seen)

    return value


def outcome_of(moves, is_misere=False):
    """Whether the mover wins, and in how many moves if the winner hurries."""

    @cache
    def outcome(position):
        options = [outcome(after) for after in moves(position)]
        if not options:
            return is_misere, 0
        lost = [length for wins, length in options if not wins]
        return (True, min(lost) + 1) if lost else (False, max(length for _, length in options) + 1)

    return outcome


def share_moves(a):
    for i, j in product(range(len(a)), repeat=2):
        for rest in range(a[i]):
            for given in range(rest + 1 if i != j and a[j] else 1):
                b = list(a)
                b[i] = rest - given
                b[j] += given
                yield tuple(sorted(b))


def plus_moves(s):
    return [f"{s[:i]}--{s[i + 2 :]}" for i in range(len(s)) if s[i : i + 2] == "++"]


def domino_moves(free):
    return [free - {(r, c), cell} for r, c in free for cell in ((r + 1, c), (r, c + 1)) if cell in free]


def free_cells(grid):
    return frozenset((r, c) for r, row in enumerate(grid.split("/")) for c, x in enumerate(row) if x == ".")


MULTISETS = list(combinations_with_replacement(range(5), 3))
STRINGS = ["".join(s) for s in product("+-", repeat=7)]
GRIDS = ["{}{}{}/{}{}{}/.{}.".format(*cells) for cells in product(".#", repeat=7)]
GAMES = {
    "multiset": (SHARE, {str(list(a)): a for a in MULTISETS}, share_moves),
    "string": (PLUS, {s: s for s in STRINGS}, plus_moves),
    "grid": (DOMINOES, {g: free_cells(g) for g in GRIDS}, domino_moves),
}


@pytest.mark.parametrize("kind", GAMES)
def test_values_and_winning_moves_that_read_back(nimber, kind):
    game, positions, moves = GAMES[kind]
    answers = nimber.solve_all(f"{game} {typed}" for typed in positions)
    assert [int(answer["value"]) for answer in answers] == list(map(grundy_of(moves), positions.values()))
    results = {move["to"] for answer in answers for move in answer["winning_moves"]}
    assert {answer["value"] for answer in nimber.solve_all(results)} == {"0"}


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("flags", ["", "--misere"])
def test_winner_only_and_length(nimber, kind, flags):
    game, positions, moves = GAMES[kind]
    lines = [f"{game} {typed}" for typed in positions]
    expected = list(map(outcome_of(moves, bool(flags)), positions.values()))
    timed = nimber.solve_all(lines, f"{flags} --length")
    assert [(answer["winner"] == "first", int(answer["length"])) for answer in timed] == expected
    for answer, (wins, length) in zip(
        nimber.solve_all(lines, f"{flags} --winner-only"), expected, strict=True
    ):
        assert (answer["winner"] == "first", answer["value"], answer["winning_move_count"]) == (
            wins,
            None,
            None,
        )
        assert len(answer["winning_moves"]) == (wins and length > 0)


def test_graph_and_sums(nimber):
    path = [[v, v + 1] for v in range(9)]
    parts = [f"{VERTICES} edges={str(path).replace(' ', '')}", f"{PLUS} ++++", f"{SHARE} 1 2", "nim 8"]
    values = [nimber.values("0.137", 10)[10], 2, grundy_of(share_moves)((1, 2)), 8]
    assert [int(nimber.solve(part)["value"]) for part in parts] == values
    assert int(nimber.solve(" + ".join(parts))["value"]) == reduce(xor, values)


def test_the_winner_outlasts_a_value_that_is_out_of_reach(nimber):
    nimber.write(
        "g.game", "position a: list\nmove [] if len(a) > 0\nmove a + [k] if 0 < len(a) < 60 for k in 0..9"
    )
    answer = nimber.solve("g.game 1 --time-limit 1")
    assert (answer["winner"], answer["value"], len(answer["winning_moves"])) == ("first", None, 1)


@pytest.mark.parametrize(
    ("position", "typed", "reply"),
    [
        (f"{SHARE} 1 2 3", "[3, 1,1]", "You: leave 1 in heap 2"),
        (f"{SHARE} 1 2 3", "[1, 2, 4]", "No move leads"),
        (f"{PLUS} +++++", "flip 2 and 3", "You: flip 2 and 3"),
        (f"{PLUS} +++++", '"+" ++', "You: flip 2 and 3"),
        (f"{DOMINOES} 2x3", "##./...", "You: cover (1, 1) and (1, 2)"),
        (f"{DOMINOES} 2x3", "1 2 2 2", "You: cover (1, 2) and (2, 2)"),
    ],
)
def test_a_move_is_typed_by_its_name_or_its_result(nimber, position, typed, reply):
    assert reply in "".join(nimber.run(f"play {position}", typed + "\n"))


@pytest.mark.parametrize(
    ("default", "typed", "saved"),
    [
        ('"x"', "ab-c", "\ufeffab-c\r\n\r\n"),
        ('["x"]', "#./..", "#. \r\n..\r\n"),
        ("[[1, 2]]", "[[1,2],[2,3]]", "from,to\n1,2\n2,3\n"),
        ("[[1, 2, 3]]", "[[1,2,-7],[2,3,8]]", "from;to;cost\n1;2;-7\n2;3;8"),
        ("[[1, 2, 3]]", "[[-1,2,7],[2]]", "-1 2 7\n2\n"),
    ],
)
def test_a_parameter_from_a_file(nimber, default, typed, saved):
    nimber.write("g.game", f'param p = {default}\nposition n\nmove n - 1 as "{{p}}"')
    nimber.write("saved", saved)
    nimber.write("empty", "")
    names = [nimber.solve(f"g.game 1 --set 'p={p}'")["winning_moves"][0]["text"] for p in (typed, "@saved")]
    assert names[0] == names[1]
    assert "empty: the file" in nimber.error("solve g.game 1 --set p=@empty")


def test_table_of_lists(nimber):
    rows = nimber.json(f"table {SHARE} 4 --max-length 3")["rows"]
    value = grundy_of(share_moves)
    assert {tuple(row["position"]): row["value"] for row in rows} == {
        a: value(a) for length in range(4) for a in combinations_with_replacement(range(5), length)
    }


def test_lines_through_a_game(nimber):
    value = grundy_of(plus_moves)
    assert nimber.values(f"{PLUS} --at '\"+\" * n'", 12) == [value("+" * n) for n in range(13)]
    nimber.write(
        "g.game", "param k = 1\nposition a: list\nstart [1] * k\nmove a[i:] for i in 1..min(2, len(a))"
    )
    assert nimber.values("g.game --over k", 7) == [k % 3 for k in range(8)]
    assert nimber.laws("g.game --over k")[0]["expression"] == "k % 3"
    assert nimber.laws("g.game --at '[7] * (2 * n)'")[0]["expression"].count("% 3") == 1


def test_require_keeps_positions_out(nimber):
    nimber.write("g.game", ORDERED)
    table = nimber.values("g.game", 3)
    assert [[cell is None for cell in row] for row in table] == [[a > b for b in range(4)] for a in range(4)]
    assert nimber.losing("g.game", 3) == [[a, a] for a in range(4)]
    assert "require" in nimber.error("solve g.game 3 1")
    law = "'a >= b'"
    assert nimber.json(f"pattern g.game --try-losing {law}")["passed"]


def test_a_wrong_symmetry_is_caught(nimber):
    nimber.write("g.game", "position a: list\nsymmetry reversed(a)\nmove a[a[0]:] if len(a) > 0 and a[0] > 0")
    assert "g.game:2" in nimber.error("solve g.game 2 1 1")


@pytest.mark.parametrize(
    ("rules", "place", "cause"),
    [
        ("position a: list\nmove a + 1", "2:", "list"),
        ("position s: string\nmove s + [1]", "2:", "string"),
        ("position a: list\nmove 3", "2:6", "list"),
        ("position a: lsit\nmove a", "1:13", '"list"'),
        ("position a: list\ndef f(x) = g(x)\ndef g(x) = f(x)\nmove f(a)", "2:12", "itself"),
        ('position a: list\nmove a[1:] as "{b}"', "2:17", '"b"'),
    ],
)
def test_a_mistake_is_marked_before_the_search(nimber, rules, place, cause):
    nimber.write("g.game", rules)
    message = nimber.error("solve g.game []")
    assert f"g.game:{place}" in message
    assert cause in message.splitlines()[0]


@pytest.mark.parametrize("compiler", ["", "no-such-compiler", "false"])
def test_the_answer_needs_no_compiler(nimber, compiler):
    line = f"solve {DOMINOES} 4x5"
    assert nimber.run(line, env=os.environ | {"NIMBER_COMPILER": compiler}) == nimber.run(line)


def test_ctrl_c_stops_machine_code(nimber):
    nimber.write("g.game", "position n\nmove n - 1 if n > 0 for k in 1..10**5 if k * k % n == 1")
    with nimber.start("solve g.game 1e7 --time-limit 100") as process:
        wait_until(lambda: "memfd:module" in Path(f"/proc/{process.pid}/maps").read_text())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
