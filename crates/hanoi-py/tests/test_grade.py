import dataclasses
import io

import numpy as np
import pandas as pd
import pydantic

import tower_of_hanoi as hanoi


def verdicts(rows, **options):
    return [result.verdict for result in hanoi.grade(rows, **options)]


def test_a_data_frame_with_empty_cells_is_graded():
    table = "id,disks,to,reply\n,1,2,A B\nb,,,A B\nc,1,,\nd,1,,A C\n"
    frame = pd.read_csv(io.StringIO(table))
    for rows in (frame, frame.convert_dtypes(), [row for _, row in frame.to_dict("index").items()]):
        results = hanoi.grade(rows, response_field="reply", disks=2)
        assert [(result.id, result.verdict, result.empty) for result in results] == [
            (1, "optimal", False),
            ("b", "unfinished", False),
            ("c", "unreadable", True),
            ("d", "optimal", False),
        ]


def test_the_response_may_lie_deep_or_in_a_flattened_column():
    choice = {"message": {"content": "A C"}, "finish_reason": "length", "logprob": -np.inf}
    row = {"out": {"choices": np.array([choice])}, "image": object(), 7: "seven"}
    for rows in ([row], pd.json_normalize([{"out": row["out"]}])):
        (result,) = hanoi.grade(rows, response_field="out.choices[0].message.content", disks=1)
        assert result.solved and result.cut_off


def test_a_stop_reason_beside_the_response_counts():
    endings = [{"stopReason": "max_tokens"}, {"response_metadata": {"finish_reason": "length"}}, {}]
    results = hanoi.grade([{"response": "A C"} | ending for ending in endings], disks=1)
    assert [result.cut_off for result in results] == [True, True, False]


class Block(pydantic.BaseModel):
    type: str
    text: str | None = None
    thinking: str | None = None


@dataclasses.dataclass
class Message:
    role: str
    content: list


class Opaque:
    def __str__(self):
        return "A C"


def test_a_clients_objects_are_read_without_their_thinking():
    def reply(thought, text):
        blocks = [Block(type="thinking", thinking=thought), Block(type="text", text=text)]
        return {"response": Message("assistant", blocks)}

    rows = [reply("A C", "I cannot."), reply("A B", "A C"), {"response": Opaque()}]
    assert verdicts(rows, disks=1) == ["unreadable", "optimal", None]


def test_a_solution_is_a_response():
    assert verdicts([{"response": hanoi.solve(3), "disks": np.int64(3)}]) == ["optimal"]
    assert "over 4,194,304 moves" in hanoi.grade([{"response": hanoi.solve(64)}])[0].error


def test_a_batch_row_keeps_the_id_that_it_was_given():
    body = {"choices": [{"message": {"role": "assistant", "content": "A C"}}]}
    row = {"id": "batch_req_1", "custom_id": "mine", "response": {"status_code": 200, "body": body}}
    expired = {"custom_id": "late", "result": {"type": "expired"}}
    done, failed = hanoi.grade([row, expired], disks=1)
    assert (done.id, done.solved, failed.id) == ("mine", True, "late") and "expired" in failed.error


def test_reasoning_gyms_keys_pass_beside_a_column_of_disks():
    import reasoning_gym

    entries = list(reasoning_gym.create_dataset("tower_of_hanoi", size=200, seed=1))
    rows = [entry | {"disks": entry["metadata"]["num_disks"]} for entry in entries]
    assert verdicts(rows, response_field="answer") == ["optimal"] * 200
    (result,) = hanoi.grade([rows[0] | {"disks": 99}], response_field="answer")
    assert "the question" in result.error
