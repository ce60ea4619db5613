import copy
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from ._position import Position

Verdict = Literal["optimal", "solved", "unfinished", "illegal", "unreadable"]
_METHODS = ("get", "items", "keys", "values", "to_dict")


class IllegalMove(dict[str, Any]):
    """The first illegal move. Its fields are attributes too."""

    @property
    def move(self) -> int:
        return int(self["move"])

    @property
    def line(self) -> int:
        return int(self["line"])

    @property
    def reason(self) -> str:
        return str(self["reason"])


class _Row(Mapping[str, Any]):
    """A mapping, so that a list of them makes a data frame."""

    id: Any = None
    """From ``grade``: the row's ``id``, or its number from 1."""
    sample: int | None = None
    """From ``grade``: which of the row's samples it is, from 1."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        # A kept field such as ``values`` must not hide a method.
        for name in _METHODS:
            self.__dict__.pop(name, None)
        self._fields = fields

    def to_dict(self) -> dict[str, Any]:
        """What the command line prints as JSON."""
        return copy.deepcopy(self._fields)

    def __getitem__(self, field: str) -> Any:
        return self._fields[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)


class Report(_Row):
    """The result of a check, with the fields of ``hanoi check --json``."""

    verdict: Verdict
    solved: bool
    moves: int
    shortest: int | None
    illegal: IllegalMove | None
    first_wasted: int | None
    remaining: int | None
    position: Position
    abbreviated: bool
    set_aside: list[dict[str, Any]]
    wrong_board: int | None
    cut_off: bool
    empty: bool = False
    reward: float
    """0 unless solved; then from 0.5 to 1, as ``(1 + shortest / moves) / 2``.

    Where the shortest length is not proven, the best known one stands in.
    """
    disks: int
    first_line: int | None
    reading: list[str]
    slips: list[str]
    message: str
    lists: "list[Report] | None" = None
    error: None = None

    def __init__(self, fields: dict[str, Any], pegs: int) -> None:
        super().__init__(fields)
        self.position = Position(fields["position"], pegs)
        self.illegal = fields["illegal"] and IllegalMove(fields["illegal"])
        if "lists" in fields:
            self.lists = [Report(other, pegs) for other in fields["lists"]]

    def __repr__(self) -> str:
        return f"<Report {self.verdict}: {self.message}>"


class RowError(_Row):
    """What ``grade`` gives in the place of a row that it cannot grade."""

    error: str
    verdict: None = None
    solved: bool = False

    def __repr__(self) -> str:
        return f"<RowError: {self.error}>"
