//! How a reply ended, the samples in it, and the names of a row's puzzle. The replies have the
//! fields and the values that the providers' own Python clients define.

use hanoi::eval::{Columns, Field, Row, RowError};
use serde_json::{Value, json};

use crate::support::grading::{graded, grader};

const RIGHT: &str = "A B, A C, B C";

/// A word for each sample of a row, which has two disks.
fn outcomes(mut row: Value) -> String {
    row["disks"] = 2.into();
    let word = |sample: &Result<hanoi::check::Report, _>| match sample {
        Ok(report) if report.cut_off => "cut",
        Ok(report) if report.empty => "empty",
        Ok(report) => report.verdict.as_str(),
        Err(RowError::RequestFailed(_)) => "failed",
        Err(_) => "error",
    };
    graded(&grader(&[], &[]), &row).samples.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn assert_responses(expected: &str, responses: impl IntoIterator<Item = Value>) {
    for response in responses {
        assert_eq!(outcomes(json!({"response": response})), expected, "{response}");
    }
}

fn choice(text: &str, reason: &str) -> Value {
    json!({"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": reason})
}

fn candidate(text: &str, reason: &str) -> Value {
    json!({"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": reason})
}

fn item(text: &str) -> Value {
    json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]})
}

/// Each provider's reply, with its word for a whole one, for the end of the tokens, and for a failure.
fn endings() -> Vec<[Value; 3]> {
    let text = json!([{"type": "text", "text": RIGHT}]);
    let each = |reasons: [&str; 3], reply: &dyn Fn(&str) -> Value| reasons.map(reply);
    vec![
        each(["stop", "length", "content_filter"], &|why| json!({"choices": [choice(RIGHT, why)]})),
        each(["stop", "model_length", "error"], &|why| json!({"choices": [choice(RIGHT, why)]})),
        each(["stop", "length", "abort"], &|why| json!({"outputs": [{"text": RIGHT, "finish_reason": why}]})),
        each(["end_turn", "max_tokens", "pause_turn"], &|why| json!({"role": "assistant", "content": text, "stop_reason": why})),
        each(["STOP", "MAX_TOKENS", "RECITATION"], &|why| json!({"candidates": [candidate(RIGHT, why)]})),
        each(["FinishReason.STOP", "FinishReason.MAX_TOKENS", "FinishReason.OTHER"], &|why| json!({"candidates": [{"content": {"parts": [{"text": RIGHT, "thought": null}]}, "finish_reason": why}]})),
        each(["stop", "length", "unload"], &|why| json!({"response": RIGHT, "thinking": "A A", "done": true, "done_reason": why})),
        each(["COMPLETE", "ERROR_LIMIT", "TIMEOUT"], &|why| json!({"text": RIGHT, "finish_reason": why})),
        each(["end_turn", "model_context_window_exceeded", "guardrail_intervened"], &|why| json!({"output": {"message": {"role": "assistant", "content": [{"text": RIGHT}]}}, "stopReason": why})),
        each(["FINISH", "LENGTH", "CONTENT_FILTERED"], &|why| json!({"results": [{"outputText": RIGHT, "completionReason": why}]})),
        each(["eos_token", "length", "error"], &|why| json!({"generated_text": RIGHT, "details": {"finish_reason": why}})),
        each(["eos", "limit", "error"], &|why| json!({"content": RIGHT, "stop_type": why})),
        each(["stop", "length", "abort"], &|why| json!({"text": RIGHT, "meta_info": {"finish_reason": {"type": why}}})),
        each(["stop", "length", "error"], &|why| json!({"type": "ai", "content": RIGHT, "response_metadata": {"done_reason": why}})),
        each(["stop", "length", "error"], &|why| json!({"generations": [[{"type": "Generation", "text": RIGHT, "generation_info": {"finish_reason": why}}]]})),
        each(["stop", "length", "network_error"], &|why| json!({"choices": [{"text": RIGHT, "finish_reason": "stop", "provider_specific_fields": {"native_finish_reason": why}}]})),
        [("completed", None), ("incomplete", Some("max_output_tokens")), ("incomplete", Some("content_filter"))]
            .map(|(status, why)| json!({"status": status, "incomplete_details": why.map(|why| json!({"reason": why})), "output": [item(RIGHT)]})),
    ]
}

#[test]
fn every_provider_says_whether_a_reply_is_whole_cut_off_or_failed() {
    for replies in endings() {
        for (expected, reply) in ["optimal", "cut", "failed"].into_iter().zip(replies) {
            assert_responses(expected, [reply.to_string().into(), reply]);
        }
    }
    assert_responses("optimal", [json!({"response": RIGHT, "done": true})]);
    assert_responses(
        "failed",
        [
            json!({"status": "queued", "output": []}),
            json!({"status": "in_progress", "output": [item(RIGHT)]}),
            json!({"response": RIGHT, "done": false}),
            json!({"promptFeedback": {"blockReason": "SAFETY"}}),
        ],
    );
}

#[test]
fn a_rows_error_counts_without_an_answer_and_its_verdict_never_does() {
    let rows = [
        (json!({"response": null, "error": "rate limit"}), "failed"),
        (json!({"response": "", "exception": {"message": "down"}}), "failed"),
        (json!({"error": "down"}), "failed"),
        (json!({"response": null, "api_error": "down"}), "failed"),
        (json!({"response": null, "status": 429}), "failed"),
        (json!({"response": "down", "error": "down"}), "failed"),
        (json!({"response": "", "finish_reason": "length", "error": "no moves"}), "cut"),
        (json!({"response": RIGHT, "finish_reason": "abort"}), "failed"),
        (json!({"response": "Too many requests", "status_code": 429}), "failed"),
        (
            json!({"response": "A B, A B", "error": "illegal move", "status": "failed", "done": false}),
            "illegal",
        ),
        (json!({"response": "A B", "status": "incomplete"}), "unfinished"),
        (json!({"response": "", "error": "", "errors": [], "exception": false}), "empty"),
    ];
    rows.into_iter()
        .for_each(|(row, expected)| assert_eq!(outcomes(row.clone()), expected, "{row}"));
}

#[test]
fn a_failed_batch_row_keeps_its_id_and_its_reason() {
    let vllm = |error| json!({"id": "vllm-1", "custom_id": "p", "response": {"status_code": 400, "body": null}, "error": error});
    let grader = grader(&[], &[json!({"id": "p", "disks": 2})]);
    for row in [
        vllm(json!("Too long.")),
        vllm(json!({"object": "error", "message": "Too long.", "code": 400})),
        vllm(json!({"error": {"message": "Too long.", "code": 400}})),
        json!({"key": "p", "error": {"code": 3, "message": "Too long."}}),
        json!({"key": "p", "status": "Too long.", "response": {}, "processed_time": "now"}),
        json!({"recordId": "p", "error": {"errorCode": 400, "errorMessage": "Too long."}}),
    ] {
        let line: Value =
            serde_json::from_str(&grader.json_lines(&graded(&grader, &row))[0]).unwrap();
        assert!(
            line["id"] == "p" && line["error"].as_str().unwrap().contains("Too long."),
            "{line}"
        );
    }
    for row in [
        json!({"key": "p", "response": {"candidates": [candidate(RIGHT, "STOP")]}}),
        json!({"recordId": "p", "modelOutput": {"generation": RIGHT, "stop_reason": "stop"}}),
    ] {
        assert!(graded(&grader, &row).samples[0].as_ref().unwrap().verdict.is_solved(), "{row}");
    }
}

#[test]
fn a_shape_that_is_not_known_is_never_an_empty_answer() {
    assert_responses(
        "error",
        [
            json!({"choices": []}),
            json!({"choices": [{"delta": {"content": RIGHT}, "finish_reason": "stop"}]}),
            json!({"reply": RIGHT, "finish_reason": "stop"}),
            json!({"role": "assistant", "said": RIGHT}),
            json!([{"type": "answer", "text": RIGHT}]),
            json!({"status_code": 200, "body": {}}),
            json!({"status_code": 200, "body": null}),
            json!("['A B\\nA C\\nB C', 'A B']"),
        ],
    );
}

#[test]
fn every_sample_is_graded_with_its_own_ending() {
    let wrong = "A B, A B";
    let message = |text| json!({"type": "message", "role": "assistant", "content": text, "stop_reason": "end_turn"});
    assert_responses(
        "illegal optimal",
        [
            json!({"choices": [choice(wrong, "stop"), choice(RIGHT, "stop")]}),
            json!({"candidates": [candidate(wrong, "STOP"), candidate(RIGHT, "STOP")]}),
            json!({"generations": [{"text": wrong}, {"text": RIGHT}]}),
            json!([{"generated_text": wrong}, {"generated_text": RIGHT}]),
            json!([message(wrong), message(RIGHT)]),
            json!([[{"role": "assistant", "content": wrong}], [{"role": "assistant", "content": RIGHT}]]),
            json!([[wrong, RIGHT]]),
            json!([wrong, RIGHT]),
            json!([wrong, RIGHT]).to_string().into(),
            json!([[[1, 2], [1, 2]], [[1, 2], [1, 3], [2, 3]]]),
            json!([wrong, RIGHT].map(|text| json!({"type": "constructor", "kwargs": {"type": "ai", "content": text, "response_metadata": {}}}))),
            json!([[wrong, RIGHT]]).to_string().into(),
            json!([[[1, 0, 1], [2, 0, 1]], [[1, 0, 1], [2, 0, 2], [1, 1, 2]]]),
        ],
    );
    assert_responses("unfinished unfinished", [json!([["A B", "A B"]])]);
    assert_responses("empty optimal", [json!([["", RIGHT]]), json!([null, RIGHT])]);
    assert_responses("optimal", [json!(["A B", "A C", "B C"])]);
    assert_responses("unreadable empty", [json!(["I cannot", ""])]);
    assert_eq!(outcomes(json!({"response": [[1, "A -> B"], [2, "A -> C"]]})).split(' ').count(), 1);
    assert_eq!(
        outcomes(json!({"response": ["A B", "A B"], "finish_reason": ["stop", "error"]})),
        "unfinished failed"
    );
    let choices = ["length", "error", "stop"].map(|why| choice(RIGHT, why));
    assert_responses("cut failed optimal", [json!({"choices": choices})]);
    assert_eq!(
        outcomes(json!({"response": [RIGHT, RIGHT], "finish_reason": ["stop", "length"]})),
        "optimal cut"
    );
    assert_responses("error", [json!([vec![""; 10_001]])]);
}

#[test]
fn parts_are_joined_as_the_providers_client_joins_them() {
    let parts =
        ["Move disk 1 fr", "om A to B\nMove disk 2 from A to C\nMove disk 1 from B ", "to C"];
    let block = |text| json!({"type": "text", "text": text});
    let aside =
        json!({"type": "message", "role": "assistant", "phase": "commentary", "content": "A A"});
    assert_responses(
        "optimal",
        [
            json!({"role": "assistant", "content": parts.map(block)}),
            json!({"candidates": [{"content": {"parts": parts.map(|text| json!({"text": text}))}}]}),
            json!({"output": [aside, item(parts[0]), {"type": "reasoning", "summary": []}, item(parts[1]), item(parts[2])]}),
            json!({"role": "assistant", "source": "generate", "content": (["A B", "A C", "B C"].map(block))}),
        ],
    );
}

/// The puzzle of a row with one disk, or its error.
fn puzzle_by(columns: &Columns, fields: &Value) -> Result<String, RowError> {
    let checker =
        columns.clone().or(Field::Disks, "1").checker(&Row::from_json(&fields.to_string())?)?;
    let puzzle = &checker.puzzles()[0];
    Ok(format!("{} {} {} {}", puzzle.pegs(), puzzle.start(), puzzle.goal(), puzzle.rules()))
}

fn puzzle(fields: &Value) -> Result<String, RowError> {
    puzzle_by(&Columns::default(), fields)
}

#[test]
fn a_puzzle_under_other_names_is_read() {
    let question = "Solve it with 2 disks and 4 pegs. Move all disks from Peg 4 to Peg 2.";
    let rows = [
        (json!({"start": "B", "goal": 1}), "3 B A classic"),
        (json!({"start": "af", "pegs": 6}), "6 AF FF classic"),
        (json!({"goal": "any"}), "3 A B classic"),
        (json!({"to": "B", "goal": "speed"}), "3 A B classic"),
        (json!({"metadata": json!({"to": "B"}).to_string()}), "3 A B classic"),
        (json!({"num_disks": 2, "numPegs": 4}), "4 AA DD classic"),
        (json!({"Number of discs": 2, "source_rod": "C", "target_peg": "B"}), "3 CC BB classic"),
        (
            json!({"initial_state": [[2], [1], []], "goal_state": [[], [2, 1], []]}),
            "3 AB BB classic",
        ),
        (json!({"doc": {"from": "B", "rules": "cyclic"}, "metadata.n_pegs": 4}), "4 B D cyclic"),
        (
            json!({"prompt": question, "metadata": {"num_pegs": 4, "start_peg": 4}}),
            "4 DD BB classic",
        ),
    ];
    rows.iter()
        .for_each(|(row, expected)| assert_eq!(puzzle(row).as_deref(), Ok(*expected), "{row}"));
    assert!(matches!(puzzle(&json!({"from": "A", "start": "B"})), Err(RowError::Disagreement(..))));
    assert!(puzzle(&json!({"start": "left"})).unwrap_err().to_string().contains("'start'"));
}

#[test]
fn a_row_may_repeat_its_problem_and_not_contradict_it() {
    let grader = grader(&[], &[json!({"id": 1, "disks": 2, "pegs": 4})]);
    let result = |row| graded(&grader, &row).samples.remove(0).map(|report| report.puzzle.pegs());
    assert_eq!(result(json!({"id": 1, "disks": 2, "response": ""})), Ok(4));
    assert!(matches!(
        result(json!({"id": 1, "pegs": 3, "response": ""})),
        Err(RowError::Disagreement(..))
    ));
}

#[test]
fn what_only_seems_a_puzzle_is_an_error_until_the_user_says() {
    let rows = [
        (json!({"source": "B"}), Field::From, "A"),
        (json!({"state": [[], [1], []]}), Field::From, "A"),
        (json!({"initial_state": {"A": [], "B": [1], "C": []}}), Field::From, "A"),
        (json!({"id": "n1-p3-s7-1"}), Field::From, "A"),
        (json!({"puzzle": [[], [1], []]}), Field::From, "A"),
        (json!({"start": "2222"}), Field::From, "A"),
        (
            json!({"chat": [{"content": "Solve this Tower of Hanoi puzzle in as few moves as you can."}]}),
            Field::From,
            "A",
        ),
        (json!({"metadata": "{'to': 'B', 'ok': True}"}), Field::To, "C"),
        (json!({"problem_to": "B"}), Field::To, "C"),
        (json!({"goal_peg": 2}), Field::To, "C"),
        (json!({"end_peg": "peg_1"}), Field::To, "C"),
        (json!({"goal": "Move all to the middle"}), Field::To, "C"),
        (json!({"settings": {"num_pegs": 4}}), Field::Pegs, "3"),
        (json!({"variant": "cyclic"}), Field::Rules, "classic"),
        (json!({"adjacent_only": true}), Field::Rules, "classic"),
    ];
    for (row, field, value) in rows {
        assert!(
            matches!(puzzle(&row), Err(RowError::SeemsPuzzle { .. } | RowError::LacksProblem)),
            "{row}"
        );
        for columns in
            [Columns::default().or(field, value), Columns::default().rename(field, "own")]
        {
            assert_eq!(puzzle_by(&columns, &row).as_deref(), Ok("3 A C classic"), "{row}");
        }
    }
}

#[test]
fn fields_of_a_log_are_not_taken_for_the_puzzle() {
    let row = json!({
        "start": "2026-01-01T10:00:00", "end": 1767261600.5, "source": "gpt", "target": "A -> C",
        "state": "done", "mode": "thinking", "variant": "baseline", "n": 25, "start_peg": 1,
        "final_state": [[], [], [1]], "towers": true, "usage": {"total": 4}, "cyclic": false,
        "rope": {"type": "linear"}, "task": ["math"], "final": 1, "final_answer": "B", "start_line": 2, "timing": {"start": 12.5},
    });
    assert_eq!(puzzle(&row).as_deref(), Ok("3 A C classic"));
}
