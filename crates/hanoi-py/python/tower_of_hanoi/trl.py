"""For TRL's ``GRPOTrainer``: a reward function, and an environment whose tool is a move.

Both take each puzzle from the dataset's columns, as ``generate`` writes them.
"""

import math
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import limits, style, thinking_end
from ._checking import reward
from ._game import Game, IllegalMoveError
from ._grading import Grader
from ._rows import is_missing, row_json
from ._solving import solve

__all__ = ["HanoiEnvironment", "HanoiReward"]

_NO_DISKS = "the dataset has no column 'disks'; give it the columns that generate() writes"
_NO_CALLS = "No calls are left, so the episode is over. Stop here."
# Tool calls allowed per move of a shortest solution. With many more, blind tries would succeed.
_CALLS_A_MOVE = 2


def _has_items(column: Any, count: int) -> bool:
    return (
        isinstance(column, Sized) and not isinstance(column, str | Mapping) and len(column) == count
    )


@dataclass(frozen=True, kw_only=True)
class HanoiReward:
    """A reward function for ``reward_funcs``. The settings are those of ``reward``."""

    strict: bool = True
    answer_after: str | None = None
    template: str | None = None
    memory: int | None = None
    timeout: float | None = None

    def __post_init__(self) -> None:
        self._grader()

    def _grader(self) -> Grader:
        reading = style(self.template, None, self.strict, self.answer_after)
        return Grader((), "response", reading, limits(self.memory, self.timeout, False))

    def __call__(self, completions: Sequence[Any], **columns: Any) -> list[float | None]:
        """A reward for each text or chat; ``None`` for another task's row, which has no disks."""
        if "disks" not in columns:
            raise ValueError(_NO_DISKS)
        grader = self._grader()
        # The trainer also passes arguments that are not columns of the dataset.
        fields = [name for name, column in columns.items() if _has_items(column, len(completions))]
        rewards: list[float | None] = []
        for index, completion in enumerate(completions):
            # As metadata, the columns give the puzzle and say nothing of how the reply ended.
            about = {field: columns[field][index] for field in fields}
            row = {"metadata": about, "response": self._chat(completion)}
            rewards.append(None if is_missing(columns["disks"][index]) else grader.reward(row))
        return rewards

    def _chat(self, completion: Any) -> Any:
        if isinstance(completion, str):
            # Wrap it in a message, so that a text that imitates a provider's log stays a text.
            return [{"role": "assistant", "content": completion}]
        return [
            message | {"content": thinking_end(self.answer_after) + message["content"]}
            if isinstance(message.get("content"), str)
            else message
            for message in completion
        ]


class HanoiEnvironment:
    """An ``environment_factory``. TRL makes a tool of each public method, so there is only one."""

    # Pickles name these attributes. One from before there was a limit plays on without it.
    _turns: int
    _most_calls: float = math.inf

    def reset(self, **row: Any) -> str:
        """Sets up a row's puzzle, and states it for the prompt."""
        if is_missing(row.get("disks")):
            raise ValueError(_NO_DISKS)
        keywords = ("disks", "pegs", "start", "goal", "rules")
        self._puzzle: dict[str, Any] = dict(
            zip(keywords, _native.puzzle_of(row_json(row)), strict=True)
        )
        self._game, self._turns = Game(**self._puzzle), 0
        self._most_calls = _CALLS_A_MOVE * solve(**self._puzzle).length
        return (
            f"{self._game._statement()}\n\nMake each move with the tool `move`. "
            f"You may call it at most {self._most_calls} times, and a refused call counts."
        )

    def move(self, source: str, target: str) -> str:
        """Move the top disk of one peg onto another peg.

        Args:
            source: The letter of the peg to take the disk from.
            target: The letter of the peg to put it on.

        Returns:
            Each peg's disks from the bottom to the top, or why the move is refused.
        """
        self._turns += 1
        if self._game.solved:
            return "The puzzle is already solved. Stop here."
        if self._turns > self._most_calls:
            return _NO_CALLS
        try:
            self._game.move(source, target)
        except IllegalMoveError as error:
            said = f"Refused: {error}."
        else:
            said = self._game._board()
        if self._game.solved:
            return "Solved."
        return f"{said.rstrip()}\n{_NO_CALLS}" if self._turns == self._most_calls else said

    def get_reward(self) -> float:
        """The reward for the moves, where a refused call counts as a wasted move."""
        moves = self._game.moves
        earned = reward(moves, **self._puzzle)
        return 0.5 + (earned - 0.5) * len(moves) / self._turns if earned and self._turns else earned
