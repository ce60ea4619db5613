//! The problems that rows answer, which are found by their ids.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::field::BATCH_IDS;
use super::{Columns, Field, Row, RowError};
use crate::words::quoted;

#[derive(Default)]
pub(super) struct Problems {
    /// Each with its id, in the order of adding.
    pub all: Vec<(String, Row)>,
    places: HashMap<String, usize>,
}

impl Problems {
    pub fn add(&mut self, row: Row, columns: &Columns) -> Result<(), RowError> {
        let id = id_in(&row, "id").or_else(|| id_in(&row, columns.name(Field::Id)));
        let id = id.ok_or(RowError::NoId(quoted("id")))?;
        if let Some(&first) = self.places.get(&id) {
            let is_same =
                columns.checker(&row)?.puzzles() == columns.checker(&self.all[first].1)?.puzzles();
            return if is_same { Ok(()) } else { Err(RowError::SharedId(quoted(&id))) };
        }
        self.places.insert(id.clone(), self.all.len());
        self.all.push((id, row));
        Ok(())
    }

    /// The name of the row's field that holds its problem's id, and that problem's index in `all`.
    pub fn find<'a>(&self, row: &Row, columns: &'a Columns) -> (&'a str, Result<usize, RowError>) {
        let own = id_field(row, columns);
        let others = BATCH_IDS.into_iter().chain(["id"]).filter(|_| !columns.is_renamed(Field::Id));
        let place = |field| Some((field, Ok(*self.places.get(&id_in(row, field)?)?)));
        [own].into_iter().chain(others).find_map(place).unwrap_or_else(|| match id_in(row, own) {
            Some(id) => (own, Err(RowError::NoProblem(quoted(&id)))),
            None => (own, Err(RowError::NoId(quoted(own)))),
        })
    }
}

/// The field that names a row.
pub(super) fn id_field<'a>(row: &Row, columns: &'a Columns) -> &'a str {
    let has = |field: &&str| row.value(field).is_some();
    let has_status =
        |reply: &RawValue| reply.get().starts_with('{') && reply.get().contains("\"status_code\"");
    let is_batch =
        || row.value("response").is_some_and(has_status) || has(&"error") || has(&"result.type");
    match BATCH_IDS.into_iter().find(has).filter(|_| !columns.is_renamed(Field::Id)) {
        Some(field) if !has(&"id") || (field == "custom_id" && is_batch()) => field,
        _ => columns.name(Field::Id),
    }
}

/// Data frames write 7 as `7.0`.
fn id_in(row: &Row, field: &str) -> Option<String> {
    let text = row.text(field)?;
    let whole = text.strip_suffix(".0").filter(|digits| digits.parse::<u64>().is_ok());
    Some(whole.unwrap_or(text.trim()).to_owned()).filter(|id| !id.is_empty())
}
