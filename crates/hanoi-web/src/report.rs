//! A check, with all that the page shows of it.

use hanoi::check::{self, Checker, Report, Span};
use hanoi::frontend::stepping::Cursor;
use hanoi::game::puzzle_of_save;
use hanoi::notation::Names;
use hanoi::{Puzzle, PuzzleBuilder};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::link::{MOST_DISKS, ParsedLink};
use crate::remedy::{self, Remedy};
use crate::{budget, form, reason};

#[derive(Deserialize, Tsify)]
pub struct CheckOptions {
    /// Take the number of disks from the list.
    infer: bool,
    /// Any other peg may be the goal.
    any: bool,
    template: String,
    after: String,
    /// The list to judge, from 1, in the place of the text's answer.
    list: Option<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Checked {
    verdict: Verdict,
    message: String,
    /// The number of the first illegal move.
    illegal_move: Option<u64>,
    unreadable_line: Option<u64>,
    /// The legal moves that were played.
    moves: u64,
    /// The finding and the hint, if a recursion with a slip makes these moves.
    diagnosis: Option<[String; 2]>,
    remarks: Vec<String>,
    remedies: Vec<Remedy>,
    reading: Vec<String>,
    /// Which of the text's lists was judged, from 1.
    list: Option<usize>,
    /// Each list's first line and its verdict.
    lists: Vec<(Option<u64>, Verdict)>,
    has_moves: bool,
    /// The text is a program, so no line of it is at fault.
    is_source: bool,
    parts: Vec<TextPart>,
}

#[derive(Serialize, Tsify)]
#[tsify(type = r#""optimal" | "solved" | "unfinished" | "illegal" | "unreadable""#)]
pub struct Verdict(&'static str);

/// A piece of the text: its line, the space before it, its text, its role, why it was set aside, and,
/// for a move, its list's place and its own. A long text has many, so the fields have no names.
#[derive(Serialize, Tsify)]
pub struct TextPart(u64, String, String, &'static str, Option<String>, Option<(usize, u64)>);

/// The report, and its replay if that can be drawn.
pub fn check(
    link: ParsedLink,
    text: &str,
    options: &CheckOptions,
) -> Result<(Checked, Option<Cursor>), String> {
    let saved = puzzle_of_save(text).ok();
    let (puzzle, names) = match &saved {
        Some(saved) => (saved.into(), Names::default()),
        None => (asked_puzzle(&link.puzzle, options.infer, options), link.names),
    };
    let mut report = checker(&puzzle, &names, options)?.all_lists(true).annotate(text);
    let recheck = |puzzle, names| Some(checker(&puzzle, &names, options).ok()?.check(text));
    let is_named = saved.is_none() && !link.name_list.is_empty();
    let unnamed = is_named.then(|| recheck(puzzle, Names::default())).flatten();
    let may_be_resized = saved.is_none() && !options.infer && !report.verdict.is_solved();
    let inferred = || recheck(asked_puzzle(&link.puzzle, true, options), names.clone());
    let doubts = [
        remedy::python(text),
        unnamed.and_then(|unnamed| remedy::without_names(&report, &unnamed, &link.name_list)),
        may_be_resized.then(|| remedy::other_size(&report, inferred)).flatten(),
    ];
    let (mut remarks, mut remedies): (Vec<_>, Vec<_>) = doubts.into_iter().flatten().unzip();
    if report.puzzle != link.puzzle && report.list.is_some() {
        let title = form::title(&report.puzzle, &names);
        remarks.push(format!("The puzzle is taken from the text: {title}."));
    }
    remarks.extend(report.slips.iter().skip(report.diagnosis.iter().count()).cloned());
    remarks.extend(report.first_wasted.map(|wasted| wasted.sentence(&report.names)));
    let control = |&advice: &check::Remedy| Remedy::of(advice, &report.names, &names);
    remedies.extend(report.remedies.iter().filter_map(control));

    let cursor = Cursor::of_report(&report)
        .filter(|_| report.first_line.is_some() && report.puzzle.disks() <= MOST_DISKS);
    let list = |list: &Report| (list.first_line, Verdict(list.verdict.as_str()));
    let checked = Checked {
        verdict: Verdict(report.verdict.as_str()),
        illegal_move: report.illegal.as_ref().map(|illegal| illegal.number),
        unreadable_line: report.unreadable_line,
        moves: report.moves,
        diagnosis: report.diagnosis.map(|diagnosis| [diagnosis.finding, diagnosis.hint]),
        remarks,
        remedies,
        list: report.list,
        lists: report.lists.iter().flatten().map(list).collect(),
        has_moves: cursor.is_some(),
        is_source: report.remedies.contains(&check::Remedy::RunIt),
        parts: parts(text, report.spans.take().unwrap_or_default()),
        message: report.message,
        reading: report.reading,
    };
    Ok((checked, cursor))
}

/// The link's puzzle, without the number of disks or the goal where the list is to decide them.
fn asked_puzzle(puzzle: &Puzzle, infers_disks: bool, options: &CheckOptions) -> PuzzleBuilder {
    let towers = puzzle.start().tower_peg().zip(puzzle.goal().tower_peg());
    let builder = match towers.filter(|_| infers_disks) {
        Some((from, to)) => Puzzle::builder()
            .pegs(puzzle.pegs())
            .rules(puzzle.rules().to_string())
            .start(from.to_string())
            .goal(to.to_string()),
        None => puzzle.into(),
    };
    if options.any { builder.goal("any") } else { builder }
}

fn checker(
    puzzle: &PuzzleBuilder,
    names: &Names,
    options: &CheckOptions,
) -> Result<Checker, String> {
    let mut checker = Checker::new(puzzle).map_err(reason)?.names(names.clone());
    let [template, marker] = [&options.template, &options.after].map(|text| text.trim());
    if !template.is_empty() {
        checker =
            template.parse().and_then(|template| checker.template(template)).map_err(reason)?;
    }
    if !marker.is_empty() {
        checker = checker.answer_after(marker).map_err(reason)?;
    }
    // The advice is left out of the sentences, since the page shows it as buttons.
    Ok(checker.pick(options.list).budget(budget()).wording(|_| None))
}

/// The spans leave out white space, which is looked up here so that each line keeps its shape.
fn parts(text: &str, spans: Vec<Span>) -> Vec<TextPart> {
    let mut rest = text;
    let part = |span: Span| {
        let space = &rest[..rest.len() - rest.trim_start().len()];
        rest = rest.trim_start().strip_prefix(&span.text).unwrap_or(rest);
        let indent = space.rsplit(['\r', '\n']).next().unwrap_or_default();
        let why = span.why.map(|why| why.to_string());
        TextPart(span.line, indent.into(), span.text, span.role.as_str(), why, span.place)
    };
    spans.into_iter().map(part).collect()
}
