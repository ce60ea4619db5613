//! A class's marks for other programs to read. A full score is worth `points`.

use hanoi::frontend::words::{counted, printable};
use hanoi::notation::csv_row;
use serde::Serialize;
use serde_json::{Value, json};

use crate::marks::{Marks, Standing, rounded};

/// A line of JSON.
#[derive(Serialize)]
pub struct Row<'a> {
    file: &'a str,
    student: &'a str,
    student_id: Option<&'a str>,
    late: bool,
    passed: bool,
    score: Option<f64>,
    review: bool,
    sizes: Vec<Value>,
    bug: Option<&'static str>,
    feedback: String,
    how: &'static str,
    line: Option<usize>,
}

pub fn row(marks: &Marks, points: f64) -> Row<'_> {
    let sizes = marks.sizes.iter();
    Row {
        file: &marks.file,
        student: &marks.student.name,
        student_id: marks.student.id.as_deref(),
        late: marks.student.is_late,
        passed: marks.passed(),
        score: marks.score(points),
        review: marks.needs_review(),
        sizes: sizes
            .map(|size| json!({ "disks": size.disks, "outcome": size.outcome.as_str() }))
            .collect(),
        bug: marks.bug.map(|bug| bug.as_str()),
        feedback: marks.plain_feedback(),
        how: marks.how.as_str(),
        line: marks.line,
    }
}

pub fn csv(class: &[Marks], points: f64) -> String {
    let header = [
        "student",
        "file",
        "score",
        "passed",
        "bug",
        "feedback",
        "student_id",
        "late",
        "review",
        "how",
        "line",
    ];
    let rows = class.iter().map(|marks| {
        let row = row(marks, points);
        [
            row.student.into(),
            row.file.into(),
            row.score.map(|score| score.to_string()).unwrap_or_default(),
            row.passed.to_string(),
            row.bug.unwrap_or_default().into(),
            row.feedback,
            row.student_id.unwrap_or_default().into(),
            row.late.to_string(),
            row.review.to_string(),
            row.how.into(),
            row.line.map(|line| line.to_string()).unwrap_or_default(),
        ]
    });
    [header.map(String::from)].into_iter().chain(rows).map(csv_row).collect()
}

/// A test for each size. Several programs share the points, so that handing in more earns no more.
pub fn gradescope(class: &[Marks], points: f64) -> Value {
    // The site shows feedback only with a score, so "no program" gets 0. The student can hand in again.
    let score = |marks: &Marks| {
        marks.score(points).or((marks.standing == Standing::NoProgram).then_some(0.0))
    };
    let Some(total) = class.iter().map(score).sum::<Option<f64>>() else {
        let feedback: Vec<_> = class.iter().map(Marks::plain_feedback).collect();
        return json!({ "output": feedback.join("\n\n"), "output_format": "text" });
    };
    let tests = class.iter().flat_map(|marks| {
        let share = points / (class.len() * marks.sizes.len()) as f64;
        let told =
            marks.sizes.iter().position(|size| !size.passed).unwrap_or(marks.sizes.len() - 1);
        marks.sizes.iter().enumerate().map(move |(at, size)| {
            let program = if class.len() > 1 {
                format!("{}, ", printable(&marks.student.name))
            } else {
                String::new()
            };
            // A test's output is shown as it is, unlike the output of the whole.
            json!({
                "name": format!("{program}{}", counted(size.disks, "disk")),
                "score": if size.passed { share } else { 0.0 },
                "max_score": share,
                "status": if size.passed { "passed" } else { "failed" },
                "output": if at == told { marks.plain_feedback() } else { size.in_words().into() },
            })
        })
    });
    json!({
        "score": rounded(total / class.len() as f64),
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests.collect::<Vec<_>>(),
    })
}
