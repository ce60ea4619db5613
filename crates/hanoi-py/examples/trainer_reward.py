"""A reward function for trainers that pass completions with the dataset's columns, as TRL does."""

from typing import Any

import tower_of_hanoi as hanoi


def hanoi_reward(completions: list[Any], **columns: Any) -> list[float]:
    rows = []
    for index, completion in enumerate(completions):
        row = {field: columns[field][index] for field in ("disks", "pegs", "from", "to", "rules")}
        # A chat completion is a list of messages.
        row["response"] = completion if isinstance(completion, str) else completion[-1]["content"]
        rows.append(row)
    return [result.reward for result in hanoi.grade(rows)]


if __name__ == "__main__":
    dataset = hanoi.generate(5, pegs=4, count=2, seed=7, answers=True)
    batch = {field: [problem[field] for problem in dataset] for field in dataset[0]}
    print(hanoi_reward([batch["answer"][0], "I give up."], **batch))
