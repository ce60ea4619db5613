"""Python's rows, as the JSON that the library reads."""

import dataclasses
import json
import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Protocol, cast

from ._answers import listed

_MOST_DEPTH = 24
# Python refuses to write a longer integer as text.
_MOST_BITS = 13_000
# A longer list cannot be a board, which has one list for each of at most 26 pegs.
_MOST_ITEMS = 26
_DEFAULTS = ("disks", "pegs", "from", "to", "rules", "peg_base", "peg_names")


class Frame(Protocol):
    """A table of pandas, Polars or PyArrow."""

    @property
    def columns(self) -> Any: ...


Rows = Iterable[Mapping[str, Any]] | Frame


def records(name: str, rows: Any) -> Iterable[Any]:
    if isinstance(rows, Mapping | str) or not (
        isinstance(rows, Iterable) or hasattr(rows, "columns")
    ):
        raise ValueError(f"{name} is a single value; give a list of rows, or a data frame")
    if hasattr(rows, "columns"):
        # Polars, PyArrow and pandas. Iterating over a table would give its columns.
        for method, arguments in (("to_dicts", ()), ("to_pylist", ()), ("to_dict", ("records",))):
            if hasattr(rows, method):
                rows = getattr(rows, method)(*arguments)
                break
    return cast(Iterable[Any], rows)


def is_row(value: object) -> bool:
    """A row of pandas is no mapping, but has items like one."""
    return hasattr(value, "items")


def is_missing(value: object) -> bool:
    """A data frame has NaN, NA or NaT for an empty cell."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def roots(*paths: str) -> set[str]:
    """A name with dots is a column of a flattened table, or a path from a shorter one."""
    return {path[: end.start()].lower() for path in paths for end in re.finditer(r"[.[]|$", path)}


def row_json(row: Any, answers: Collection[str] = (), wanted: Collection[str] = ()) -> str:
    """Long lists, such as tokens, are left out unless they are ``wanted`` or hold ``answers``."""
    row = row.model_dump() if hasattr(row, "model_dump") else row
    if not is_row(row):
        raise ValueError(f"the row is a {type(row).__name__}; give a mapping, such as a dict")
    fields = {}
    for name, value in row.items():
        key = str(name).strip().lower()
        if key in answers:
            # An unknown object never becomes its ``str``, which may include the model's thinking.
            fields[str(name)] = _data(value, lambda other: {"python": type(other).__name__})
        else:
            fields[str(name)] = _data(value if key in wanted else _without_bulk(value), _text)
    return json.dumps(fields)


def defaults_json(*values: Any) -> str:
    """The disks, pegs, start, goal, rules, peg base and names, as a row."""
    return row_json(dict(zip(_DEFAULTS, values, strict=False)))


def _without_bulk(value: Any, depth: int = 0) -> Any:
    """A long list may be rules or finish reasons only if it is one of texts."""
    if isinstance(value, Mapping) and depth < _MOST_DEPTH:
        return {name: _without_bulk(inner, depth + 1) for name, inner in value.items()}
    is_list = isinstance(value, list | tuple | bytes) or getattr(value, "ndim", 0) > 0
    is_long = is_list and len(value) > _MOST_ITEMS
    return (
        None
        if is_long and not any(isinstance(item, str) for item in value[:_MOST_ITEMS])
        else value
    )


def _text(value: object) -> str:
    """An exception may have no message."""
    return str(value) or type(value).__name__


def _data(value: Any, unknown: Callable[[Any], Any], depth: int = 0) -> Any:
    """A value as JSON can hold it."""
    if isinstance(value, str | int):
        return (
            value
            if isinstance(value, str) or value.bit_length() < _MOST_BITS
            else str(Decimal(value))
        )
    if is_missing(value) or depth > _MOST_DEPTH:
        return None
    if isinstance(value, float):
        return int(value) if value.is_integer() else value if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return {str(name): _data(inner, unknown, depth + 1) for name, inner in value.items()}
    if isinstance(value, Sequence):
        return [_data(inner, unknown, depth + 1) for inner in listed(value)]
    # NumPy's values, and the pydantic models that providers' clients return.
    for method in ("tolist", "model_dump"):
        if hasattr(value, method):
            return _data(getattr(value, method)(), unknown, depth + 1)
    if dataclasses.is_dataclass(value):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return _data(fields, unknown, depth)
    return float(value) if hasattr(value, "__float__") else unknown(value)
