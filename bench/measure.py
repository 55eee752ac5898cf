"""Times whole processes, side by side."""

import os
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "dev"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


@dataclass
class Comparison:
    """Another build, in which each of nimber's own commands also runs."""

    build: Path | None = None
    runs: dict[str, tuple[Run, Run]] = field(default_factory=dict)

    def applies_to(self, command: str) -> bool:
        return self.build is not None and command.split()[0] in ("nimber", "bench_kernel")


comparison = Comparison()


def once(command: str, build: Path = BUILD) -> Run:
    """The command names a program of the build, and may end in "< @FILE" for its standard input."""
    line, _, source = command.partition(" < @")
    name, *arguments = shlex.split(line)
    with Path(source or os.devnull).open() as stdin, tempfile.TemporaryFile("w+") as stdout:
        # GNU time forks from a small process. A child of Python would start at Python's size.
        timed = ["/usr/bin/time", "-f", "%M", str(build / name), *arguments]
        start = time.perf_counter()
        result = subprocess.run(timed, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        if result.returncode != 0:
            raise SystemExit(f"{command}\n{result.stderr}")
        stdout.seek(0)
        return Run(seconds, int(result.stderr.split()[-1]) / 1000, stdout.read())


def best(*commands: str) -> list[Run]:
    """The fastest of up to five runs of each, taken in turns. A command stops repeating after 8 s."""
    jobs = [(command, BUILD) for command in commands]
    other = comparison.build or BUILD
    jobs += [(command, other) for command in commands if comparison.applies_to(command)]
    runs: dict[tuple[str, Path], list[Run]] = {job: [] for job in jobs}
    for _ in range(5):
        for job, done in runs.items():
            if sum(run.seconds for run in done) < 8:
                done.append(once(*job))
    fastest = {job: min(done, key=lambda run: run.seconds) for job, done in runs.items()}
    for command in filter(comparison.applies_to, commands):
        comparison.runs[command] = fastest[command, other], fastest[command, BUILD]
    return [fastest[command, BUILD] for command in commands]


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


def print_comparison() -> None:
    heading("Command", "Other build, s", "This build, s", "Ratio", "Other build, MB", "This build, MB")
    for command, (other, own) in comparison.runs.items():
        times = other.seconds, own.seconds, other.seconds / own.seconds
        row(f"`{command.replace(f'{ROOT}/', '')}`", *times, round(other.megabytes), round(own.megabytes))
