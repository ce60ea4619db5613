import itertools
import operator
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, SupportsIndex, overload

from . import _native
from ._arguments import End, Limits, Words, limits, whole, words
from ._position import Position

_BATCH = 4096


class Move(NamedTuple):
    """One disk going between two pegs, which are letters. Disk 1 is the smallest."""

    disk: int
    source: str
    target: str

    def __str__(self) -> str:
        return f"Move disk {self.disk} from {self.source} to {self.target}"


class Moves(Sequence[Move]):
    """Moves that are worked out only when asked for. Indexes and slices may be of any size."""

    def __init__(self, native: _native.Solution, places: range) -> None:
        self._native = native
        self._places = places

    @property
    def length(self) -> int:
        """The number of moves, even where it is too large for ``len``."""
        places = self._places
        return places.index(places[-1]) + 1 if places else 0

    def __len__(self) -> int:
        try:
            return len(self._places)
        except OverflowError:
            raise OverflowError("too many moves for len(); use .length") from None

    def __bool__(self) -> bool:
        return bool(self._places)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> "Moves": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Move | Moves":
        if isinstance(index, slice):
            return Moves(self._native, self._places[index])
        try:
            place = self._places[operator.index(index)]
        except IndexError:
            raise IndexError("the solution has no move at that index") from None
        return Move(*self._native.moves(place, 1)[0])

    def __iter__(self) -> Iterator[Move]:
        places = self._places
        batch = _BATCH if places.step == 1 else 1
        for first in places[::batch]:
            size = min(batch, abs(places.stop - first))
            yield from itertools.starmap(Move, self._native.moves(first, size))

    def __reversed__(self) -> Iterator[Move]:
        return iter(self[::-1])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Moves):
            if other._native is self._native and other._places == self._places:
                return True
            return self.length == other.length and all(map(operator.eq, self, other))
        if isinstance(other, list | tuple):
            return self.length == len(other) and all(map(operator.eq, self, other))
        return NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        part = None if isinstance(self, Solution) else self._places
        return _unpickle_moves_1, (*self._native.arguments(), part)

    def __repr__(self) -> str:
        shown = [repr(move) for move in self[:7]] + ["..."] * bool(self[7:])
        return f"{type(self).__name__}([{', '.join(shown)}])"


class Solution(Moves):
    """A legal way from the start to the goal, as ``solve`` returns it."""

    proven: bool
    """Whether a theorem or a finished search shows that nothing is shorter."""
    lower_bound: int
    """No solution has fewer moves."""

    def __init__(self, native: _native.Solution, pegs: int) -> None:
        length, self.lower_bound = native.bounds()
        super().__init__(native, range(length))
        self.proven = length == self.lower_bound
        self._pegs = pegs

    def position_after(self, moves: int) -> Position:
        """Where the disks are after so many moves."""
        return Position(self._native.position(whole("moves", moves, None)), self._pegs)


def _unpickle_moves_1(
    puzzle: Words, budget: Limits, stored: tuple[str, int] | None, part: range | None
) -> Moves:
    """Pickles name this function, so it stays as it is. Another format gets another number."""
    native = _native.Solution(puzzle, budget, stored)
    return Solution(native, puzzle[1]) if part is None else Moves(native, part)


class Count(int):
    """A number of moves, which knows whether it is proven shortest."""

    proven: bool
    lower_bound: int


class NotProvenWarning(UserWarning):
    """A count is the best that is known, and may not be the shortest."""


def solve(
    disks: int | None = None,
    *,
    pegs: int = 3,
    start: End = None,
    goal: End = None,
    rules: str = "classic",
    memory: int | None = None,
    timeout: float | None = None,
    prove: bool = False,
) -> Solution:
    """A shortest solution, or a good one that is not ``proven`` where the budget runs out."""
    puzzle = words(disks, pegs, start, goal, rules)
    return Solution(_native.Solution(puzzle, limits(memory, timeout, prove)), puzzle[1])


def count(
    disks: int | None = None,
    *,
    pegs: int = 3,
    start: End = None,
    goal: End = None,
    rules: str = "classic",
    memory: int | None = None,
    timeout: float | None = None,
    prove: bool = False,
) -> Count:
    """The length of ``solve``'s solution. It warns where that is not ``proven`` shortest."""
    puzzle = words(disks, pegs, start, goal, rules)
    length, lower_bound = _native.Solution(puzzle, limits(memory, timeout, prove)).bounds()
    moves = Count(length)
    moves.proven, moves.lower_bound = length == lower_bound, lower_bound
    if not moves.proven:
        message = (
            "this count is not proven shortest; see its lower_bound, "
            "or pass prove=True and more bytes of memory"
        )
        warnings.warn(message, NotProvenWarning, stacklevel=2)
    return moves
