"""Times `check` beside reasoning-gym's own scorer, on the same 10-disk answers."""

import statistics
import timeit
from collections.abc import Callable
from typing import Any

import reasoning_gym

import tower_of_hanoi as hanoi

Scorer = Callable[[str, Any], float]


def microseconds(score: Scorer, entries: list[Any]) -> float:
    def score_all() -> None:
        assert all(score(entry["answer"], entry) == 1 for entry in entries)

    return statistics.median(timeit.repeat(score_all, number=5, repeat=9)) / 5 / len(entries) * 1e6


print("| Pegs | Moves | reasoning-gym, µs | `check`, µs | Ratio |\n|--:|--:|--:|--:|--:|")
for pegs in (3, 4):
    sizes = {"min_disks": 10, "max_disks": 10, "min_pegs": pegs, "max_pegs": pegs}
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=20, seed=1, **sizes)
    entries = list(dataset)
    theirs = microseconds(dataset.score_answer, entries)
    ours = microseconds(hanoi.score_reasoning_gym, entries)
    moves = len(entries[0]["answer"].splitlines())
    print(f"| {pegs} | {moves} | {theirs:.0f} | {ours:.0f} | {theirs / ours:.1f} |")
