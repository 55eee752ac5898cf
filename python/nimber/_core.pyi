from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Literal, SupportsIndex

__version__: str

_OwnLaw = tuple[str | None, str | None]

class Error(Exception): ...
class InputError(Error, ValueError): ...
class LimitError(Error): ...

def decimal(number: SupportsIndex, /) -> str: ...
def integer(digits: str, /) -> int: ...

class Table:
    GAP: ClassVar[int]
    @property
    def positions(self) -> tuple[Any, ...] | None: ...
    @property
    def kind(self) -> Literal["values", "winners", "scores", "outcomes", "genera"]: ...
    @property
    def words(self) -> list[str] | None: ...
    @property
    def start(self) -> int: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...
    def __len__(self) -> int: ...
    def __getitem__(self, at: int | tuple[int, ...], /) -> Any: ...
    def tolist(self) -> list[Any]: ...

class Request:
    def __init__(
        self,
        rules: str | None,
        moves: Callable[[list[int]], Iterable[list[list[int]]]] | None,
        kinds: list[str],
        settings: dict[str, str],
        misere: bool,
        seconds: float,
        memory: int,
        threads: int,
        /,
    ) -> None: ...
    def solve(
        self,
        position: str,
        max_moves: int | None,
        explain: bool,
        conjecture: bool,
        winner_only: bool,
        length: bool,
        thorough: bool,
        plot: str | None,
        /,
    ) -> str: ...
    def table(
        self,
        game: str,
        start: int,
        to: int,
        max_length: int | None,
        at: str | None,
        over: str | None,
        show: str | None,
        /,
    ) -> Table: ...
    def pattern(
        self,
        game: str,
        at: str | None,
        over: str | None,
        certificate: str | None,
        thorough: bool,
        explain: bool,
        /,
    ) -> str: ...
    def count(
        self,
        game: str,
        to: int,
        where: str | None,
        total: str | None,
        heaps: int,
        mod: int | None,
        max_length: int | None,
        conjecture: bool,
        /,
    ) -> str: ...
    def judge(self, problem: str, input: str, conjecture: bool, law: _OwnLaw, /) -> str: ...
    def check(
        self,
        problem: str,
        command: list[str],
        seed: int,
        keep: str | None,
        seconds: float | None,
        conjecture: bool,
        law: _OwnLaw,
        /,
    ) -> str: ...
    def export(self, problem: str, language: str, law: _OwnLaw, /) -> str: ...
    def notes(self) -> list[str]: ...
