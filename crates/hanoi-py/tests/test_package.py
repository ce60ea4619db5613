import doctest
import importlib.metadata
import pickle
import runpy
import signal
import threading
from pathlib import Path

import pytest

import tower_of_hanoi as hanoi

CRATE = Path(__file__).parent.parent


def textbook(disks, source="A", spare="B", target="C"):
    if disks == 0:
        return []
    before, after = (
        textbook(disks - 1, source, target, spare),
        textbook(disks - 1, spare, source, target),
    )
    return [*before, (disks, source, target), *after]


def test_a_reading_can_be_narrowed():
    answer = "<answer>Move disk 1 from A to C</answer>"
    assert [hanoi.reward(text, 1, strict=True) for text in (answer, "A C")] == [1, 0]
    assert [hanoi.reward(text, 1, answer_after="So") for text in ("A B So A C", "A C")] == [1, 0]
    assert hanoi.reward("A B", 1, goal="any") == 1
    rows = [{"response": answer}, {"response": "A C", "stop_reason": "max_tokens"}]
    graded = hanoi.grade(rows, disks=1, strict=True)
    assert [(row.verdict, row.cut_off) for row in graded] == [
        ("optimal", False),
        ("unreadable", True),
    ]


def test_a_report_advises_in_keywords():
    report = hanoi.check("A B\n# Not A -> C.", 1)
    assert report.slips[0].endswith("pass goal='B'.")
    assert report.set_aside == [{"line": 2, "why": "comment"}]


def test_a_solution_slices_as_a_list_does():
    solution, moves = hanoi.solve(13), textbook(13)
    assert list(solution) == moves and len(solution) == 8191 and solution.proven
    for part in (
        slice(5, 5000),
        slice(-9, None),
        slice(None, None, -700),
        slice(3, 90, 7),
        slice(9, 2),
    ):
        assert solution[part] == moves[part] and solution[part][1:3] == moves[part][1:3]
        assert solution[part].length == len(moves[part])
    with pytest.raises(IndexError):
        solution[8191]


def test_indexes_may_be_huge():
    solution = hanoi.solve(1000)
    assert solution[2**999 - 1] == hanoi.Move(disk=1000, source="A", target="C")
    assert solution[2**999 :].length == 2**999 - 1 and next(reversed(solution)) == solution[-1]
    assert solution.position_after(2**999) == "C" + "B" * 999
    with pytest.raises(OverflowError, match="length"):
        len(solution)


def test_counts_say_when_they_are_not_proven():
    assert hanoi.count(start=[[3], [2, 1], []], goal="BAA") == 5
    assert hanoi.count(64, pegs=4).proven
    with pytest.warns(hanoi.NotProvenWarning):
        moves = pickle.loads(pickle.dumps(hanoi.count(30, pegs=5)))
    assert (moves, moves.proven, moves.lower_bound) == (271, False, 59)


def test_a_report_pickles_and_draws():
    report = pickle.loads(pickle.dumps(hanoi.check("A D\nA D", disks=2, pegs=5)))
    assert report.illegal == {"move": 2, "line": 2, "reason": "larger_on_smaller"}
    assert (report.illegal.move, report.position, report.to_dict()["verdict"]) == (
        2,
        "AD",
        "illegal",
    )
    assert report.position._repr_svg_().count('class="peg"') == 5


def test_a_report_holds_any_integer():
    assert hanoi.check("", 10_000, rules="adjacent").shortest == 3**10_000 - 1


@pytest.mark.parametrize("text", [None, "", "\0\ud83d", b"\xff", "[" * 10_000, "A C" * 99])
def test_wrong_answers_are_results(text):
    assert hanoi.reward(text, 3) == 0


def test_a_longer_solution_earns_less():
    assert [hanoi.reward(text, 1) for text in ("A C", "A B\nB C", "A B")] == [1, 0.75, 0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hanoi.solve(-1), "whole number"),
        (lambda: hanoi.solve(2.5), "whole number"),
        (lambda: hanoi.solve(10_001), "too many"),
        (lambda: hanoi.count(10**30), "too large"),
        (lambda: hanoi.count(3, rules="AB"), "cut a peg off"),
        (lambda: hanoi.count(3, timeout=-1), "seconds"),
        (lambda: hanoi.check("", 3, start="D"), "no peg D"),
        (lambda: hanoi.check("", 3, peg_base=2), "0 or 1"),
        (lambda: hanoi.check(7, 3), "give a str"),
        (lambda: hanoi.check([{"role": "assistant"}], 3), "not a move"),
        (lambda: hanoi.check(hanoi.solve(64), 64), "over 4,194,304 moves"),
        (lambda: hanoi.reward([("A", "C")], 1, strict=True), "for a text"),
        (lambda: hanoi.Game(3).move("A"), "not one move"),
        (lambda: hanoi.reward("A C"), "disks is missing"),
        (lambda: hanoi.generate(1, count=7), "only 6 puzzles"),
        (lambda: hanoi.generate(range(10**9)), "too large"),
        (lambda: hanoi.generate(3, samples=0), "from 1"),
        (lambda: hanoi.generate(7, count=10**6, answers=True, seed=1), "too long"),
        (lambda: hanoi.reward("A C", {"disks": 1, "source": "B"}), "seems to give"),
        (lambda: hanoi.grade([], problems=[]), "empty"),
        (lambda: hanoi.grade([], problems=[{"disks": 1}]), "problem 1"),
        (lambda: hanoi.grade([], keep=[1]), "field's name"),
        (lambda: hanoi.grade([], pass_at=0), "from 1"),
    ],
)
def test_wrong_arguments_raise_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_generated_rows_grade_in_order():
    problems = hanoi.generate(8, pegs=4, count=20, seed=7, answers=True)
    assert (problems[0]["from"], problems[0]["to"]) == ("ABADACBD", "ABBDDCCB")
    rows = [problem | {"response": problem["answer"]} for problem in problems]
    *graded, short, broken, other = hanoi.grade([*rows, {"response": "A C"}, {}, 7], disks=1)
    assert [(report.id, report.moves) for report in graded] == [
        (row["id"], row["shortest"]) for row in rows
    ]
    assert (short.id, short.verdict) == (21, "optimal")
    assert "no field" in broken.to_dict()["error"] and not other.solved


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_another_thread_runs_during_a_search_and_can_interrupt_it():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        hanoi.count(19, pegs=5, prove=True)
    assert caught.traceback[-1].name == "count"


def test_the_example_runs(capsys):
    runpy.run_path(str(CRATE / "examples/gym_scorer.py"), run_name="__main__")
    assert capsys.readouterr().out == "0.0 1.0\n" * 3


def test_the_version_is_the_distributions():
    assert hanoi.__version__ == importlib.metadata.version("tower-of-hanoi")


@pytest.mark.parametrize("page", ["python.md", "evaluation.md"])
def test_the_manual_is_true(page):
    manual = (CRATE / "../../docs" / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(manual, {}, page, None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 5 and results.failed == 0
