//! The rows that agree in the fields that a summary is grouped by.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use super::grader::Value;
use crate::words::{printable, without_middle};

/// The most groups kept apart. Grouping by a field that differs in every row would take unbounded memory.
pub(super) const MOST_GROUPS: usize = 1000;
/// The characters kept at each end of a long name. Checkpoint names differ mostly at the end.
const NAME_START: usize = 12;
const NAME_END: usize = 30;

/// A group's value for each grouping field, if it has one. Numbers sort numerically.
#[derive(Clone)]
pub(super) struct Group(pub Vec<Option<Value>>);

impl Group {
    fn texts(&self) -> impl Iterator<Item = Option<&str>> {
        self.0.iter().map(|value| Some(&value.as_ref()?.text[..]))
    }

    /// The group with only the fields whose indices pass `test`.
    pub fn only(&self, test: impl Fn(usize) -> bool) -> Self {
        Self(
            (0..self.0.len())
                .filter(|&place| test(place))
                .map(|place| self.0[place].clone())
                .collect(),
        )
    }

    /// Each group's values, shortened for a table or a legend if that keeps the groups apart.
    pub fn names<'a>(groups: impl Iterator<Item = &'a Self>) -> Vec<Vec<String>> {
        let name = |text: Option<&str>| printable(text.unwrap_or("(none)"));
        let whole: Vec<Vec<_>> = groups.map(|group| group.texts().map(name).collect()).collect();
        let shortened =
            |name: &String| without_middle(name, NAME_START + 3 + NAME_END, [NAME_START, NAME_END]);
        let short: Vec<Vec<_>> =
            whole.iter().map(|names| names.iter().map(shortened).collect()).collect();
        if short.iter().collect::<HashSet<_>>().len() == short.len() { short } else { whole }
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl Eq for Group {}

impl Hash for Group {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.texts().for_each(|text| text.hash(state));
    }
}

impl Ord for Group {
    fn cmp(&self, other: &Self) -> Ordering {
        let number =
            |text: Option<&str>| text.and_then(|text| text.parse().ok()).unwrap_or(f64::INFINITY);
        let orders = (self.texts().zip(other.texts())).map(|(one, other)| {
            number(one).total_cmp(&number(other)).then_with(|| one.cmp(&other))
        });
        orders.fold(Ordering::Equal, Ordering::then)
    }
}

impl PartialOrd for Group {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
