"""An exact solver for two-player take-away games. docs/python.md is the manual."""

import json as _json
import os as _os
import warnings as _warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, SupportsIndex

from . import _core
from ._core import Error, InputError, LimitError, Table, __version__
from ._positions import Moves as _Moves
from ._positions import OtherLengthError as _OtherLengthError
from ._positions import Shape as _Shape
from ._positions import typed as _typed
from ._value import Value
from ._value import fraction as _fraction

__all__ = [
    "Check",
    "Count",
    "Error",
    "InputError",
    "Law",
    "LimitError",
    "Move",
    "Solution",
    "Table",
    "Value",
    "__version__",
    "check",
    "count",
    "export",
    "judge",
    "pattern",
    "solve",
    "table",
]

_Value = SupportsIndex | str | Iterable[Any]
_Coordinates = int | Literal["list", "set", "string", "grid"]


@dataclass(frozen=True)
class Move:
    """A move in words, and the position that it leaves, which `solve` accepts."""

    text: str
    to: str
    score: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """What `nimber solve --json` gives, with ints for its numbers."""

    position: str
    winner: Literal["first", "second", "draw"]
    certainty: Literal["proved", "conjectured"]
    value: int | None
    winning_move_count: int | None
    winning_moves: list[Move]
    drawing_moves: list[Move]
    length: int | None
    score: int | None
    explanation: str | None
    best_move: Move | None = None
    cut_short: bool = False
    notes: list[str] = field(default_factory=list)
    outcome: Literal["L", "R", "N", "P"] | None = None
    canonical: str | None = None
    temperature: Fraction | None = None
    mean: Fraction | None = None
    genus: str | None = None


@dataclass(frozen=True, kw_only=True)
class Law:
    """One entry of `nimber pattern --json`. A field that its kind lacks is None."""

    kind: str
    of: Literal["value", "score", "winner"]
    status: Literal["proved", "fits"]
    text: str
    formula: str
    checked_to: int
    preperiod: int | None
    period: int | None
    saltus: int | None
    for_all: list[str] = field(default_factory=list)
    params: dict[str, Any] = field(default_factory=dict)
    mover: Literal["left", "right"] | None = None
    expression: str | None = None
    where: str | None = None
    evidence: str | None = None
    base: int | str | None = None
    states: int | None = None
    order: int | None = None
    losing_elements: int | None = None
    generators: dict[str, str] | None = None
    relations: list[str] | None = None
    losing: list[str] | None = None
    heaps: list[str] | None = None
    orders: dict[str, int] | None = None
    definitions: list[str] | None = None
    draws: str | None = None
    condition: str | None = None
    explanation: str | None = None


@dataclass(frozen=True, kw_only=True)
class Count:
    """What `nimber count --json` gives, with ints for its numbers."""

    count: int
    sum: int | None
    certainty: Literal["proved", "conjectured"]


@dataclass(frozen=True, kw_only=True)
class Check:
    """What `nimber check --json` gives. Only a failure has `verdict` and the fields after it."""

    passed: bool
    inputs: int
    cases: int
    unanswered: int = 0
    out_of_reach: int = 0
    certainty: Literal["proved", "conjectured"] = "proved"
    basis: str | None = None
    remarks: list[str] = field(default_factory=list)
    verdict: str | None = None
    text: str | None = None
    input: str | None = None
    expected: str | None = None
    got: str | None = None
    explanation: str | None = None


def solve(
    position: str | _Moves,
    *numbers: _Value,
    misere: bool = False,
    max_moves: int | None = 20,
    explain: bool = False,
    conjecture: bool = False,
    winner_only: bool = False,
    length: bool = False,
    thorough: bool = False,
    plot: str | _os.PathLike[str] | None = None,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float = 10,
    memory_limit: int = 0,
    threads: int = 0,
) -> Solution:
    """Who wins, and with which moves: solve("nim 3 4 5"), solve("nim", 3, 4, 5) or solve(moves, (3, 4)).

    `max_moves=None` lists all moves, unless a limit cuts the list short, which `cut_short` says.
    `thorough` goes on for the value, form or genus until the time limit.
    `plot` names a file, to which the thermograph of a partizan position is written.
    """
    _expect_no_negative(max_moves=max_moves or 0)

    def ask(shape: _Shape | None) -> Any:
        request = _request(position, shape, rules, params, misere, time_limit, memory_limit, threads)
        text = " ".join([_name(position), *(shape.typed(x) if shape else _typed(x) for x in numbers)])
        path = None if plot is None else _os.fspath(plot)
        flags = explain, conjecture, winner_only, length, thorough
        return _json.loads(request.solve(text, max_moves, *flags, path))

    try:
        answer = ask(_Shape.of(numbers) if callable(position) else None)
    except _OtherLengthError:
        answer = ask(_Shape.named("list"))
    for key in ("value", "winning_move_count", "length", "score"):
        answer[key] = None if answer.get(key) is None else _core.integer(answer[key])
    for key in ("temperature", "mean"):
        answer[key] = answer.get(key) and _fraction(answer[key])
    for key in ("winning_moves", "drawing_moves"):
        answer[key] = [_move(move) for move in answer.get(key, [])]
    answer["best_move"] = answer.get("best_move") and _move(answer["best_move"])
    answer = {"cut_short": False, "notes": []} | answer
    if answer["cut_short"] and max_moves is None:
        _warn(answer["notes"][-1:])
    return Solution(**{key: answer.get(key) for key in Solution.__annotations__})


def table(
    game: str | _Moves,
    to: int,
    *,
    start: int = 0,
    max_length: int | None = None,
    show: Literal["value", "outcome", "genus"] | None = None,
    misere: bool = False,
    coordinates: _Coordinates = 1,
    at: str | None = None,
    over: str | None = None,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float = 10,
    memory_limit: int = 0,
    threads: int = 0,
) -> Table:
    """The cells from `start` to `to`, both included, on each axis. `coordinates` is for a function."""
    _expect_no_negative(start=start, to=to, max_length=max_length or 0)
    request = _request(
        game, _Shape.named(coordinates), rules, params, misere, time_limit, memory_limit, threads
    )
    cells = request.table(_name(game), start, to, max_length, at, over, show)
    _warn(request.notes())
    return cells


def pattern(
    game: str | _Moves,
    *,
    misere: bool = False,
    coordinates: _Coordinates = 1,
    at: str | None = None,
    over: str | None = None,
    certificate: str | _os.PathLike[str] | None = None,
    thorough: bool = False,
    explain: bool = False,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float = 10,
    memory_limit: int = 0,
    threads: int = 0,
) -> list[Law]:
    """The laws behind the game's table, proved ones first. `coordinates` is for a function.

    `certificate` names a file, to which the proof of who wins is written for MONA or Z3.
    With `explain`, each proof has its steps in words.
    """
    request = _request(
        game, _Shape.named(coordinates), rules, params, misere, time_limit, memory_limit, threads
    )
    path = None if certificate is None else _os.fspath(certificate)
    answer = _json.loads(request.pattern(_name(game), at, over, path, thorough, explain))
    _warn(answer.get("notes", []))
    return [Law(**{key: law.get(key) for key in Law.__annotations__}) for law in answer["patterns"]]


def count(
    game: str | _Moves,
    to: int,
    *,
    where: str | None = None,
    sum: str | None = None,
    heaps: int = 1,
    mod: int | None = None,
    max_length: int | None = None,
    conjecture: bool = False,
    misere: bool = False,
    coordinates: _Coordinates = 1,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float = 10,
    memory_limit: int = 0,
    threads: int = 0,
) -> Count:
    """How many positions with numbers up to `to` the mover loses. `where` and `sum` are in the rule language."""
    _expect_no_negative(to=to, heaps=heaps, mod=mod or 0, max_length=max_length or 0)
    request = _request(
        game, _Shape.named(coordinates), rules, params, misere, time_limit, memory_limit, threads
    )
    answer = _json.loads(request.count(_name(game), to, where, sum, heaps, mod, max_length, conjecture))
    _warn(answer.get("notes", []))
    total = None if sum is None else _core.integer(answer["sum"])
    return Count(count=_core.integer(answer["count"]), sum=total, certainty=answer["certainty"])


def judge(
    problem: str,
    input: str,
    *,
    conjecture: bool = False,
    losing: str | None = None,
    value: str | None = None,
    misere: bool = False,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float = 10,
    memory_limit: int = 0,
    threads: int = 0,
) -> str:
    """The output for a problem's input. It warns if that rests on a conjecture."""
    request = _request(problem, None, rules, params, misere, time_limit, memory_limit, threads)
    answer = _json.loads(request.judge(problem, input, conjecture, (losing, value)))
    _warn(answer.get("notes", []))
    return str(answer["output"])


def check(
    problem: str,
    command: Sequence[str | _os.PathLike[str]] = (),
    *,
    seed: int = 1,
    keep: str | _os.PathLike[str] | None = None,
    conjecture: bool = False,
    losing: str | None = None,
    value: str | None = None,
    misere: bool = False,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float | None = None,
    memory_limit: int = 0,
    threads: int = 0,
) -> Check:
    """Runs a program, such as ["./a.out"], on the problem's tests. `time_limit` is for each run of it."""
    if isinstance(command, str) or not (command or keep):
        raise InputError('expected the program as a list, such as ["./a.out"], or a folder to keep tests in')
    _expect_no_negative(seed=seed, time_limit=time_limit or 0)
    request = _request(problem, None, rules, params, misere, 0, memory_limit, threads)
    words = [_os.fspath(word) for word in command]
    folder = None if keep is None else _os.fspath(keep)
    answer = request.check(problem, words, seed % 2**61, folder, time_limit, conjecture, (losing, value))
    return Check(**_json.loads(answer))


def export(
    problem: str,
    *,
    language: str = "cpp",
    losing: str | None = None,
    value: str | None = None,
    misere: bool = False,
    rules: str | None = None,
    params: Mapping[str, _Value] | None = None,
    time_limit: float = 10,
    memory_limit: int = 0,
    threads: int = 0,
) -> str:
    """A solution to a rule file's problem, in "cpp" or "python". Its first comment says if it is proved."""
    request = _request(problem, None, rules, params, misere, time_limit, memory_limit, threads)
    answer = _json.loads(request.export(problem, language, (losing, value)))
    _warn(answer.get("notes", []))
    return str(answer["source"])


def _move(move: dict[str, str]) -> Move:
    return Move(move["text"], move["to"], int(move["score"]) if "score" in move else None)


def _warn(notes: list[str]) -> None:
    for note in notes:
        _warnings.warn(note, stacklevel=3)


def _expect_no_negative(**arguments: float) -> None:
    for name, number in arguments.items():
        if not number >= 0:
            raise InputError(f"{name} cannot be negative")


def _name(game: str | _Moves) -> str:
    return "rules" if callable(game) else game


def _request(
    game: str | _Moves,
    shape: _Shape | None,
    rules: str | None,
    params: Mapping[str, _Value] | None,
    misere: bool,
    time_limit: float,
    memory_limit: int,
    threads: int,
) -> _core.Request:
    _expect_no_negative(time_limit=time_limit, memory_limit=memory_limit, threads=threads)
    if callable(game) and rules is not None:
        raise InputError("give a function or rules, not both")
    moves = shape.wrap(game) if callable(game) and shape else None
    kinds = list(shape.kinds) if shape else []
    settings = {name: _typed(value) for name, value in (params or {}).items()}
    return _core.Request(rules, moves, kinds, settings, misere, time_limit, memory_limit, threads)
