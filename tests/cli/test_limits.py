"""Whatever the request, the process stays near its limits, and says what they cost it."""

import json
import os
import random
import re
import resource
import shlex
import subprocess

import pytest
from program import IS_SANITIZED, PROGRAM, ROOT

# Each stops a request at another point of its work.
SECONDS = [0.003, 0.01, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.5]
MEGABYTES = 32
GAMES = json.loads(subprocess.check_output([PROGRAM, "games", "--json"]))["games"]
RULES = {
    "gains": "position i\nmove j gain j % 7 for j in i+1..10**9",
    "grows": "position a, b\nmove (a + 1, b)\nmove (b, a + b % 7)",
    "lists": "position n\nmove n - len([k for k in 1..n])",
    "splits": "position n\nsplit [i, n - i, i / 2] for i in 1..n-1 if i % 3 != 1",
    "long": "position n\nmove n - k for k in [" + "1, 2, " * 150_000 + "3]",
}
PARTIZAN = [
    *(
        f"{game} {board}"
        for game in ["domineering", "clobber"]
        for board in ["9x9", "11x11", "250x250", "2x30000", "1e9x2"]
    ),
    "toads " + "t.f" * 20_000,
    "hackenbush:@stalk",
    "hackenbush:@thicket",
    "subtraction:1,3/2,3 1e9999999",
    "subtraction:1..60000/primes @many",
    "subtraction:1,3/2,3 @ramp",
    "purchase:@many 1e12 1e12 + 0",
    "'{1e9999999|*1e9999999}'",
    "'^1e99999' + 'Tiny(2)' + '*900'",
    "'" + "".join(f"+-{3**i}" for i in range(60)) + "'",
]
SOLVE_FLAGS = [
    "",
    "--json --max-moves all",
    "--misere --explain",
    "+ nim 1e9 --explain --json",
    "--conjecture",
]
TABLE_FLAGS = ["--json", "--misere --losing", "--summary", "--format bfile", "--plot plot.svg"]
# The full walk takes an hour. Each run of the tests takes the same seeded share of it.
SHARE = float(os.environ.get("LIMITS_SHARE", "0.01"))

unsanitized = pytest.mark.skipif(IS_SANITIZED, reason="a sanitizer takes time and memory of its own")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("huge")
    generator = random.Random(1)
    (folder / "many").write_text("\n".join(str(generator.randrange(1, 10**9)) for _ in range(10**5)))
    (folder / "ramp").write_text("\n".join(map(str, range(1, 20_001))))
    (folder / "most").write_text("7 " * 10**7)
    (folder / "ring").write_text("\n".join(f"{i} {(i + 1) % 10**5}" for i in range(10**5)))
    (folder / "tangle").write_text(
        "\n".join(f"{i // 3} {generator.randrange(10**5)}" for i in range(300_000))
    )
    (folder / "stalk").write_text("\n".join(f"{i} {i + 1} {generator.choice('LR')}" for i in range(50_000)))
    (folder / "thicket").write_text(
        "\n".join(f"{i // 3} {generator.randrange(10**4)} {generator.choice('LRE')}" for i in range(30_000))
    )
    (folder / "holes").write_text(
        "\n".join("".join(generator.choices(".#", [2, 3], k=700)) for _ in range(700))
    )
    for name, text in RULES.items():
        (folder / f"{name}.game").write_text(text)
    return folder


def huge_forms(example):
    """The game of an example, and then the same with a huge parameter."""
    game, *numbers = example.split()
    name, colon, parameter = game.partition(":")
    if "-" in parameter:
        parameters = ["@ring", "@tangle"]
    else:
        parameters = ["@many", "1,1e9,1e99999"] if "," in parameter else ["1000", "1e9999999"]
    return [(form, len(numbers)) for form in [game] + [f"{name}:{p}" for p in parameters if colon]]


def requests():
    for game in ["cram", "chomp", "node-kayles"]:
        for board in [
            "9x9",
            "11x11",
            "44x45",
            "3x600",
            "2000x2001",
            "1x1e18",
            "1e9x2",
            "1e9999999x1",
            "@holes",
        ]:
            yield from (f"solve {game} {board} {flags}" for flags in SOLVE_FLAGS)
    yield from (
        f"solve node-kayles:@{graph} {flags}" for graph in ["ring", "tangle"] for flags in SOLVE_FLAGS
    )
    for position in PARTIZAN:
        yield from (
            f"solve {position} {flags}"
            for flags in [*SOLVE_FLAGS, "--winner-only", "+ domineering 6x6 --length"]
        )
    games = [form for game in GAMES for form in huge_forms(game["example"])]
    games += [
        ("wythoff:1e9999999", 2),
        ("subtraction:primes", 1),
        ("subtraction:fibonacci", 1),
        ("0.[37]", 1),
        ("0.VV", 1),
    ]
    games += [(f"{name}.game", 2) for name in RULES]
    games += [(str(path), 6) for path in sorted((ROOT / "examples").glob("*.game"))]
    for game, count in games:
        sizes = [" ".join(f"{i + 2}{size}" for i in range(count)) for size in ["00", "e5", "e18", "e9999999"]]
        for numbers in [*sizes, "@many", "@most", "@ramp"] if count > 0 else [""]:
            yield from (f"solve {game} {numbers} {flags}" for flags in SOLVE_FLAGS)
        for last in ["1e4", "1e15"]:
            yield from (f"table {game} {last} {flags}" for flags in TABLE_FLAGS)
        yield from (f"count {game} {flags}" for flags in ["1e15 --heaps 3", "1e99999 --conjecture --json"])
        yield from (f"pattern {game} {flags}" for flags in ["--json", "--misere", "--try-losing 0"])


def watched(folder, line):
    """The exit code, the output and errors, the seconds of work and the peak in megabytes."""
    command = [
        "/usr/bin/time",
        "-q",
        "-o",
        "usage",
        "-f",
        "%U %S %M",
        "timeout",
        "60",
        PROGRAM,
        *shlex.split(line),
    ]
    with (folder / "out").open("w") as out:
        done = subprocess.run(command, cwd=folder, stdout=out, stderr=subprocess.PIPE, text=True)
    user, system, kilobytes = map(float, (folder / "usage").read_text().split())
    return done.returncode, (folder / "out").read_text(), done.stderr, user + system, kilobytes / 1024


def walk():
    for line in requests():
        for limit in SECONDS:
            if random.Random(f"{line.replace(str(ROOT), '')} {limit}").random() < SHARE:
                yield line, limit
    yield from (("solve subtraction:1,3/2,3 @ramp", limit) for limit in SECONDS)
    # A table with no position to fit, and a law that is tried on large grids.
    yield "pattern graph:@ring", 0.6
    yield f"count {ROOT}/examples/notakto.game 1e99999 --conjecture", 0.6


@unsanitized
@pytest.mark.parametrize(("line", "limit"), list(walk()))
def test_every_game_stays_within_small_limits(inputs, line, limit):
    # On one thread, the processor's time is the clock's without what a busy machine adds.
    limits = f"--threads 1 --time-limit {limit} --memory-limit {MEGABYTES}M"
    code, out, err, seconds, megabytes = watched(inputs, f"{line} {limits}")
    assert code in (0, 1, 2, 3), err
    assert code != 3 or "limit" in err
    assert seconds < limit + 1
    assert megabytes < 1.25 * MEGABYTES + 12
    if "--json" in line and out:
        assert json.loads(out)


@unsanitized
@pytest.mark.parametrize(
    ("line", "most_seconds", "most_megabytes"),
    [
        ("solve wythoff 1e9999999 2e9999999", 0.5, 30),
        ("solve wythoff:1e9999999 3e9999999 7e9999999 --explain", 1, 500),
        ("solve kayles 1e9999999 --json", 2, 200),
        ("solve moore:2 2e9999999 3e9999999 4e9999999", 3, 40),
        ("solve moore:2 " + " ".join(map(str, range(1, 3001))) + " --misere", 10, 200),
        ("solve kayles 1e18 --max-moves 3e6 --json", 1, 2000),
    ],
    ids=lambda value: str(value)[:40],
)
def test_larger_limits_hold_too(inputs, line, most_seconds, most_megabytes):
    limits = f"--threads 1 --time-limit {most_seconds} --memory-limit {most_megabytes}M"
    code, _, _, seconds, megabytes = watched(inputs, f"{line} {limits}")
    assert code in (0, 3)
    assert seconds < most_seconds + 1
    assert megabytes < 1.25 * most_megabytes + 12


@unsanitized
@pytest.mark.parametrize(
    "position",
    [
        "--misere grundy 500",
        "moore:2 900 900 900 900 + nim 1",
        "wythoff 1e6 2e6 + nim 1",
        "wythoff 1e9999999 2e9999999",
    ],
)
def test_ulimit_is_no_abort(nimber, position):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

    assert "limit" in nimber.run(f"solve {position} --time-limit 3", code=3, preexec_fn=limit)[1]


@unsanitized
def test_many_threads_leave_room_under_ulimit(nimber):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (500_000 << 10, 500_000 << 10))

    assert "wins" in nimber.run("solve cram 5x7 --threads 32 --time-limit 100", preexec_fn=limit)[0]


def test_a_batch_ends_with_its_reader(nimber):
    nimber.write("lines", "nim 1 2\n" * 100_000)
    with nimber.start("solve --batch lines") as process:
        process.stdout.readline()
        process.stdout.close()
        (error,) = process.stderr.read().splitlines()
    assert "standard output" in error
    assert ", line " not in error


def test_a_list_that_cannot_fit_is_cut_and_says_so(nimber):
    out, err = nimber.run("solve kayles 1e18 --max-moves 1e9 --memory-limit 1G --json", code=3)
    answer = json.loads(out)
    assert (answer["winner"], answer["winning_move_count"]) == ("first", "83333333333333338")
    assert answer["winning_moves"] == nimber.solve("kayles 1e18")["winning_moves"]
    assert answer["cut_short"]
    assert "--memory-limit" in answer["notes"][0]
    assert "--memory-limit" in err
    assert "cut short" in nimber.text("solve kayles 1e18 --max-moves all", code=3)
    assert "cut_short" not in nimber.solve("kayles 1e18 --max-moves 1000")


@unsanitized
def test_a_batch_line_gets_one_whole_object(nimber, inputs):
    lines = f"nim 1\nnim @{inputs}/many\n{'nim 1 ' * 10**6}\nnim 0"
    flags = "--batch - --json --max-moves all --time-limit 0.5 --memory-limit 20M"
    answers = [json.loads(line) for line in nimber.text(f"solve {flags}", lines, code=3).splitlines()]
    assert [answer.get("winner") for answer in answers] == ["first", "first", None, "second"]
    assert len(answers[1]["winning_moves"]) < int(answers[1]["winning_move_count"])
    assert answers[1]["cut_short"]
    assert "line 3" in answers[2]["error"]


def test_a_table_that_ends_early_is_still_json(nimber):
    out, err = nimber.run("table --json --moves 'n - 1 if 1 / (99999 - n) >= 0' 1e6", code=2)
    assert out == "" or "division by zero" in json.loads(out)["error"]
    assert "division by zero" in err
    table = json.loads(nimber.text("table nim 1e15 --json --time-limit 0.1", code=3))
    assert table["values"] == list(range(len(table["values"])))
    assert "time limit" in table["error"]


@pytest.mark.parametrize(
    "position",
    [
        "moore:100 " + " ".join(map(str, range(1, 301))) + " --max-moves 0 --memory-limit 100M",
        "moore:1 1e18 5 + nim 1 --memory-limit 100M --time-limit 1",
        "nim 1000000 + NIM 999999 --misere",
        "subtraction:1,3,4 1e18+1 --misere",
        "subtraction:1e12,1e12+5 2e12 --misere",
    ],
    ids=lambda position: position[:20],
)
def test_a_known_winner_is_not_lost(nimber, position):
    assert nimber.solve(position)["winner"] == "first"


def test_moves_out_of_reach_get_a_note(nimber):
    # Only a search of every move finds those of Moore's game to a value other than 0.
    out, err = nimber.run("solve moore:3 1e9 1e9 + nim 5 --time-limit 0.3 --json")
    answer = json.loads(out)
    assert (answer["winner"], answer["winning_move_count"], answer["cut_short"]) == ("first", None, True)
    assert re.match("nimber: note: .*time limit", err)


@unsanitized
def test_a_ring_of_hackenbush_is_near_linear(nimber, inputs):
    # Cutting one of 10^5 edges leaves stalks of i and 99,999 - i. One more move takes the whole heap.
    target = 12345 ^ (99_999 - 12345)
    count = sum(i ^ (99_999 - i) == target for i in range(10**5))
    answer = nimber.solve(f"hackenbush:@{inputs}/ring + nim {target} --max-moves 0")
    assert answer["winning_move_count"] == str(count + 1)


@unsanitized
def test_a_law_answers_for_many_heaps(nimber, inputs):
    total = 0
    for heap in map(int, (inputs / "many").read_text().split()):
        while heap % 2 == 1:
            heap //= 2
        total ^= heap // 2
    answer = nimber.solve(f"{ROOT}/examples/half.game @{inputs}/many --conjecture --max-moves 1")
    assert (answer["value"], len(answer["winning_moves"])) == (str(total), 1)
