import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from . import _native
from ._arguments import End, Limits, Style, limits, parse, style, whole
from ._report import Report, RowError
from ._rows import Rows, defaults_json, records, roots, row_json
from ._summary import Results, Summary


class Grader:
    """Grades rows with one set of settings, which it checks at once."""

    def __init__(
        self, defaults: Sequence[Any], response_field: str, reading: Style, budget: Limits
    ) -> None:
        if not (isinstance(response_field, str) and response_field):
            raise ValueError(f"response_field is {response_field!r}; give a field's name")
        self._native = _native.Grader(defaults_json(*defaults), response_field, reading, budget)
        # The batch services of Anthropic and Bedrock have names of their own.
        self._answers = roots(response_field, "result", "modelOutput")

    def grade(
        self,
        rows: Iterable[Any],
        problems: Iterable[Any] = (),
        by: Sequence[str] = (),
        keep: Sequence[str] = (),
        pass_at: Sequence[int] = (),
    ) -> Results:
        wanted = roots(*by, *keep)
        # For each row: its own id, which JSON may not hold, and any error in converting it.
        notes: list[tuple[Any, str | None]] = []

        def texts() -> Iterator[str]:
            for row in rows:
                try:
                    text, fault = row_json(row, self._answers, wanted), None
                except ValueError as error:
                    text, fault = "null", str(error)
                notes.append((row.get("id") if isinstance(row, Mapping) else None, fault))
                yield text

        asked = [row_json(problem, wanted=wanted) for problem in problems]
        graded, (lines, table, remarks, plot) = self._native.grade(
            texts(), asked, (by, keep, pass_at)
        )
        results = (
            _result(parse(line), pegs, *note)
            for samples, note in zip(graded, notes, strict=True)
            for line, pegs in samples
        )
        return Results(results, Summary(json.loads(lines), table, remarks, plot))

    def reward(self, row: Mapping[str, Any]) -> float:
        return self._native.reward(row_json(row, self._answers))


def _result(fields: dict[str, Any], pegs: int, own_id: Any, fault: str | None) -> Report | RowError:
    if own_id is not None and (fault or str(own_id) == str(fields["id"])):
        fields["id"] = own_id
    if "error" in fields:
        return RowError(fields | {"error": fault or fields["error"]})
    return Report(fields, pegs)


def _names(name: str, fields: str | Sequence[str]) -> list[str]:
    names = (
        [fields] if isinstance(fields, str) or not isinstance(fields, Iterable) else list(fields)
    )
    if not all(isinstance(field, str) for field in names):
        raise ValueError(f"{name} is {fields!r}; give a field's name, or a list of them")
    return names


def grade(
    rows: Rows,
    *,
    problems: Rows | None = None,
    by: str | Sequence[str] = (),
    keep: str | Sequence[str] = (),
    pass_at: int | Sequence[int] = (),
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
) -> Results:
    """A result for each sample of each row, in order, and their ``summary``, as in ``hanoi grade``.

    The puzzle's keywords stand in for missing fields, and the budget is for each answer.
    """
    grader = Grader(
        (disks, pegs, start, goal, rules, peg_base),
        response_field,
        style(template, None, strict, answer_after),
        limits(memory, timeout, prove),
    )
    asked = [] if problems is None else list(records("problems", problems))
    if problems is not None and not asked:
        raise ValueError("problems is empty; give the rows that generate() gave")
    ks = [whole("pass_at", k) for k in (pass_at if isinstance(pass_at, Iterable) else [pass_at])]
    if 0 in ks:
        raise ValueError("pass_at has a 0; give numbers of samples from 1")
    return grader.grade(records("rows", rows), asked, _names("by", by), _names("keep", keep), ks)
