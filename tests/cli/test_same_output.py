"""Steps decide, so the speed of the machine, its threads and its compiler change no output."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest
from program import IS_SANITIZED, PROGRAM, ROOT

pytestmark = pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer must be the first library that is loaded")

# Most of these end where some effort runs out, which is where a clock would show.
REQUESTS = [
    "solve half.game 1000000",
    "solve wythoff.game 3000 5000 --json",
    "solve doubling.game 100000 99999 --explain",
    "solve nim3.game 1000 2000 3000",
    "solve problems/cf-1382b.game 1 1 1000000000 5",
    "solve squares.game 5000 --length",
    "solve dominoes.game 4x5 --max-moves all",
    "solve chase.game 1 1 4 4 1 --explain",
    "solve plus.game ++++++++++++++++++++++++++++++ --misere",
    "solve cram 5x7 --max-moves all",
    "solve cram 3x9 --misere",
    "solve node-kayles 5x6 --winner-only",
    "solve chomp 11x12",
    "solve domineering 5x6",
    "solve clobber 3x4 + toads tt..ff --explain",
    "solve kayles 30 40 --misere --json",
    "solve 0.07 21 20 19 --misere --explain",
    "solve moore:2 90 80 70 60",
    "solve grundy 100000 + 0.6 50000",
    "solve --moves 'n - d for d in divisors(n) if d < n' 1e15 --conjecture",
    "table 0.16 1e12 --summary",
    "table 0.007 30000 --summary",
    "table wythoff.game 3000 --losing",
    "table domineering --at '(2, n)' 12",
    "count wythoff.game 1e18",
    "count squares.game 100000 --heaps 3",
    "pattern cram",
    "pattern half.game",
    "pattern 0.127 --json",
    "pattern problems/cf-1382b.game --json",
    "pattern problems/cf-630r.game",
    "pattern half.game --try-losing 'popcount(n + 1) == 1'",
    "export problems/hdu-4111.game",
    "check problems/cf-1382b.game --seed 1 -- sh -c 'echo First'",
]
# The clock's speed, the threads, and the compiler.
MACHINES = [("0.25", 1, {}), ("0.25", 2, {"NIMBER_COMPILER": ""}), ("4", 1, {}), ("4", 2, {})]


def output(line, speed, threads, settings):
    command, *rest = shlex.split(line)
    limits = ["--threads", str(threads), "--time-limit", "60"]
    # The compiler must not inherit the library: if it is stopped while it holds its lock, others wait for ever.
    (false_clock,) = Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")
    done = subprocess.run(
        ["ld.so", "--preload", false_clock, PROGRAM, command, *limits, *rest],
        cwd=ROOT / "examples",
        env=os.environ | settings | {"FAKETIME": f"+0 x{speed}"},
        capture_output=True,
        timeout=600,
    )
    return done.returncode, done.stdout, done.stderr


def says_it_was_cut_short(result):
    return b"time limit of 60 s" in result[1] + result[2]


@pytest.mark.parametrize("line", REQUESTS)
def test_every_machine_gives_the_same_bytes(line):
    first, *others = (output(line, *machine) for machine in MACHINES)
    assert first[0] in (0, 1), first
    assert not says_it_was_cut_short(first)
    assert [other for other in others if other != first and not says_it_was_cut_short(other)] == []


@pytest.mark.parametrize("line", [line for line in REQUESTS if not line.startswith("check")])
def test_a_clock_that_races_is_named(line):
    """This also shows that the program runs on the false clock."""
    whole = [
        result
        for speed in ("3000", "10000")
        if not says_it_was_cut_short(result := output(line, speed, 2, {}))
    ]
    assert not whole or set(whole) == {output(line, "1", 2, {})}
    assert not whole or "wythoff.game 3000 5000" not in line
