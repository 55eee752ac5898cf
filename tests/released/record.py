"""Records what a released build gives: python3 tests/released/record.py BUILD

To add a case, write its request as a new line of a file in cases/, or name a game in
checkpoints/games.json. Only what is missing is recorded, so an earlier release's answers stand.

    {"run": "solve nim 3 4 --json"}                    with "stdin", if it reads any
    {"post": "/api/solve", "body": {"position": ...}}  with "headers", or "pad" for the body's size

Commands run in games/. {build} stands for the build, and {empty} for a folder whose files are pinned.
"""

import hashlib
import http.client
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Case = dict[str, Any]

HERE = Path(__file__).resolve().parent
CASE_FILES = sorted(HERE.glob("cases/*.jsonl"))
CHECKPOINT_GAMES: dict[str, str] = json.loads((HERE / "checkpoints" / "games.json").read_text())
ANY_TEXT = "<text>"
ANY_NUMBER = "<number>"
PROSE = {"error", "explanation", "basis", "theorem", "source", "svg", "certificate"}
AMOUNTS = {"inputs", "cases", "unanswered", "states", "checked_to"}
# What a better nimber may have no more cause to say, and the names that it gives to a quotient's elements.
PASSING = {
    "notes",
    "remarks",
    "unproved",
    "measures",
    "evidence",
    "method",
    "generators",
    "relations",
    "heaps",
}


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def run(build: Path, line: str, stdin: str = "") -> Case:
    with tempfile.TemporaryDirectory() as empty:
        words = [word.replace("{build}", str(build)).replace("{empty}", empty) for word in shlex.split(line)]
        done = subprocess.run(
            [build / "nimber", *words],
            cwd=HERE / "games",
            input=stdin,
            capture_output=True,
            text=True,
            timeout=300,
        )
        files = b"".join(path.name.encode() + path.read_bytes() for path in sorted(Path(empty).iterdir()))
    answer: Case = {"code": done.returncode, "out": done.stdout}
    if "--json" in words:
        answer["out"] = [json.loads(each) for each in done.stdout.splitlines()]
    if words[0] == "play":
        # Boards, prompts and the solver's choice among equal moves are free to change.
        answer["out"] = re.findall(r"You: .*|You win!|nimber wins\.|The game is a draw\.", done.stdout)
    if files:
        answer["files"] = hashlib.sha256(files).hexdigest()
    return answer


@contextmanager
def serving(build: Path) -> Iterator[str]:
    command = [str(build / "nimber"), "serve", "--port", "0", "--time-limit", "100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield urlsplit(process.stdout.readline().strip()).netloc
        finally:
            process.terminate()


def post(address: str, case: Case) -> Case:
    body = json.dumps(case["body"]).ljust(case.get("pad", 0))
    with closing(http.client.HTTPConnection(address, timeout=300)) as connection:
        connection.request(
            "POST", case["post"], body, {"Content-Type": "application/json"} | case.get("headers", {})
        )
        response = connection.getresponse()
        return {"status": response.status, "out": json.load(response)}


def observe(case: Case, build: Path, address: str) -> Case:
    return post(address, case) if "post" in case else run(build, case["run"], case.get("stdin", ""))


def loosened(answer: Any) -> Any:
    """The answer with wildcards for prose, for a law's wording, and for how much was tried."""
    if isinstance(answer, list):
        return [loosened(item) for item in answer]
    if not isinstance(answer, dict):
        return answer
    is_law = "kind" in answer
    prose = PROSE | ({"text", "formula", "expression"} if is_law else set())
    left_out = PASSING | ({"losing"} if is_law else set())

    def loose(key: str, value: Any) -> Any:
        if value is not None and key in prose | AMOUNTS:
            return ANY_TEXT if key in prose else ANY_NUMBER
        return loosened(value)

    return {key: loose(key, value) for key, value in answer.items() if key not in left_out}


def record(build: Path) -> None:
    with serving(build) as address:
        for path in CASE_FILES:
            cases = read_cases(path)
            for case in cases:
                if "out" not in case:
                    case.update(loosened(observe(case, build, address)))
            path.write_text("".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases))
    for name, game in CHECKPOINT_GAMES.items():
        path = HERE / "checkpoints" / f"{name}.ckpt"
        if not path.exists():
            assert run(build, f"table {game} 3000 --checkpoint {shlex.quote(str(path))}")["code"] == 0, game


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
