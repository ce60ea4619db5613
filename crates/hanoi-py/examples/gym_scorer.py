"""Scores reasoning-gym's entries by their moves, whatever the formatting."""

import reasoning_gym

import tower_of_hanoi as hanoi

dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=3, seed=1)
for entry in dataset:
    answer = "Here you are:\n" + entry["answer"].replace("Move disk", "- move disc")
    print(dataset.score_answer(answer, entry), hanoi.score_reasoning_gym(answer, entry))
