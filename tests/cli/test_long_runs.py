import json
import os
import re
import resource
import signal
import struct
import subprocess
import zlib

import pytest
from program import BUILD, ROOT, wait_until

LONG_RUN = "table 0.007 1e8 --summary --checkpoint run.ckpt"


def saved_values(path):
    """Reads a checkpoint as docs/long-runs.md describes it."""
    data = path.read_bytes()
    magic, version, width, count, identity = struct.unpack_from("<8sIIQQ", data)
    assert (magic, version, len(data)) == (b"NIMBERCP", 1, 32 + identity + width * count + 4)
    assert zlib.crc32(data[:-4]) == int.from_bytes(data[-4:], "little")
    return list(struct.unpack_from(f"<{count}{'H' if width == 2 else 'I'}", data, 32 + identity))


def checkpoint(identity, values):
    data = struct.pack(
        f"<8sIIQQ{len(identity)}s{len(values)}H",
        b"NIMBERCP",
        1,
        2,
        len(values),
        len(identity),
        identity,
        *values,
    )
    return data + zlib.crc32(data).to_bytes(4, "little")


def test_a_larger_run_extends_the_last(nimber):
    nimber.run("table grundy 5000 --checkpoint run.ckpt")
    assert nimber.values("4!.0 --checkpoint run.ckpt", 90_000) == nimber.values("grundy", 90_000)
    assert saved_values(nimber.folder / "run.ckpt")[:90_001] == nimber.values("grundy", 90_000)
    assert [path.name for path in nimber.folder.iterdir()] == ["run.ckpt"]


def test_version_1_opens_and_is_not_computed_again(nimber):
    nimber.write("run.ckpt", checkpoint(b"1..1=6;", [0, 0, 1, 2, 9]))
    assert nimber.values("0.6 --checkpoint run.ckpt", 4) == [0, 0, 1, 2, 9]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_checked_values(nimber, stop):
    path = nimber.folder / "run.ckpt"
    with nimber.start(f"{LONG_RUN} --checkpoint-every 0.01") as process:
        wait_until(lambda: path.exists() and path.stat().st_size > 20_000)
        process.send_signal(stop)
        process.communicate()
    values = saved_values(path)
    assert values == nimber.values("0.007", len(values) - 1)
    assert nimber.values("0.007 --checkpoint run.ckpt", len(values) + 99) == nimber.values(
        "0.007", len(values) + 99
    )


def test_a_time_limit_saves_too(nimber):
    nimber.error(f"{LONG_RUN} --time-limit 0.3", code=3)
    assert len(saved_values(nimber.folder / "run.ckpt")) > 100


def test_pattern_resumes(nimber):
    nimber.run("table 0.165 3000 --checkpoint run.ckpt")
    assert nimber.laws("0.165 --checkpoint run.ckpt")[0]["period"] == 1550
    assert len(saved_values(nimber.folder / "run.ckpt")) > 13_000


@pytest.mark.parametrize(
    ("spoil", "game", "cause"),
    [
        (lambda data: data[:-9], "grundy", "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "grundy", "damaged"),
        (lambda data: data[:16] + b"\xff" * 7 + data[23:], "grundy", "damaged"),
        (lambda data: data[:8] + b"\x02" + data[9:], "grundy", "version"),
        (lambda _: b"my notes\n" * 9, "grundy", "not a"),
        (lambda data: data, "0.6", "another game"),
    ],
)
def test_a_wrong_file_is_refused_and_kept(nimber, spoil, game, cause):
    nimber.run("table grundy 500 --checkpoint run.ckpt")
    content = spoil((nimber.folder / "run.ckpt").read_bytes())
    path = nimber.write("run.ckpt", content)
    assert cause in nimber.error(f"table {game} 900 --checkpoint run.ckpt")
    assert path.read_bytes() == content


def test_a_file_in_use_is_refused(nimber):
    with nimber.start(f"{LONG_RUN} --checkpoint-every 0.01") as process:
        try:
            wait_until((nimber.folder / "run.ckpt").exists)
            assert "in use" in nimber.error("table 0.007 9 --checkpoint run.ckpt")
        finally:
            process.kill()


def test_a_failed_write_keeps_the_last_checkpoint(nimber):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    nimber.run("table grundy 500 --checkpoint run.ckpt")
    before = saved_values(nimber.folder / "run.ckpt")
    assert (
        "run.ckpt"
        in nimber.run("table grundy 9000 --summary --checkpoint run.ckpt", code=2, preexec_fn=limit)[1]
    )
    assert saved_values(nimber.folder / "run.ckpt") == before


def test_the_manuals_survey_recipe(nimber):
    recipe = re.search(r"```sh\n(parallel .*?)```", (ROOT / "docs" / "long-runs.md").read_text(), re.DOTALL)[
        1
    ]
    games = [f"0.{first}7" for first in range(8)] * 3
    nimber.write("games.txt", "\n".join(games) + "\n")
    nimber.write("hosts.txt", ":\n")  # GNU parallel's name for this machine.
    environment = os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": str(nimber.folder)}
    subprocess.run(
        recipe.replace("--time-limit 600", "--time-limit 0.5"),
        shell=True,
        check=True,
        cwd=nimber.folder,
        env=environment,
    )
    answers = [json.loads(line) for line in (nimber.folder / "periods.jsonl").read_text().splitlines()]
    assert [answer["game"] for answer in answers] == games
    assert answers[-1]["patterns"][0]["period"] == 12


def test_the_files_of_others_are_left_alone(nimber):
    lock = nimber.write("run.lock", "not ours")
    nimber.run("table grundy 99 --checkpoint run")
    assert lock.read_text() == "not ours"
    partial = nimber.write("other.partial", "not ours")
    assert "other.partial" in nimber.error("table grundy 99 --checkpoint other")
    assert partial.read_text() == "not ours"
    assert not (nimber.folder / "other.lock").exists()
