import dataclasses
import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from . import _native
from ._answers import listed
from ._arguments import End, Limits, Style, limits, parse, style
from ._report import Report, RowError

_DEFAULTS = ("disks", "pegs", "from", "to", "rules", "peg_base")
_ALIASES = {"start": "from", "goal": "to"}
PUZZLE_FIELDS = {*_DEFAULTS, *_ALIASES, "peg_names", "question"}
# What the library reads in a row, beside the response. Other columns may be large, or not data.
_FIELDS = {*PUZZLE_FIELDS, "custom_id", "result", "error", *_native.ending_fields()}
_MOST_DEPTH = 24


class Frame(Protocol):
    """A table of pandas, Polars or PyArrow."""

    @property
    def columns(self) -> Any: ...


class Grader:
    """Grades rows with one set of settings, which it checks at once."""

    def __init__(
        self, defaults: Sequence[Any], response_field: str, reading: Style, budget: Limits
    ) -> None:
        if not (isinstance(response_field, str) and response_field):
            raise ValueError(f"response_field is {response_field!r}; give a field's name")
        given = json.dumps(_data(dict(zip(_DEFAULTS, defaults, strict=False))))
        self._native = _native.Grader(given, response_field, reading, budget)
        # A name with dots is a column of a flattened table, or a path from a shorter one.
        ends = [step.start() for step in re.finditer(r"[.[]|$", response_field)]
        self._fields = _FIELDS | {response_field[:end].lower() for end in ends}

    def grade(self, row: object, number: int) -> Report | RowError:
        if not isinstance(row, Mapping):
            return RowError({"id": number, "error": "the row is not a mapping"})
        known = {"id": number if is_missing(row.get("id")) else row["id"]}
        try:
            text = self._json(row)
            if "custom_id" in row and self._native.id_field(text) == "custom_id":
                known["id"] = row["custom_id"]
            fields, peg_count = self._native.grade(text)
        except ValueError as error:
            return RowError(known | {"error": str(error)})
        return Report(known | parse(fields), peg_count)

    def reward(self, row: Mapping[str, Any]) -> float:
        return self._native.reward(self._json(row))

    def _json(self, row: Mapping[Any, Any]) -> str:
        fields = {field: row[alias] for alias, field in _ALIASES.items() if alias in row}
        for name, value in row.items():
            is_shadow = name in fields and is_missing(value)
            if str(name).strip().lower() in self._fields and not is_shadow:
                fields[name] = value
        return json.dumps(_data(fields))


def is_missing(value: object) -> bool:
    """A data frame has NaN or NA for an empty cell."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ == "NAType"


def _data(value: Any, depth: int = 0) -> Any:
    """A value as JSON can hold it. An object never becomes its ``str``, which has its thinking."""
    if isinstance(value, str | int):
        return value
    if is_missing(value) or depth > _MOST_DEPTH:
        return None
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return {str(name): _data(inner, depth + 1) for name, inner in value.items()}
    if isinstance(value, Sequence):
        return [_data(inner, depth + 1) for inner in listed(value)]
    # NumPy's values, and the pydantic models that providers' clients return.
    for method in ("tolist", "model_dump"):
        if hasattr(value, method):
            return _data(getattr(value, method)(), depth + 1)
    if dataclasses.is_dataclass(value):
        return _data({f.name: getattr(value, f.name) for f in dataclasses.fields(value)}, depth)
    return float(value) if hasattr(value, "__float__") else {"python": type(value).__name__}


def _records(rows: Any) -> Any:
    if isinstance(rows, Mapping | str):
        raise ValueError("rows is a single value; give a list of rows, or a data frame")  # noqa: TRY004
    if hasattr(rows, "columns"):
        # Polars, PyArrow and pandas. Going through a table would give its columns.
        for method, arguments in (("to_dicts", ()), ("to_pylist", ()), ("to_dict", ("records",))):
            if hasattr(rows, method):
                return getattr(rows, method)(*arguments)
    return rows


def grade(
    rows: Iterable[Mapping[str, Any]] | Frame,
    *,
    response_field: str = "response",
    disks: int | None = None,
    pegs: int | None = None,
    start: End = None,
    goal: End = None,
    rules: str | None = None,
    peg_base: int | None = None,
    template: str | None = None,
    strict: bool = False,
    answer_after: str | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    prove: bool = False,
) -> list[Report | RowError]:
    """A result for each row, in order, as ``hanoi grade`` gives them.

    The keywords stand in for missing fields, and the budget is for each row.
    """
    grader = Grader(
        (disks, pegs, start, goal, rules, peg_base),
        response_field,
        style(template, None, strict, answer_after),
        limits(memory, timeout, prove),
    )
    return [grader.grade(row, number) for number, row in enumerate(_records(rows), 1)]
