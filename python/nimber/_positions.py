"""Python's values as nimber's positions: as text to type, and as the numbers of a state."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from ._core import InputError, decimal

Moves = Callable[[Any], Iterable[Any]]


class OtherLengthError(InputError):
    """A game whose tuples seemed to have a fixed length has moved to a tuple of another length."""


def typed(value: Any, *, is_item: bool = False) -> str:
    """A number, a string or a list of such, as on the command line."""
    if isinstance(value, str):
        is_plain = not is_item and re.fullmatch(r'[^\s"=\[@]+', value) and value != "+"
        return value if is_plain else '"' + value.replace('"', '""') + '"'
    if isinstance(value, Iterable):
        return "[" + ", ".join(typed(item, is_item=True) for item in value) + "]"
    return decimal(operator.index(value))


@dataclass(frozen=True)
class Shape:
    """The kind of each field of a function's positions. Several fields are a tuple."""

    kinds: tuple[str, ...]

    @classmethod
    def named(cls, coordinates: int | str) -> "Shape":
        if coordinates in ("list", "set", "string", "grid"):
            return cls((str(coordinates),))
        if isinstance(coordinates, str) or coordinates < 1:
            raise InputError(
                'a position needs at least one coordinate, or is a "list", "set", "string" or "grid"'
            )
        return cls(("number",) * coordinates)

    @classmethod
    def of(cls, positions: tuple[Any, ...]) -> "Shape":
        """Tuples of numbers count as coordinates for as long as they have one length."""
        first = positions[0] if positions else 0
        if not isinstance(first, tuple):
            return cls((_kind_of(first),))
        kinds = tuple(map(_kind_of, first))
        if set(kinds) == {"string"}:
            return cls(("grid",))
        has_one_length = all(len(other) == len(first) for other in positions if isinstance(other, tuple))
        if set(kinds) <= {"number"} and (len(first) < 2 or not has_one_length):
            return cls(("list",))
        return cls(kinds)

    def typed(self, position: Any) -> str:
        if set(self.kinds) == {"number"}:
            return typed(position)
        return " ".join(typed(field, is_item=True) for field in self._fields(position))

    def wrap(self, moves: Moves) -> Callable[[list[int]], Iterator[list[list[int]]]]:
        """The user's function gives positions, or lists of them for a split; the library wants states."""
        untested = {
            index for index, kind in enumerate(self.kinds) if kind == "number" and len(self.kinds) > 1
        }

        def states_after(state: list[int]) -> Iterator[list[list[int]]]:
            for move in moves(self._position(state)):
                parts = [self._state(part) for part in (move if isinstance(move, list) else [move])]
                if all(min(part, default=0) >= 0 for part in parts):
                    yield parts
                elif untested and isinstance(move, tuple):
                    self._refuse_signs(moves, self._position(state), move, untested)

        return states_after

    def _refuse_signs(self, moves: Moves, position: Any, move: Any, untested: set[int]) -> None:
        """A number below 0 usually means that the move does not exist. But if the number falls further as its
        field rises, the user means it as a negative number, which is an error.
        """
        numbers = {index for index, kind in enumerate(self.kinds) if kind == "number"}

        def highest(index: int, raised: set[int]) -> int | None:
            step = 2 * abs(move[index])
            other = tuple(field + step if at in raised else field for at, field in enumerate(position))
            try:
                return max(int(after[index]) for after in moves(other))
            except (ArithmeticError, AssertionError, LookupError, TypeError, ValueError):
                return None  # Play may never lead there.

        for index in [index for index in untested if move[index] < 0]:
            usual, *raised = (highest(index, fields) for fields in [set[int](), {index}, numbers])
            if usual is None or None in raised:
                continue
            untested.discard(index)
            is_flip = move[index] == usual == 1 - position[index]
            if not is_flip and all(other is not None and other < usual for other in raised):
                raise InputError(
                    f"a move leads from {position!r} to {move!r}, but a function's positions have no negative numbers; "
                    'add an offset, or write rules with "signed", or leave the move out if it is none'
                )

    def _fields(self, position: Any) -> tuple[Any, ...]:
        if len(self.kinds) == 1:
            return (position,)
        if isinstance(position, tuple) and len(position) == len(self.kinds):
            return position
        has_other_length = isinstance(position, tuple) and set(self.kinds) == {"number"}
        form = f"a tuple of {len(self.kinds)} {'ints' if set(self.kinds) == {'number'} else 'fields'}"
        raise (OtherLengthError if has_other_length else InputError)(_wrong_form(form, position))

    # The layout is that of src/model/fields.hpp.
    def _state(self, position: Any) -> list[int]:
        state: list[int] = []
        for index, (kind, field) in enumerate(zip(self.kinds, self._fields(position), strict=True), 1):
            words = _words(kind, field)
            state += words if kind == "number" or index == len(self.kinds) else [len(words), *words]
        return state

    def _position(self, state: list[int]) -> Any:
        fields = []
        for index, kind in enumerate(self.kinds, 1):
            if kind == "number":
                start, end = 0, 1
            elif index == len(self.kinds):
                start, end = 0, len(state)
            else:
                start, end = 1, state[0] + 1
            fields.append(_field(kind, state[start:end]))
            state = state[end:]
        return fields[0] if len(fields) == 1 else tuple(fields)


def _kind_of(field: Any) -> str:
    if isinstance(field, str):
        return "string"
    if isinstance(field, tuple):
        return "grid" if field and isinstance(field[0], str) else "list"
    return "set" if isinstance(field, set | frozenset) else "number"


def _wrong_form(form: str, position: Any) -> str:
    return f"a position is {form}, but a move leads to {position!r}"


def _words(kind: str, field: Any) -> list[int]:
    if kind != _kind_of(field) and (kind, field) != ("grid", ()):
        forms = {"number": "an int", "list": "a tuple of ints", "set": "a frozenset", "string": "a str"}
        raise InputError(_wrong_form(forms.get(kind, "a tuple of strs"), field))
    if kind == "number":
        return [operator.index(field)]
    if kind == "string":
        return list(map(ord, field))
    if kind == "grid":
        return [*map(ord, "".join(field)), *accumulate(map(len, field)), len(field)] if field else []
    return list(map(operator.index, sorted(field) if kind == "set" else field))


def _field(kind: str, words: list[int]) -> Any:
    if kind == "number":
        return words[0]
    if kind == "string":
        return "".join(map(chr, words))
    if kind == "grid":
        ends = words[-1 - words[-1] : -1] if words else []
        return tuple(_field("string", words[start:end]) for start, end in pairwise([0, *ends]))
    return frozenset(words) if kind == "set" else tuple(words)
