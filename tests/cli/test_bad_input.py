"""Bad input gets its cause, and a question that is too large gets its limit."""

import signal
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve nimm 1", '"nim"'),
        ("sovle nim 1", '"solve"'),
        ("judge poj-1076", '"poj-1067"'),
        ("solve nim 3+4", "3+4"),
        ("solve nim -1", "-1"),
        ("solve nim 2.5", "2.5"),
        ("solve nim 1,234", "1,234"),
        ("solve subtraction:1,000 5", "1,000"),
        ("solve subtraction:1,2, 5", "comma"),
        ("solve wythoff 1", "two heaps"),
        ("solve nim 1 +", '"+"'),
        ("solve bash 5", "parameter"),
        ("solve bash:0 5", "at least 1"),
        ("solve bash:5..2 5", "5..2"),
        ("solve subtraction:0 5", "at least 1"),
        ("solve 0.7x 5", '"x"'),
        ("solve 1.0 5", "must split the heap"),
        ("solve '0.7?' 5", '"?"'),
        ("solve --moves 'n - 1 gain 1' 3 + nim 1", "Grundy value"),
        ("solve nim @missing.txt", "missing.txt"),
        ("solve nim 1 --max-moves -1", "--max-moves"),
        ("solve nim 1 --threads x", "--threads"),
        ("solve nim 3 --threads= 4", "no value"),
        ("solve 'nim (3, 4]'", '"]"'),
        ("solve nim 2*3", "2*3"),
        ("solve hackenbush:1-2 1 2", "one number"),
        ("table nim 5 --offset 1", "bfile"),
        ("solve nim 1 --memory-limit lots", "--memory-limit"),
        ("solve nim 1 --set k=1", '"k"'),
        ("table nim 5 --format xml", "--format"),
        ("table nim 5 --from 9", "starts at 9"),
        ("table staircase 5", "no table"),
    ],
)
def test_cause_is_named(nimber, line, cause):
    assert cause in nimber.error(line)


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("solve nim 10^10^10", "digits"),
        ("solve grundy 1e18 --time-limit 0.3", "unknown"),
        ("solve 0.6 1e18 --time-limit 0.3", "no period is proved up to heap"),
        ("solve --misere grundy 500 --time-limit 0.3", "--time-limit"),
        ("solve --misere grundy 500 --memory-limit 8M", "--memory-limit"),
        ("solve nim 1e18 + kayles 1e18 --max-moves all + nim 1e18", "--memory-limit"),
        ("table grundy 1e15", "--memory-limit"),
        ("table nim 2^60 --from 2^60 --json", "2^53"),
    ],
)
def test_limit_is_named(nimber, line, limit):
    assert limit in nimber.error(line, code=3)


def test_full_disk_is_no_success(nimber):
    with Path("/dev/full").open("w") as full:
        assert "space" in nimber.run("solve nim 1", code=2, stdout=full)[1]


def test_closed_pipe_is_no_crash(nimber):
    with nimber.start("table nim 1e15", stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == 2


def test_ctrl_c_stops_long_work(nimber):
    with nimber.start("table 0.007 1e8") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
        assert process.returncode == -signal.SIGINT
