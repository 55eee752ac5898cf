"""Runs the built program as a user would."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("NIMBER_BUILD", ROOT / "build" / "dev")).resolve()
PROGRAM = BUILD / "nimber"
SETTINGS = (BUILD / "CMakeCache.txt").read_text()
IS_SANITIZED = "-fsanitize" in SETTINGS
TRIES_A_SHARE = IS_SANITIZED and "NIMBER_ALL_CASES:BOOL=ON" not in SETTINGS


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Nimber:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def start(self, line, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            [PROGRAM, *shlex.split(line)], cwd=self.folder, text=True, **(pipes | options)
        )

    def run(self, line, stdin="", code=0, **options):
        with self.start(line, stdin=subprocess.PIPE, **options) as process:
            try:
                out, err = process.communicate(stdin, timeout=300)
            finally:
                process.kill()
        assert process.returncode == code, f"nimber {line}\n{out}\n{err}"
        return out, err

    def text(self, line, stdin="", code=0):
        return self.run(line, stdin, code)[0]

    def error(self, line, stdin="", code=2):
        return self.run(line, stdin, code)[1]

    def z3(self, certificate):
        """The words that Z3 prints for it."""
        command = ["z3", "-T:100", "-t:20000", self.write("checked.smt2", certificate)]
        return set(subprocess.run(command, capture_output=True, text=True).stdout.split())

    def compiled(self, source):
        """The program that an exported solution in C++ makes."""
        warnings = ["-Wall", "-Wextra", "-Wshadow", "-pedantic", "-Werror"]
        command = [
            "c++",
            "-std=c++17",
            "-O1",
            *warnings,
            self.write("solution.cpp", source),
            "-o",
            "solution",
        ]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return self.folder / "solution"

    def everywhere(self, arguments, text):
        """The output for this input, which `judge` and both exports must agree on."""
        judged = self.text(f"judge {arguments}", text)
        script = self.text(f"export {arguments} --language python")
        for command in [self.compiled(self.text(f"export {arguments}"))], [sys.executable, "-c", script]:
            assert subprocess.check_output(command, input=text, text=True, timeout=300) == judged
        return judged

    def json(self, line, code=0):
        command, _, rest = line.partition(" ")
        return json.loads(self.text(f"{command} --json {rest}", code=code))

    def solve(self, position):
        return self.json(f"solve {position}")

    def solve_all(self, positions, flags=""):
        out = self.text(f"solve --json --batch - {flags}", "\n".join(positions))
        return [json.loads(line) for line in out.splitlines()]

    def values(self, game, last):
        return self.json(f"table {game} {last}")["values"]

    def losing(self, game, last):
        return self.json(f"table {game} {last} --losing")["losing"]

    def laws(self, game):
        return self.json(f"pattern {game}")["patterns"]
