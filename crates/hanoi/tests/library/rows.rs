//! Rows as providers and harnesses log them.

use hanoi::check::{Report, Verdict};
use hanoi::eval::{Columns, Field, Row, RowError};
use serde_json::{Value, json};

const RIGHT: &str = "Move disk 1 from A to C";
const GIVES_UP: &str = "I cannot solve this.";

fn graded_at(path: &str, row: &Value) -> Result<Report, RowError> {
    let columns = Columns::default().rename(Field::Response, path).or(Field::Disks, "1");
    let (checker, text) = columns.read(&Row::from_json(&row.to_string())?)?;
    Ok(checker.check(&text))
}

fn graded(row: &Value) -> Result<Report, RowError> {
    graded_at("response", row)
}

/// Each shape that a reply with this thinking and this answer is logged in.
fn replies(thought: &str, said: &str) -> Vec<Value> {
    let blocks = json!([{"type": "thinking", "thinking": thought}, {"type": "text", "text": said}]);
    let message = json!({"role": "assistant", "reasoning_content": thought, "content": said});
    let user = json!({"role": "user", "content": thought});
    let chat = json!([user, {"role": "assistant", "content": thought}, user, message, user]);
    let output = json!([
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": thought}],
         "content": [{"type": "reasoning_text", "text": thought}]},
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": said}]},
    ]);
    let parts = json!([{"text": thought, "thought": true}, {"text": said}]);
    vec![
        json!([{"type": "text", "text": said}, {"type": "tool_use", "input": {"text": thought}}]),
        json!([{"type": "reasoning", "text": thought}, said]),
        json!([{"reasoningContent": {"reasoningText": {"text": thought}}}, {"text": said}]),
        json!({"type": "message", "role": "assistant", "content": blocks}),
        json!({"choices": [{"message": message}]}),
        json!({"choices": [{"text": said}]}),
        json!({"output": output, "text": {"format": {"type": "text"}}}),
        json!({"candidates": [{"content": {"role": "model", "parts": parts}}]}),
        json!({"messages": chat}),
        json!([{"from": "human", "value": thought}, {"from": "gpt", "value": said}]),
        json!([{"type": "human", "content": thought}, {"type": "ai", "content": said}]),
        json!([
            {"role": "assistant", "channel": "analysis", "content": thought},
            {"role": "assistant", "channel": "final", "content": said},
        ]),
        json!([{"type": null, "role": null, "content": null, "to": null, "text": said}]),
        json!({"choices": null, "message": {"role": "model", "content": null, "parts": parts}}),
        json!([{"index": 0, "message": message}]),
        json!([{"index": 0, "text": said}]),
        json!([{"generated_text": chat}]),
        json!({"outputs": [{"text": said, "finish_reason": "stop"}]}),
        json!([[said]]),
        json!([said]),
        json!({"message": message}).to_string().into(),
        json!({"output": output}).to_string().into(),
        json!({"candidates": [{"content": {"parts": parts}}]}).to_string().into(),
        blocks.to_string().into(),
        chat.to_string().into(),
        blocks,
        message,
        chat,
        output,
    ]
}

#[test]
fn only_what_the_assistant_said_last_counts() {
    for (thought, said, verdict) in
        [(RIGHT, GIVES_UP, Verdict::Unreadable), ("A B", RIGHT, Verdict::Optimal)]
    {
        for response in replies(thought, said) {
            let report = graded(&json!({"response": response})).unwrap();
            assert_eq!((report.verdict, report.empty), (verdict, false), "{response}");
        }
    }
}

#[test]
fn a_reply_without_text_is_an_empty_answer() {
    let more = [
        json!(null),
        json!([]),
        json!(" \n"),
        json!([{"type": "thinking", "thinking": RIGHT}]),
        json!([{"reasoningContent": {"reasoningText": {"text": RIGHT}}}]),
        json!([{"role": "user", "content": RIGHT}]),
        json!({"role": "assistant", "content": null, "reasoning": RIGHT}),
        json!({"role": "assistant", "content": null, "provider_specific_fields": {"seed": 1}}),
        json!([{"role": "assistant", "content": RIGHT}, {"role": "assistant", "tool_calls": []}]),
    ];
    for response in replies(RIGHT, "").into_iter().chain(more) {
        let report = graded(&json!({"response": response})).unwrap();
        assert_eq!((report.verdict, report.empty), (Verdict::Unreadable, true), "{response}");
    }
}

#[test]
fn moves_as_json_are_no_content_blocks() {
    let lists = [
        json!([[1, 3]]),
        json!(["A -> C"]),
        json!([{"disk": 1, "from": "A", "to": "C"}]),
        json!([{"type": "move", "from": "A", "to": "C"}]),
    ];
    for list in lists {
        for response in [list.to_string().into(), list] {
            assert!(
                graded(&json!({"response": response})).unwrap().verdict.is_solved(),
                "{response}"
            );
        }
    }
    let own = json!({"message": "done", "moves": [[1, 0, 2]]}).to_string();
    assert_eq!(Columns::default().read(&row(json!({"disks": 1, "response": own}))).unwrap().1, own);
}

#[test]
fn an_unknown_shape_is_refused_and_never_read_as_text() {
    let printed = format!("[{{'type': 'thinking', 'thinking': '{RIGHT}'}}]");
    let deep = (0..50).fold(json!(RIGHT), |inner, _| json!({"message": inner}));
    for response in
        [json!(7), json!({"scratch": RIGHT}), json!({"type": "error"}), json!(printed), deep]
    {
        let error = graded(&json!({"response": response})).unwrap_err();
        assert!(matches!(error, RowError::BadValue { .. }), "{response}");
    }
    assert!(matches!(graded(&json!({"answer": RIGHT})), Err(RowError::NoResponse(_))));
}

#[test]
fn paths_index_arrays_and_hear_of_a_cut() {
    let row = json!({"choices": [
        {"message": {"content": RIGHT}, "finish_reason": "stop"},
        {"message": {"content": "Move disk"}, "finish_reason": "length"},
        {"message": null},
    ]});
    let facts =
        |path| graded_at(path, &row).map(|report| (report.moves, report.cut_off, report.empty));
    assert_eq!(facts("choices.0.message.content"), Ok((1, false, false)));
    assert_eq!(facts("choices[1].message.content"), Ok((0, true, false)));
    assert_eq!(facts("choices.-1.message.content"), Ok((0, false, true)));
    assert!(facts("choices.3.message").is_err() && facts("choices.-4").is_err());
    assert_eq!(graded(&json!({"response": row})), Err(RowError::SeveralSamples(3)));
}

fn row(fields: Value) -> Row {
    Row::from_json(&fields.to_string()).unwrap()
}

#[test]
fn batch_rows_give_their_reply_or_why_there_is_none() {
    let openai = |status, body| {
        let response = json!({"status_code": status, "request_id": "r", "body": body});
        json!({"id": "batch_req_1", "custom_id": "p", "response": response, "error": null})
    };
    let anthropic = |result| json!({"custom_id": "p", "result": result});
    let said = json!({"role": "assistant", "content": [{"type": "text", "text": RIGHT}], "stop_reason": "max_tokens"});
    let incomplete = json!({"reason": "max_output_tokens"});
    let cut_off = [
        openai(
            200,
            json!({"choices": [{"message": {"role": "assistant", "content": RIGHT}, "finish_reason": "length"}]}),
        ),
        openai(
            200,
            json!({"status": "incomplete", "incomplete_details": incomplete, "output": [said]}),
        ),
        anthropic(json!({"type": "succeeded", "message": said})),
    ];
    for fields in cut_off {
        assert_eq!(graded(&fields).map(|report| (report.moves, report.cut_off)), Ok((1, true)));
    }
    let error = json!({"code": "batch_expired", "message": "Too late."});
    let failed = [
        (
            json!({"id": "b", "custom_id": "p", "response": null, "error": error}),
            "batch_expired: Too late.",
        ),
        (openai(429, json!({"error": {"message": "Slow down."}})), "status 429: Slow down."),
        (
            openai(200, json!({"status": "failed", "output": [], "error": error})),
            "failed: batch_expired: Too late.",
        ),
        (
            anthropic(json!({"type": "errored", "error": {"type": "error", "error": error}})),
            "errored: batch_expired: Too late.",
        ),
        (anthropic(json!({"type": "expired"})), "expired"),
        (anthropic(json!({"type": "canceled"})), "canceled"),
    ];
    for (fields, reason) in failed {
        assert_eq!(graded(&fields), Err(RowError::RequestFailed(reason.into())));
    }
}

#[test]
fn a_question_and_columns_are_merged_or_refused() {
    let question =
        "Solve the problem with 2 disks and 4 pegs.\nMove all disks from Peg 4 to Peg 2.";
    let puzzle = |mut fields: Value| {
        (fields["question"], fields["response"]) = (question.into(), "".into());
        let puzzle = graded(&fields).map_err(|error| error.to_string())?.puzzle;
        Ok(format!("{} {} {} {}", puzzle.pegs(), puzzle.start(), puzzle.goal(), puzzle.rules()))
    };
    for fields in [json!({}), json!({"disks": 2}), json!({"disks": "2.0", "from": "DD", "to": "b"})]
    {
        assert_eq!(puzzle(fields), Ok::<_, String>("4 DD BB classic".into()));
    }
    assert_eq!(puzzle(json!({"rules": "cyclic"})), Ok("4 DD BB cyclic".into()));
    assert_eq!(
        puzzle(json!({"disks": 3})).unwrap_err(),
        "the row gives 'disks' as 3, but the question has 2; correct one, or leave it out"
    );
    for fields in
        [json!({"pegs": 3}), json!({"from": "A"}), json!({"to": "any"}), json!({"to": "BBB"})]
    {
        assert!(puzzle(fields).unwrap_err().contains("but the question has"));
    }
}

#[test]
fn pythons_nan_is_null_outside_a_string() {
    let row = Row::from_json(r#"{"a": "\\", "b": NaN, "c": [-Infinity, "é \"NaN"]}"#).unwrap();
    assert_eq!((row.json("b"), row.json("c").unwrap()), (None, r#"[null, "é \"NaN"]"#.into()));
    assert!(Row::from_json(r#"{"a": NaNa}"#).is_err());
}

#[test]
fn a_reply_that_ran_out_is_graded_and_one_that_failed_is_not() {
    for response in [
        json!({"candidates": [{"finishReason": "MAX_TOKENS"}]}),
        json!({"candidates": [{"finishReason": "MAX_TOKENS", "content": {}}]}),
        json!({"type": "ai", "content": "", "response_metadata": {"finish_reason": "length"}}),
    ] {
        let report = graded(&json!({"response": response})).unwrap();
        assert!(report.cut_off && report.empty, "{response}");
    }
    for row in [
        json!({"custom_id": "p", "response": null, "error": {"code": null, "message": "down"}}),
        json!({"custom_id": "p", "response": null, "error": "down"}),
        json!({"response": {"choices": null, "error": {"message": "down"}}}),
        json!({"response": {"error": {"message": "down"}}}),
        json!({"response": {"choices": [{"finish_reason": "error", "message": null}]}}),
        json!({"response": {"status": "failed", "output": []}}),
    ] {
        assert!(matches!(graded(&row), Err(RowError::RequestFailed(_))), "{row}");
    }
}

#[test]
fn a_log_that_may_hide_its_thinking_is_refused() {
    for response in [
        json!([{"role": "bot", "content": RIGHT}]),
        json!([{"type": "ai", "data": {"content": RIGHT}}]),
        json!([{"unknown": {"scratchpad": RIGHT}}]),
        format!("[ThinkingBlock(thinking='{RIGHT}', type='thinking')]").into(),
        format!("[{{'text': '{RIGHT}', 'thought': True}}]").into(),
    ] {
        let result = graded(&json!({"response": response}));
        assert!(matches!(result, Err(RowError::BadValue { .. })), "{response}");
    }
}

#[test]
fn moves_and_boards_may_be_nested() {
    for response in [
        json!([{"step": 1, "action": {"from": "A", "to": "C"}}]),
        json!([[[1], [], []], [[], [], [1]]]),
        json!([["Peg A", "Peg C"]]),
    ] {
        let [listed, as_text] = [response.clone(), response.to_string().into()]
            .map(|response| graded(&json!({"response": response})).unwrap());
        assert!(listed == as_text && listed.verdict.is_solved(), "{response}");
    }
}
