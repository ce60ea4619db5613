//! Fills in one column of a course site's own sheet.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use regex_lite::Regex;

use super::sheet::{Cell, Sheet};
use super::summary;
use crate::class::student::{Site, Student};
use crate::marks::Marks;

/// The most bytes that are read of a gradebook: far more than any course needs.
const MOST_BYTES: u64 = 64 << 20;

pub struct Gradebook {
    sheet: Sheet,
    /// The row of the headings.
    header: usize,
    column: usize,
}

/// Where in the sheet a class's scores go.
pub struct Places {
    /// The rows that each submission fits.
    rows: Vec<Vec<usize>>,
    /// The full score as the sheet writes it, if it does.
    maximum: Option<String>,
    /// For the teacher: the column that students were looked up in, if it had to be guessed.
    pub note: Option<String>,
}

impl Places {
    /// The full score that the sheet gives the column. Fails if that is no number of points.
    pub fn points(&self) -> Result<Option<f64>> {
        let points = |text: &String| {
            let plain = if self.has_decimal_comma() {
                text.replace('.', "").replace(',', ".")
            } else {
                text.replace(',', "")
            };
            let points = plain.parse().ok().filter(|points| (0.01..=1e6).contains(points));
            points.with_context(|| {
                format!(
                    "the gradebook's column is out of '{text}'; give the full score with --points"
                )
            })
        };
        self.maximum.as_ref().map(points).transpose()
    }

    /// Whether the full score has a decimal comma, as in `10,00` but not `1,000`.
    fn has_decimal_comma(&self) -> bool {
        let after = self.maximum.as_ref().and_then(|text| text.rsplit_once(','));
        after.is_some_and(|(_, digits)| digits.len() != 3 && !digits.contains('.'))
    }
}

impl Gradebook {
    /// The column may be named without what the site has added, as in `Hanoi (123)` or `Hanoi [Total Pts: 10] |45`.
    pub fn open(path: &Path, column: &str) -> Result<Self> {
        let (shown, mut bytes) = (path.display(), Vec::new());
        File::open(path)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read the gradebook '{shown}'"))?;
        if bytes.is_empty() {
            bail!(
                "the gradebook '{shown}' is empty; export it again, and send the output to another file than itself"
            );
        }
        if bytes.len() as u64 > MOST_BYTES
            || bytes.starts_with(b"PK\x03\x04")
            || bytes.starts_with(b"\xd0\xcf\x11\xe0")
        {
            bail!(
                "the gradebook '{shown}' is no CSV file of at most {} MiB; export it as one",
                MOST_BYTES >> 20
            );
        }
        let (sheet, name) = (Sheet::new(bytes), regex_lite::escape(column.trim()));
        for form in [format!("^{name}$"), format!(r"(?i)^{name}( \(\d+\)| \[.*)?$")] {
            let form = Regex::new(&form)?;
            let columns = |cells: &[Cell]| {
                (0..cells.len()).filter(|&at| form.is_match(&cells[at].text)).collect::<Vec<_>>()
            };
            let Some(header) =
                sheet.rows.iter().position(|cells| cells.len() > 1 && !columns(cells).is_empty())
            else {
                continue;
            };
            let [column] = columns(&sheet.rows[header])[..] else {
                let found =
                    columns(&sheet.rows[header]).into_iter().map(|at| &sheet.rows[header][at]);
                bail!(
                    "'{shown}' has several such columns: {}; give --column one heading in full",
                    quoted(found)
                );
            };
            return Ok(Self { sheet, header, column });
        }
        let headings = sheet.rows.iter().find(|cells| cells.len() > 1).into_iter().flatten();
        bail!(
            "'{shown}' has no column '{column}'; give --column one of these:\n{}",
            quoted(headings).replace("', '", "'\n'")
        )
    }

    fn maximum(&self, is_moodle_s: bool) -> Option<String> {
        let in_heading = Regex::new(r" \[[^\]:]*:\D*([\d.,]+)")
            .ok()?
            .captures(self.cell(self.header, self.column));
        let is_label = |cell: &Cell| cell.text.split_whitespace().eq(["Points", "Possible"]);
        let in_row = self
            .body()
            .find(|&row| self.sheet.rows[row].iter().any(is_label))
            .map(|row| self.cell(row, self.column));
        // Gradescope and Moodle give the full score in the next column; Moodle's heading may be translated.
        let [heading, next] = [0, 1].map(|row| self.cell(self.header + row, self.column + 1));
        let is_number = next.contains(|c: char| c.is_ascii_digit())
            && !next.contains(|c: char| c.is_alphabetic() || "/:-".contains(c));
        let in_column = (["Max Points", "Scale"].contains(&heading) || (is_moodle_s && is_number))
            .then_some(next);
        in_heading
            .map(|found| found[1].into())
            .or(in_row.or(in_column).filter(|text| !text.is_empty()).map(Into::into))
    }

    /// Finds each student's row. Fails if the sheet is not from the same site as the submissions.
    pub fn place(&self, students: &[&Student]) -> Result<Places> {
        // Where no site fixes the column of the ids, take the one in which most students are found.
        let found_in = |column: usize| {
            students.iter().map(|student| self.rows_with(column, student)).collect::<Vec<_>>()
        };
        let count = |rows: &[Vec<usize>]| rows.iter().filter(|rows| !rows.is_empty()).count();
        let found = LazyCell::new(|| {
            let columns = (0..self.sheet.rows[self.header].len()).filter(|&at| at != self.column);
            let mut found: Vec<_> = columns.map(|at| (at, found_in(at))).collect();
            found.sort_by_key(|(_, rows)| Reverse(count(rows)));
            found
        });
        let mut note = None;
        let mut likeliest = || {
            let Some(((best, rows), others)) = found.split_first() else { return Ok(None) };
            if let Some((other, _)) =
                others.iter().find(|(_, own)| count(own) == count(rows) && own != rows)
            {
                let both = [best, other].map(|&at| &self.sheet.rows[self.header][at]);
                bail!(
                    "the students' names fit two columns of the gradebook: {}; take the wrong one out of it",
                    quoted(both.into_iter())
                );
            }
            note = Some(format!(
                "students are looked up in the gradebook's column '{}'",
                self.cell(self.header, *best)
            ));
            Ok(Some(*best))
        };
        let mut rows = Vec::new();
        for student in students {
            let headings: &[_] = match student.site {
                Some(Site::Moodle) => {
                    rows.push(self.moodle_rows(student)?);
                    continue;
                }
                Some(Site::Canvas) => &["ID"],
                Some(Site::Blackboard) => &["Username"],
                Some(Site::Gradescope)
                    if student.id.as_ref().is_some_and(|id| id.contains('@')) =>
                {
                    &["Email", "Email address"]
                }
                Some(Site::Gradescope) => &["SID", "SIS User ID", "Student ID", "ID number"],
                None => &[],
            };
            let column = match headings.iter().find_map(|name| self.heading(name)) {
                Some(column) if column == self.column => {
                    bail!("--column names the students' ids; name the assignment's column")
                }
                None if student.site == Some(Site::Canvas) => bail!(
                    "the submissions are from Canvas, but the gradebook has no column 'ID'; give the sheet from Grades, Export"
                ),
                None => likeliest()?,
                column => column,
            };
            rows.push(column.map(|column| self.rows_with(column, student)).unwrap_or_default());
        }
        let is_moodle_s = students.iter().any(|student| student.site == Some(Site::Moodle));
        Ok(Places { rows, maximum: self.maximum(is_moodle_s), note })
    }

    /// The rows that have the student's id in a column. Without a site, that is the name of their file or folder.
    fn rows_with(&self, column: usize, student: &Student) -> Vec<usize> {
        let path = Path::new(&student.name);
        let names = [
            path.file_name(),
            path.file_stem().filter(|_| !student.is_a_folder),
            path.parent().and_then(Path::file_name),
        ];
        let ids: Vec<_> = match student.site {
            Some(_) => student.id.iter().map(String::as_str).collect(),
            None => names.iter().flatten().filter_map(|name| name.to_str()).collect(),
        };
        self.body()
            .filter(|&row| ids.iter().any(|id| self.cell(row, column).eq_ignore_ascii_case(id)))
            .collect()
    }

    /// A Moodle student's rows, by the first column's `Participant 17` in any language. A group's number may
    /// equal an unrelated student's, so the names must also have a word in common.
    fn moodle_rows(&self, student: &Student) -> Result<Vec<usize>> {
        let number = |row| {
            let cell = self.cell(row, 0);
            Some(&cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..])
                .filter(|number| !number.is_empty() && *number != cell)
        };
        if self.body().all(|row| number(row).is_none()) {
            bail!(
                "the submissions are from Moodle, but the gradebook has no participants' numbers; give the assignment's own grading worksheet"
            );
        }
        // A spreadsheet may have saved the accents in another encoding.
        let words = |text: &str| -> Vec<_> {
            let words = text
                .split(|c: char| !c.is_alphabetic())
                .chain(text.split(|c: char| !c.is_ascii_alphabetic()));
            words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
        };
        let is_named = |&row: &usize| {
            let known = words(&format!("{} {}", self.cell(row, 0), self.cell(row, 1)));
            words(&student.name).iter().any(|word| known.contains(word))
        };
        Ok(self
            .body()
            .filter(|&row| student.id.is_some() && number(row) == student.id.as_deref())
            .filter(is_named)
            .collect())
    }

    /// The sheet with the scores in it, and a note for each submission whose row is not certain.
    pub fn fill(&self, places: &Places, class: &[Marks], points: f64) -> (Vec<u8>, Vec<String>) {
        let (mut scores, mut notes) = (BTreeMap::new(), Vec::new());
        let decimal_mark = if places.has_decimal_comma() { "," } else { "." };
        for ((marks, rows), name) in class.iter().zip(&places.rows).zip(summary::names(class)) {
            let score = marks.score(points).map(|score| score.to_string());
            let trouble = match rows[..] {
                [] => "has no row in the gradebook",
                [_, _, ..] => "fits several rows of the gradebook",
                _ if places.rows.iter().filter(|other| *other == rows).count() > 1 => {
                    "shares its row with another submission"
                }
                [row] if self.cell(row, self.column) == "EX" => "is excused in the gradebook",
                [row] => {
                    scores.extend(score.map(|score| (row, score.replace('.', decimal_mark))));
                    continue;
                }
            };
            let score = score.map_or("it has no score".into(), |score| {
                format!("enter its score of {score} yourself")
            });
            notes.push(format!("{name} ({}) {trouble}; {score}", marks.file));
        }
        (self.sheet.with(self.column, scores), notes)
    }

    fn body(&self) -> impl Iterator<Item = usize> + use<> {
        self.header + 1..self.sheet.rows.len()
    }

    fn heading(&self, name: &str) -> Option<usize> {
        self.sheet.rows[self.header].iter().position(|cell| cell.text.eq_ignore_ascii_case(name))
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        self.sheet.rows.get(row).and_then(|cells| cells.get(column)).map_or("", |cell| &cell.text)
    }
}

fn quoted<'a>(cells: impl Iterator<Item = &'a Cell>) -> String {
    cells.map(|cell| format!("'{}'", cell.text)).collect::<Vec<_>>().join(", ")
}
