from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._answers import Answer, encoded
from ._arguments import End, Pegs, Words, limits, parse, peg_words, style, words
from ._report import Report
from ._rows import defaults_json, is_row, row_json


def _puzzle(
    disks: Any, pegs: int, start: End, goal: End, rules: str, labels: Pegs
) -> tuple[Words, Pegs] | tuple[str, str]:
    if not is_row(disks):
        return words(disks, pegs, start, goal, rules), labels
    # Pass the default pegs and rules as not given, since the caller has not chosen them.
    given = None if pegs == 3 else pegs, start, goal, None if rules == "classic" else rules
    return row_json(disks), defaults_json(None, *given, *labels)


def check(
    text: Answer,
    disks: int | Mapping[str, Any] | None = None,
    *,
    pegs: int = 3,
    start: End = None,
    goal: End = None,
    rules: str = "classic",
    peg_base: int | None = None,
    names: str | Sequence[str] | None = None,
    template: str | None = None,
    exact: str | None = None,
    strict: bool = False,
    answer_after: str | None = None,
    all_lists: bool = False,
    memory: int | None = None,
    timeout: float | None = None,
    prove: bool = False,
) -> Report:
    """Reads a list of moves and replays it. Any text gets a report; ``None`` is an empty one.

    Moves may stand in for the text, each as ``(source, target)`` or ``(disk, source, target)``.
    A problem's row may stand in for ``disks``, and the keywords then for its missing fields.
    """
    reading = style(template, exact, strict, answer_after)
    fields, peg_count = _native.check(
        encoded(text, reading),
        _puzzle(disks, pegs, start, goal, rules, peg_words(peg_base, names)),
        reading,
        limits(memory, timeout, prove),
        all_lists,
    )
    return Report(parse(fields), peg_count)


def reward(
    text: Answer,
    disks: int | Mapping[str, Any] | None = None,
    *,
    pegs: int = 3,
    start: End = None,
    goal: End = None,
    rules: str = "classic",
    peg_base: int | None = None,
    names: str | Sequence[str] | None = None,
    template: str | None = None,
    exact: str | None = None,
    strict: bool = False,
    answer_after: str | None = None,
    memory: int | None = None,
    timeout: float | None = None,
    prove: bool = False,
) -> float:
    """The ``Report.reward`` of a text. Only one that solves the puzzle costs a search.

    Give a generated problem's whole row as ``disks``: a number alone means a tower. The disks are
    never inferred here, or a model could earn the reward by solving a smaller puzzle.
    """
    reading = style(template, exact, strict, answer_after)
    return _native.reward(
        encoded(text, reading),
        _puzzle(disks, pegs, start, goal, rules, peg_words(peg_base, names)),
        reading,
        limits(memory, timeout, prove),
    )


def score_reasoning_gym(answer: str | None, entry: Mapping[str, Any]) -> float:
    """The reward for an answer to an entry of reasoning-gym's ``tower_of_hanoi``."""
    try:
        about = entry["metadata"]
        disks, pegs = about["num_disks"], about["num_pegs"]
        start, goal = about["start_peg"], about["target_peg"]
    except KeyError as missing:
        raise ValueError(f"the entry has no {missing}; give one from tower_of_hanoi") from None
    return reward(answer, disks, pegs=pegs, start=start, goal=goal, peg_base=1)
