import inspect
import json
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import gymnasium
import inspect_ai
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from inspect_ai.model import ModelOutput, ModelUsage, get_model

import tower_of_hanoi as hanoi
from tower_of_hanoi.gymnasium import HanoiEnv
from tower_of_hanoi.trl import HanoiEnvironment, HanoiReward

PROBLEM = hanoi.generate(3, pegs=4, rules="star", seed=1, answers=True)[0]
ANSWER = f"<answer>{PROBLEM['answer']}</answer>"


def test_trl_rewards_texts_and_chats_and_passes_over_other_tasks():
    thought = {"role": "assistant", "reasoning_content": ANSWER, "content": "No idea."}
    completions = [ANSWER, [{"role": "assistant", "content": ANSWER}], [thought], "", "4"]
    rows = [PROBLEM] * 4 + [dict.fromkeys(PROBLEM) | {"from": "en", "to": "de"}]
    columns = {field: [row[field] for row in rows] for field in PROBLEM}
    reward = pickle.loads(pickle.dumps(HanoiReward()))
    # The trainer passes all by keyword, and not all of it is a column.
    earned = reward(
        prompts=[], completions=completions, trainer_state=None, log_metric=print, **columns
    )
    assert earned == [1, 1, 0, 0, None]


def test_trl_takes_the_puzzle_from_any_kind_of_column_and_nothing_else():
    completions = ["<answer>Move disk 1 from B to A</answer>"]
    columns = {"start": ("B",), "to": np.array(["A"]), "status": ["queued"], "truncated": [True]}
    assert HanoiReward()(completions, disks=[1], **columns) == [1]
    assert HanoiReward()(completions, disks=[1], start=["b"], to=["any"]) == [1]


def test_thinking_that_trl_has_taken_out_counts_as_closed():
    message = {"role": "assistant", "content": "<answer>Move disk 1 from A to C</answer>"}
    # Empty thinking leaves no key, and thinking that is never closed may be left as the content.
    unclosed = message | {"content": message["content"] + " But is that right?"}
    completions = [[message | {"reasoning_content": "Hm."}], [message], [unclosed]]
    assert HanoiReward(answer_after="</think>")(completions, disks=[1] * 3) == [1, 1, 0]


def test_trl_raises_on_a_wrong_dataset_or_setting():
    for call, cause in [
        (lambda: HanoiReward()([ANSWER], n=[3]), "no column 'disks'"),
        (lambda: HanoiReward()([ANSWER], disks=[3], rules=["cylcic"]), "cylcic"),
        (lambda: HanoiReward(template="{to}"), "from"),
        (lambda: HanoiEnvironment().reset(prompt=[]), "no column 'disks'"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_trls_environment_pays_for_few_calls():
    members = inspect.getmembers(HanoiEnvironment, inspect.isfunction)
    assert {name for name, _ in members if name[0] != "_"} == {"reset", "move", "get_reward"}
    environment = HanoiEnvironment()
    statement = environment.reset(**PROBLEM)
    assert PROBLEM["prompt"].startswith(statement.rpartition("\n\n")[0]) and "<" not in statement
    for line in PROBLEM["answer"].splitlines():
        assert environment.get_reward() == 0
        said = environment.move(line[-6], line[-1])
    assert (said, environment.get_reward()) == ("Solved.", 1)

    assert "at most 6 times" in environment.reset(disks=2, pegs=None)
    assert environment.move("B", "C").startswith("Refused")
    assert "no peg" in environment.move(None, {})
    assert environment.move("A", "B") == "Peg A: 2\nPeg B: 1\nPeg C: empty\n"
    assert [environment.move(*pegs) for pegs in ("BB", "AC", "BC")][-1] == "Solved."
    assert "already" in environment.move("C", "A")
    assert environment.get_reward() == pytest.approx((1 + 3 / 7) / 2)

    environment.reset(disks=1)
    said = [environment.move(*pegs) for pegs in ("BC", "BC", "AC")]
    assert ["episode is over" in one for one in said] == [False, True, True]
    assert environment.get_reward() == 0


@pytest.mark.parametrize("towers", [False, True])
def test_trls_environment_does_not_pay_for_moving_blindly(towers):
    environment, earned = HanoiEnvironment(), []
    for row in hanoi.generate(5, count=6 if towers else 200, towers=towers, seed=1):
        environment.reset(**row)
        for source, target in ["AB", "BC"] * 250:
            said = environment.move(source, target)
            said = environment.move(target, source) if said.startswith("Refused") else said
            if said == "Solved." or "Stop" in said:
                break
        earned.append(environment.get_reward())
    assert sum(earned) / len(earned) < 0.1


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Inspect keeps logs and traces in the working folder and the user's."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("answer_after", [None, "</think>"])
def test_inspect_scores_a_mock_models_replies(elsewhere, answer_after):
    keys = {
        row["prompt"]: row["answer"] for row in hanoi.generate(2, count=3, seed=1, answers=True)
    }

    def reply(messages, *_):
        key = keys.get(messages[-1].text)
        reason = "stop" if key else "max_tokens"
        output = ModelOutput.from_content("mock", key or "Let me", stop_reason=reason)
        output.usage = ModelUsage()
        return output

    model = get_model("mockllm/model", custom_outputs=reply)
    task = {"disks": [2, 3], "count": 3, "answer_after": answer_after}
    (log,) = inspect_ai.eval("tower_of_hanoi/hanoi", model, task_args=task, display="none")
    assert log.status == "success", log.error
    metrics = {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
    assert (metrics["accuracy"], metrics["disks=2"], metrics["disks=3"]) == (0.5, 1, 0)
    cut_off = [sample.scores["solved"].metadata["cut_off"] for sample in log.samples]
    assert cut_off == [False] * 3 + [True] * 3


def test_inspects_command_finds_the_task_and_the_scorer_by_name(elsewhere):
    def run(*arguments):
        command = [Path(sys.executable).with_name("inspect"), *arguments, "--display", "none"]
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)

    task = ["tower_of_hanoi/hanoi", "-T", "disks=3,4", "-T", "count=2", "--model", "mockllm/model"]
    # Unless a test gives it replies, the mock model downloads a tokenizer. This solver asks none.
    solver = ["--solver", "system_message", "-S", "template=Hello", "-T", "rules=AB,BC,CA"]
    run("eval", *task, *solver, "--no-score", "--log-format", "json")
    (log,) = elsewhere.glob("logs/*.json")
    run("score", log, "--scorer", "tower_of_hanoi/solved", "-S", "strict=true", "--overwrite")
    samples = json.loads(log.read_text())["samples"]
    assert not any(sample.get("error") for sample in samples)
    assert [sample["scores"]["solved"]["answer"] for sample in samples] == ["unreadable"] * 4


@pytest.mark.parametrize(
    "options",
    [
        {"disks": 3},
        {"disks": 5, "pegs": 4, "rules": "cyclic", "random_start": True, "shaping": True},
    ],
)
def test_gymnasiums_checker_has_no_complaint(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("tower_of_hanoi.gymnasium:TowerOfHanoi-v0", **options).unwrapped)


def test_the_mask_marks_the_actions_that_change_the_board():
    env = HanoiEnv(4, pegs=4, rules="adjacent", random_start=True)
    seen, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(300):
        action, before, mask = env.action_space.sample(), seen, info["action_mask"]
        seen, earned, _, _, info = env.step(action)
        assert (seen != before).any() == mask[action] and earned == -1
        assert "".join("ABCD"[peg] for peg in seen) == env.game.position


def test_shaping_charges_only_for_waste():
    env = pickle.loads(pickle.dumps(HanoiEnv(2, shaping=True)))
    env.reset()
    steps = [
        env.step(env.actions.index(tuple(pegs))) for pegs in ["AB", "BA", "CA", "AB", "AC", "BC"]
    ]
    assert [step[1:3] for step in steps] == [(earned, False) for earned in (0, -2, -1, 0, 0)] + [
        (0, True)
    ]


def test_other_things_that_the_first_release_pickled_open():
    stored = Path(__file__).with_name("others-1.pickle").read_bytes()
    error, count, move, reward, environment = pickle.loads(stored)
    assert (error.reason, count, count.proven, move.target) == ("larger_on_smaller", 7, True, "B")
    assert reward(completions=["A C"], disks=[1]) == [1.0]
    assert (environment.move("B", "C"), environment.get_reward()) == ("Solved.", 0.75)
