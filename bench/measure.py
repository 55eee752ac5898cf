"""Times whole processes, side by side."""

import os
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "dev"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def once(command: str) -> Run:
    """The command names a program of the build, and may end in "< @FILE" for its standard input."""
    line, _, source = command.partition(" < @")
    name, *arguments = shlex.split(line)
    with Path(source or os.devnull).open() as stdin, tempfile.TemporaryFile("w+") as stdout:
        # GNU time forks from a small process. A child of Python would start at Python's size.
        timed = ["/usr/bin/time", "-f", "%M", str(BUILD / name), *arguments]
        start = time.perf_counter()
        result = subprocess.run(timed, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        if result.returncode != 0:
            raise SystemExit(f"{command}\n{result.stderr}")
        stdout.seek(0)
        return Run(seconds, int(result.stderr.split()[-1]) / 1000, stdout.read())


def best(*commands: str) -> list[Run]:
    """The fastest of up to five runs of each, taken in turns. A command stops repeating after 8 s."""
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(5):
        for command, done in zip(commands, runs, strict=True):
            if sum(run.seconds for run in done) < 8:
                done.append(once(command))
    return [min(done, key=lambda run: run.seconds) for done in runs]


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"wrong result: {what}")
