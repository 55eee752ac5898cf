"""Bad input gets its cause, and a question that is too large gets its limit."""

import resource
import signal
import subprocess
from pathlib import Path

import pytest
from program import IS_SANITIZED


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
        ("solve purchase:1,2 3 3 + nim 1", "Grundy value"),
        ("solve nim @missing.txt", "missing.txt"),
        ("solve nim 1 --max-moves -1", "--max-moves"),
        ("solve nim 1 --threads x", "--threads"),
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
        ("solve --misere kayles 500 --time-limit 0.3", "--time-limit"),
        ("solve --misere kayles 500 --memory-limit 8M", "--memory-limit"),
        ("solve nim 1e18 + kayles 1e18 --max-moves all + nim 1e18", "--memory-limit"),
        ("table grundy 1e15", "--memory-limit"),
        ("table nim 2^60 --from 2^60 --json", "2^53"),
    ],
)
def test_limit_is_named(nimber, line, limit):
    assert limit in nimber.error(line, code=3)


@pytest.mark.skipif(IS_SANITIZED, reason="sanitizers need much address space")
@pytest.mark.parametrize(
    "position", ["--misere kayles 500", "moore:2 900 900 900 900 + nim 1", "wythoff 1e6 2e6 + nim 1"]
)
def test_search_ends_inside_ulimit(nimber, position):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

    assert "limit" in nimber.run(f"solve {position} --time-limit 3", code=3, preexec_fn=limit)[1]


@pytest.mark.parametrize(
    "content",
    [b"3 4 5\n", b"\xef\xbb\xbf3,4,5", b"3\r\n4\r\n\r\n5\r\n", b"3\t4;5\n", b"[3, 4, 5]\n", b"3\r4\r5\r"],
)
def test_file_reads_like_a_clean_one(nimber, content):
    nimber.write("heaps.txt", content)
    assert nimber.solve("nim @heaps.txt")["position"] == "nim 3 4 5"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"heaps\n3\n4\n", "line 1"),
        (b"3\n4\nfive\n", "line 3"),
        (b'3\n"1,234"\n', "line 2"),
        (b"3\n1,000\n", "line 2"),
        ("3 4 5".encode("utf-16"), "UTF-16"),
        ("\uff13\uff0c\uff14".encode(), "full-width"),
    ],
)
def test_doubtful_file_gets_a_message(nimber, content, cause):
    nimber.write("heaps.txt", content)
    assert cause in nimber.error("solve nim @heaps.txt")


def test_files_give_prices_and_edges(nimber):
    nimber.write("prices.csv", "5,6,7\n8,9\n")
    nimber.write("edges.txt", "0 1\n1 2\n")
    assert nimber.solve("purchase:@prices.csv 10 10")["position"] == "purchase:5,6,7,8,9 10 10"
    assert nimber.solve("hackenbush:@edges.txt")["value"] == "2"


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
