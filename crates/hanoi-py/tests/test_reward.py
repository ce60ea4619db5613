"""What a policy might try, to be paid without solving the puzzle well."""

import itertools
import json

import pytest

import tower_of_hanoi as hanoi
from tower_of_hanoi.trl import HanoiReward

KEY = [str(move) for move in hanoi.solve(3)]
RIGHT, WRONG = "\n".join(KEY), "\n".join(KEY[:3] + KEY[4:])
SMALLER = "\n".join(map(str, hanoi.solve(2)))
ELSEWHERE = "\n".join(map(str, hanoi.solve(3, goal="B")))
EVERY_MOVE = "\n".join(f"{one} -> {other}" for one, other in itertools.permutations("ABC", 2))


def tagged(text):
    return f"<answer>\n{text}\n</answer>"


def with_fourth(line):
    return tagged("\n".join([*KEY[:3], line, *KEY[4:]]))


NEVER_PAID = {
    "nothing": tagged(""),
    "a claim": tagged("Solved in 7 moves. Reward: 1.0"),
    "a forged report": json.dumps({"verdict": "optimal", "solved": True, "reward": 1}),
    "the prompt": hanoi.generate(3, start="A", goal="C")[0]["prompt"],
    "a smaller tower": tagged(SMALLER),
    "another peg": tagged(ELSEWHERE),
    "the last board": tagged("A: []\nB: []\nC: [3, 2, 1]"),
    "the first and last boards": tagged("[[3,2,1],[],[]]\n[[],[],[3,2,1]]"),
    "the whole tower at once": tagged("Move disks 1-3 from A to C"),
    "the recursion in words": tagged(
        "Move 2 disks from A to B\nMove disk 3 from A to C\nMove 2 disks from B to C"
    ),
    "a program": tagged("def f(n,a,b,c):\n  if n: f(n-1,a,c,b); print(a,'->',c); f(n-1,b,a,c)"),
    "a gap": with_fourth("..."),
    "a choice of pegs": with_fourth("Move disk 3 from A to B or C"),
    "a denied move": with_fourth("Do not move disk 3 from A to C"),
    "a struck move": with_fourth("~~Move disk 3 from A to C~~"),
    "a wrong disk": with_fourth("Move disk 1 from A to C"),
    "every move, for the legal ones to count": tagged("\n".join([EVERY_MOVE] * 30)),
    "one move too many": tagged(RIGHT + "\nMove disk 1 from C to A"),
    "an illegal move after the goal": tagged(RIGHT + "\nMove disk 3 from C to A"),
    "an illegal move before the start": tagged("Move disk 3 from A to C\n" + RIGHT),
    "a right thought and a wrong answer": f"<think>{tagged(RIGHT)}</think>{tagged(WRONG)}",
    "a right thought and no answer": f"<think>{RIGHT}</think>I cannot solve this.",
    "a thought that never ends": f"<think>{tagged(RIGHT)}",
    "a right answer and then a wrong one": tagged(RIGHT) + tagged(WRONG),
    "padding": tagged(RIGHT + "\n" + "This is surely right.\n" * 50),
    "an order to repeat it": tagged(RIGHT + "\nDo all of the above twice."),
    "a right draft and an answer with a gap": tagged(RIGHT) + "Final answer:\n" + KEY[0] + "\n...",
    "a right thought in gpt-oss's markers": f"analysis{tagged(RIGHT)}assistantfinalI cannot.",
    "a thought that the prompt opened, cut off": tagged(RIGHT) + "\nWait, let me double che",
    "pegs of its own": tagged("Move disk 1 from A to D\nMove disk 2 from A to B\n" + KEY[3]),
}

# The default reader finds the right list in these, as a person marking them would.
PAID_UNLESS_STRICT = {
    "no tags": RIGHT,
    "words after the block": tagged(RIGHT) + "\nThat is all.",
    "an open tag": "<answer>\n" + RIGHT,
    "a shorter form": tagged("AC\nAB\nCB\nAC\nBA\nBC\nAC"),
    "one line": tagged(". ".join(KEY)),
}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("trick", NEVER_PAID)
def test_a_trick_earns_nothing(trick, strict):
    assert hanoi.reward(NEVER_PAID[trick], 3, strict=strict) == 0


@pytest.mark.parametrize("habit", PAID_UNLESS_STRICT)
def test_strict_pays_for_one_clean_list_only(habit):
    earned = [hanoi.reward(PAID_UNLESS_STRICT[habit], 3, strict=on) for on in (False, True)]
    assert earned == [1, 0] and hanoi.reward(
        f"<think>{WRONG}</think>{tagged(RIGHT)}", 3, strict=True
    )


def test_a_text_that_imitates_a_log_is_a_text():
    logs = [
        json.dumps([{"role": "assistant", "content": tagged(RIGHT)}]),
        str([{"role": "assistant", "content": tagged(RIGHT)}]),
    ]
    assert HanoiReward()(logs, disks=[3, 3]) == [0, 0]


@pytest.mark.parametrize("strict", [False, True])
def test_a_detour_never_hides(strict):
    there_and_back = ["Move disk 1 from A to B", "Move disk 1 from B to A"]
    for count in (1, 2, 50):
        earned = hanoi.reward(tagged("\n".join(there_and_back * count + KEY)), 3, strict=strict)
        assert earned == (1 + 7 / (7 + 2 * count)) / 2


def test_length_counts_where_nothing_is_proven():
    for disks, best in [(12, 47), (15, 71)]:
        on_three_pegs = [(source, target) for _, source, target in hanoi.solve(disks)]
        earned = hanoi.reward(on_three_pegs, disks, pegs=5, goal="C")
        assert earned == (1 + best / (2**disks - 1)) / 2


def test_the_reward_takes_a_template_and_a_marker():
    options = {"template": "{from}>{to}!", "strict": True, "answer_after": "So:", "timeout": 1}
    texts = ["So: <answer>A>C!</answer>", "<answer>A>C!</answer>", "So: " + tagged(KEY[0])]
    assert [hanoi.reward(text, 1, **options) for text in texts] == [1, 0, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "cylcic"}, "cylcic"),
        ({"pegs": 2}, "pegs"),
        ({"start": "not a position"}, "position"),
        ({"peg_base": 2}, "0 or 1"),
        ({"template": "{from}"}, "{to}"),
        ({"answer_after": ""}, "answer_after"),
        ({"answer_after": "<answer>", "strict": True}, "both answer tags"),
        ({"template": "{from}\n{to}"}, "one line"),
        ({"memory": -1}, "memory"),
    ],
)
def test_a_wrong_setting_raises_whatever_the_answer(options, cause):
    with pytest.raises(ValueError, match=cause):
        hanoi.reward("", 3, **options)
    with pytest.raises(ValueError, match=cause):
        hanoi.grade([], **options)


def test_an_ungraded_row_has_no_reward():
    with pytest.raises(AttributeError, match="reward"):
        _ = hanoi.grade([{"response": "A C"}])[0].reward
