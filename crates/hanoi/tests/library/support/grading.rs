//! Rows through a grader, with results and summaries as JSON.

use hanoi::eval::{Columns, Grader, Record, Row, Summary, Tally};
use serde_json::Value;

pub fn grader(by: &[&str], problems: &[Value]) -> Grader {
    let by: Vec<_> = by.iter().map(|field| field.to_string()).collect();
    let mut grader = Grader::new(Columns::default(), &by, &[]);
    for problem in problems {
        grader.add_problem(Row::from_json(&problem.to_string()).unwrap()).unwrap();
    }
    grader
}

pub fn graded(grader: &Grader, row: &Value) -> hanoi::eval::Graded {
    grader
        .grade(Record::from_json(row.to_string()), 1, None, |checker, text| Ok(checker.check(text)))
}

pub fn summary(grader: &Grader, rows: impl IntoIterator<Item = Value>, pass_at: &[u64]) -> Summary {
    let mut tally = Tally::new(grader);
    rows.into_iter().for_each(|row| tally.add(graded(grader, &row).entry));
    tally.finish(pass_at)
}
