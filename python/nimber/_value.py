"""The value of a partizan game. It is kept as its canonical text, so it needs no session and can be pickled."""

import json
from fractions import Fraction
from typing import Any, Literal

from . import _core

_TIME_LIMIT = 10


def fraction(text: str) -> Fraction:
    numerator, _, denominator = text.partition("/")
    return Fraction(_core.integer(numerator), _core.integer(denominator or "1"))


def _answer(position: str, *, winner_only: bool = False) -> Any:
    request = _core.Request(None, None, [], {}, False, _TIME_LIMIT, 0, 0)
    return json.loads(request.solve(position, 0, False, False, winner_only, False, not winner_only, None))


def _text(game: "Value | str | int | Fraction") -> str:
    if isinstance(game, int | Fraction):
        return f"{_core.decimal(game.numerator)}/{_core.decimal(game.denominator)}"
    if not isinstance(game, Value | str):
        raise TypeError(f"expected a position, a whole number or a Fraction, found {type(game).__name__}")
    return str(game)


class Value:
    """Value("{2|-1/2}"), Value("domineering 2x3") or Value(Fraction(3, 4)).

    Values add, subtract and compare, also with numbers. The order is partial: * is neither <= 0 nor >= 0.
    """

    __slots__ = ("_canonical", "_mean", "_outcome", "_temperature")

    def __init__(self, game: "Value | str | int | Fraction" = 0) -> None:
        text = _text(game)
        answer = _answer(text)
        if "canonical" not in answer:
            # An impartial position or a lone purchase gets its form in a partizan sum.
            answer = _answer(f"{text} + 0")
        if answer["canonical"] is None and answer.get("notes"):
            raise _core.LimitError(answer["notes"][-1])
        if answer["canonical"] is None:
            raise _core.InputError("play can come back to a position, so the game has no canonical form")
        self._canonical: str = answer["canonical"]
        self._outcome: Literal["L", "R", "N", "P"] = answer["outcome"]
        self._temperature = fraction(answer["temperature"])
        self._mean = fraction(answer["mean"])

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        return self._outcome

    @property
    def temperature(self) -> Fraction:
        return self._temperature

    @property
    def mean(self) -> Fraction:
        return self._mean

    def __str__(self) -> str:
        return self._canonical

    def __repr__(self) -> str:
        return f"Value({self._canonical!r})"

    def _key(self) -> Fraction | str:
        return self._mean if self._temperature < 0 else self._canonical

    def __hash__(self) -> int:
        return hash(self._key())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._key() == (other._key() if isinstance(other, Value) else other)

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> "Value":
        return Value(f"- {self}")

    def __add__(self, other: "Value | int | Fraction") -> "Value":
        return Value(f"{self} + {_text(other)}") if isinstance(other, _OPERANDS) else NotImplemented

    def __sub__(self, other: "Value | int | Fraction") -> "Value":
        return Value(f"{self} - {_text(other)}") if isinstance(other, _OPERANDS) else NotImplemented

    def __radd__(self, other: int | Fraction) -> "Value":
        return self + other

    def __rsub__(self, other: int | Fraction) -> "Value":
        return -self + other

    def _starter_loses(self, side: str, other: object) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return bool(_answer(f"{side} {self} - {_text(other)}", winner_only=True)["winner"] == "second")

    def __le__(self, other: "Value | int | Fraction") -> bool:
        return self._starter_loses("left", other)

    def __ge__(self, other: "Value | int | Fraction") -> bool:
        return self._starter_loses("right", other)

    def __lt__(self, other: "Value | int | Fraction") -> bool:
        return self != other and self._starter_loses("left", other)

    def __gt__(self, other: "Value | int | Fraction") -> bool:
        return self != other and self._starter_loses("right", other)


_OPERANDS = (Value, int, Fraction)
