import os
import resource
import signal
import time
from pathlib import Path

import pytest
from program import BUILD, IS_SANITIZED, PROGRAM, wait_until


def check(nimber, solution, code):
    return nimber.json(
        f"check {solution.split()[0]} --time-limit 60 -- {BUILD}/solutions {solution}", code=code
    )


@pytest.mark.parametrize(
    "solution",
    [
        "poj-1067",
        "poj-1067 crlf",
        "51nod-1185",
        "hdu-4701",
        "hdu-1907",
        "hdu-2176",
        "hdu-2176 other-order",
        "hdu-2177",
        "hdu-2177 each-pair-once",
        "poj-1704",
        "cses-1730",
    ],
)
def test_right_solution_passes(nimber, solution):
    result = check(nimber, solution, 0)
    assert result["passed"]
    assert "remarks" not in result


@pytest.mark.parametrize("fault", ["32-bits", "positive-prices"])
def test_a_fault_beyond_the_known_limits_is_a_remark(nimber, fault):
    result = check(nimber, f"hdu-4701 {fault}", 0)
    assert result["passed"]
    assert "known limits" in result["remarks"][0]


@pytest.mark.skipif(IS_SANITIZED, reason="it runs the solution a thousand times")
def test_only_a_few_cases_must_be_in_time_if_their_number_is_open(nimber):
    line = f"check hdu-2177 --time-limit 1 -- {BUILD}/solutions hdu-2177"
    assert "no limit on their number" in nimber.json(f"{line} slow")["remarks"][0]
    assert nimber.json(f"{line} hangs", code=1)["input"] == "7 9\n0 0\n"


@pytest.mark.parametrize(
    ("solution", "most_numbers"),
    [
        ("poj-1067 double", 2),
        ("poj-1067 unsorted", 2),
        ("poj-1067 stops-at-zeros", 2),
        ("poj-1067 one-case", 4),
        ("51nod-1185 long-double", 3),
        ("hdu-4701 nothing-affordable", 4),
        ("hdu-1907 normal-play", 3),
        ("hdu-2176 first-move-only", 5),
        ("poj-1704 unsorted", 4),
        ("cses-1730 keeps-state", 6),
        ("cses-1730 16-bits", 4),
    ],
)
def test_wrong_solution_is_caught_and_shrunk(nimber, solution, most_numbers):
    result = check(nimber, solution, 1)
    assert not result["passed"]
    assert len(result["input"].split()) <= most_numbers
    assert result["expected"] == nimber.text(f"judge {solution.split()[0]}", result["input"]) != result["got"]


def test_the_limits_themselves_are_tried(nimber):
    assert len(check(nimber, "cses-1730 short-array", 1)["input"].split()) > 100_000


def test_report_explains_the_position(nimber):
    assert "losing pair" in nimber.text(f"check poj-1067 -- {BUILD}/solutions poj-1067 double", code=1)


def test_every_problem_accepts_its_own_inputs(nimber):
    for problem in nimber.json("games")["judges"][:: 7 if IS_SANITIZED else 1]:
        assert nimber.json(f"check {problem['id']} --time-limit 0 -- {PROGRAM} judge {problem['id']}")[
            "passed"
        ]


@pytest.mark.parametrize(
    ("command", "code", "verdict"),
    [
        ("sh -c 'kill -SEGV $$'", 1, "crash"),
        ("sh -c 'cat > /dev/null; exit 7'", 1, "7"),
        ("sleep 99", 1, "hangs"),
        ("yes", 1, "output"),
        ("true", 1, "read"),
        ("./missing", 2, "start"),
    ],
)
def test_misbehaviour_gets_its_verdict(nimber, command, code, verdict):
    seconds = 0.3 if verdict == "hangs" else 60
    assert verdict in "".join(nimber.run(f"check poj-1067 --time-limit {seconds} -- {command}", code=code))


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_no_process_is_left_behind(nimber, is_interrupted):
    pids = nimber.write("pids", "")
    with nimber.start(
        "check poj-1067 --time-limit 0.3 -- sh -c 'sleep 99 & echo $! >> pids; wait'"
    ) as process:
        wait_until(pids.read_text)
        if is_interrupted:
            process.send_signal(signal.SIGINT)
        process.communicate()
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))


def test_kept_files_repeat_with_the_seed(nimber):
    def kept(folder, seed):
        nimber.run(f"check hdu-1907 --seed {seed} --keep {folder}")
        return {path.name: path.read_text() for path in (nimber.folder / folder).iterdir()}

    files = kept("a", 5)
    assert files == kept("b", 5) != kept("c", 6)
    for name in (name for name in files if name.endswith(".in")):
        assert nimber.text("judge hdu-1907", files[name]) == files[name.replace(".in", ".out")]
    answers = "".join(text for name, text in files.items() if name.endswith(".out"))
    assert 1 / 4 < answers.count("Brother") / answers.count("\n") < 3 / 4


def written_number(path):
    wait_until(lambda: path.exists() and path.read_text().endswith("\n"))
    return int(path.read_text())


@pytest.mark.parametrize("stop", [signal.SIGQUIT, signal.SIGKILL])
def test_a_program_ends_with_its_check(nimber, stop):
    def start():
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with nimber.start(
        "check poj-1067 --time-limit 60 -- sh -c 'sleep 99 & echo $! > pid; wait'", preexec_fn=start
    ) as process:
        pid = written_number(nimber.folder / "pid")
        process.send_signal(stop)
    wait_until(lambda: not is_running(pid))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_compiler_ends_with_nimber_and_leaves_no_files(nimber, stop):
    scratch = nimber.folder / "scratch"
    scratch.mkdir()
    compiler = nimber.write("cxx", '#!/bin/sh\ntouch "$TMPDIR/object"\necho $$ > pid\nexec sleep 99\n')
    compiler.chmod(0o755)
    nimber.write("g.game", "position a, b\nmove (a - k, b) for k in 1..a if k % 3 > 0\nmove (b, a - 1)")
    settings = os.environ | {"NIMBER_COMPILER": str(compiler), "TMPDIR": str(scratch)}
    with nimber.start("table g.game 9000 --summary --time-limit 100", env=settings) as process:
        pid = written_number(nimber.folder / "pid")
        process.send_signal(stop)
    wait_until(lambda: not is_running(pid) and not any(scratch.iterdir()))


def test_a_pause_is_no_hang(nimber):
    solution = f"[ -e pid ] || {{ echo $$ > pid; kill -STOP $$; }}; exec {BUILD}/solutions poj-1067"
    with nimber.start(f"check poj-1067 --time-limit 2 -- sh -c '{solution}'") as process:
        pid = written_number(nimber.folder / "pid")
        process.send_signal(signal.SIGSTOP)
        time.sleep(2.5)
        process.send_signal(signal.SIGCONT)
        os.kill(pid, signal.SIGCONT)
        assert "Passed" in process.communicate()[0]


def test_an_ignored_signal_is_no_hang(nimber):
    line = f"check poj-1067 --time-limit 60 -- {BUILD}/solutions poj-1067"
    assert "Passed" in nimber.run(line, preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))[0]
