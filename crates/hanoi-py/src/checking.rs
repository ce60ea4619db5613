//! Reports and rewards, for a text or for moves.

use hanoi::PuzzleError;
use hanoi::check::{Checker, Listed, PegBase, Remedy, Report};
use hanoi::eval::Columns;
use hanoi::notation::{Names, NotationError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::arguments::{Words, invalid};
use crate::limits::{Limits, Watch};
use crate::rows::{checker_of, with_defaults};
use crate::shared;

/// A text is checked in pieces of this size, so that Ctrl-C is noticed between them.
const PIECE_BYTES: usize = 256 << 10;

#[derive(FromPyObject)]
pub enum Asked {
    /// A puzzle, with the peg base and the pegs' names.
    Words(Words, (Option<usize>, Option<String>)),
    /// A row, and another whose fields stand in for missing ones.
    Row(String, String),
}

impl Asked {
    fn checker(&self) -> PyResult<Checker> {
        let (words, (base, names)) = match self {
            Self::Words(words, labels) => (words, labels),
            Self::Row(row, defaults) => {
                return checker_of(row, &with_defaults(Columns::default(), defaults)?);
            }
        };
        let checker = Checker::new(&words.builder()).map_err(invalid)?;
        let names = names.as_ref().map(|list| Names::parse(list, checker.pegs()));
        let checker = checker.names(names.transpose().map_err(invalid)?.unwrap_or_default());
        match base {
            None => Ok(checker),
            Some(0) => Ok(checker.peg_base(PegBase::Zero)),
            Some(1) => Ok(checker.peg_base(PegBase::One)),
            Some(other) => Err(invalid(format!("peg_base is {other}; give 0 or 1"))),
        }
    }
}

/// A template, an exact format, whether the reading is strict, and the text that the answer follows.
#[derive(FromPyObject)]
pub struct Style(Option<String>, Option<String>, bool, Option<String>);

impl Style {
    pub fn apply(&self, checker: Checker) -> Result<Checker, NotationError> {
        let Self(template, exact, is_strict, marker) = self;
        let checker = checker.strict(*is_strict).wording(wording);
        let checker = template.iter().try_fold(checker, |one, text| one.template(text.parse()?))?;
        let checker = exact.iter().try_fold(checker, |one, format| one.exact(&format.parse()?))?;
        marker.iter().try_fold(checker, |one, text| one.answer_after(text))
    }
}

/// The package's words for what a report advises.
fn wording(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Template => "describe the moves with template=".into(),
        Remedy::SkipNumber => "pass a template= with {step} in the number's place".into(),
        Remedy::Names => "list the pegs' names in order with names=".into(),
        Remedy::AnyGoal => "pass goal='any'".into(),
        Remedy::Pegs => "pass pegs=".into(),
        Remedy::Disks(disks) => format!("pass disks={disks}"),
        Remedy::Goal(peg) => format!("pass goal='{peg}'"),
        Remedy::AnswerAfter => "say where the answer begins with answer_after=".into(),
        Remedy::FromZero => "pass peg_base=0".into(),
        Remedy::RunIt => "the command 'hanoi mark FILE' runs a program and checks its moves".into(),
        Remedy::Search => "pass prove=True, a longer timeout= or more memory=".into(),
        _ => return None,
    })
}

/// What is checked: the bytes of a text, or a list of moves.
pub enum Answer<'a> {
    Text(&'a [u8]),
    Moves(Vec<Listed>),
}

impl<'a> Answer<'a> {
    fn of(answer: &'a Bound<PyAny>, checker: &Checker) -> PyResult<Self> {
        if let Ok(text) = answer.cast::<PyBytes>() {
            return Ok(Self::Text(text.as_bytes()));
        }
        let moves = answer.try_iter()?.map(|step| listed(&step?, checker));
        moves.collect::<PyResult<_>>().map(Self::Moves)
    }

    pub fn report(&self, py: Python, checker: Checker, limits: Limits) -> PyResult<Report> {
        within(py, checker, limits, |checker, watch| match self {
            Self::Moves(moves) => checker.check_listed(moves),
            Self::Text(text) => {
                let mut reading = checker.start();
                pieces(text, watch).for_each(|piece| reading.feed(piece));
                reading.finish()
            }
        })
    }

    pub fn reward(&self, py: Python, checker: Checker, limits: Limits) -> PyResult<f64> {
        within(py, checker, limits, |checker, watch| match self {
            Self::Moves(moves) => checker.reward_listed(moves),
            Self::Text(text) => checker.reward(pieces(text, watch)),
        })
    }
}

fn pieces<'a>(text: &'a [u8], watch: &Watch) -> impl Iterator<Item = &'a [u8]> {
    text.chunks(PIECE_BYTES).take_while(|_| watch.goes_on())
}

/// Runs a check without the GIL, within the limits.
fn within<T: Send>(
    py: Python,
    checker: Checker,
    limits: Limits,
    check: impl FnOnce(&Checker, &Watch) -> T + Send,
) -> PyResult<T> {
    let searches = shared::searches(limits.1);
    let result = limits.run(py, |watch| {
        let checker = checker.patient(limits.has_timeout());
        check(&checker.budget(watch.budget().sharing(&searches)), watch)
    });
    // Forget the shared searches, or an interrupted one would be remembered as having given up.
    result.inspect_err(|_| searches.clear())
}

fn listed(step: &Bound<PyAny>, checker: &Checker) -> PyResult<Listed> {
    step.py().check_signals()?;
    let is_list = !step.is_instance_of::<PyString>() && !step.is_instance_of::<PyDict>();
    let values = step.try_iter().into_iter().flatten().take(4).filter(|_| is_list);
    let values = values.map(|value| Ok(value?.str()?.to_string())).collect::<PyResult<Vec<_>>>()?;
    checker.listed(&values).ok_or_else(|| {
        invalid(format!(
            "{:.60} is not a move; give (source, target) or (disk, source, target), \
             with letters or numbers for pegs, or give messages to grade()",
            format!("{step:?}")
        ))
    })
}

/// A report's JSON, and its puzzle's pegs.
pub type Checked = (String, usize);

#[pyfunction]
pub fn check(
    answer: &Bound<PyAny>,
    puzzle: Asked,
    style: Style,
    limits: Limits,
    all_lists: bool,
) -> PyResult<Checked> {
    let checker = style.apply(puzzle.checker()?).map_err(invalid)?;
    let checker = checker.all_lists(all_lists);
    let report = Answer::of(answer, &checker)?.report(answer.py(), checker, limits)?;
    Ok((serde_json::to_string(&report).map_err(invalid)?, report.puzzle.pegs()))
}

#[pyfunction]
pub fn reward(answer: &Bound<PyAny>, puzzle: Asked, style: Style, limits: Limits) -> PyResult<f64> {
    let checker = style.apply(puzzle.checker()?).map_err(invalid)?;
    checker.disks().ok_or_else(|| invalid(PuzzleError::DisksMissing))?;
    Answer::of(answer, &checker)?.reward(answer.py(), checker, limits)
}
