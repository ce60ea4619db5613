//! From a row's fields to its puzzle.

use std::borrow::Cow;
use std::collections::HashMap;

use super::aliases::{self, Alias, Trust};
use super::answer::{Answer, answers};
use super::field::unlisted;
use super::{Field, Row, RowError};
use crate::check::{Checker, PegBase};
use crate::notation::Names;
use crate::words::{excerpt, quoted};
use crate::{Puzzle, PuzzleBuilder, PuzzleError};

const PUZZLE_FIELDS: [Field; 5] = [Field::Disks, Field::Pegs, Field::From, Field::To, Field::Rules];

/// Where rows keep their fields, and what stands in for a missing one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Columns {
    names: HashMap<Field, String>,
    defaults: HashMap<Field, String>,
}

/// A value for one field of the puzzle, as given by a row, its problem or a question's text.
struct Claim {
    field: Field,
    text: String,
    /// Where the value came from, for errors: `the row`, say, or an alias's name in quotes.
    source: Cow<'static, str>,
}

impl From<Alias> for Claim {
    fn from(Alias { field, path, text, .. }: Alias) -> Self {
        Self { field, text, source: quoted(&path).into() }
    }
}

impl Columns {
    /// Looks for `field` under this name, and under no other.
    pub fn rename(mut self, field: Field, name: impl Into<String>) -> Self {
        self.names.insert(field, name.into());
        self
    }

    /// The value of `field` for rows that do not give one.
    pub fn or(mut self, field: Field, value: impl Into<String>) -> Self {
        self.defaults.insert(field, value.into());
        self
    }

    /// The name under which `field` is looked for.
    pub fn name(&self, field: Field) -> &str {
        self.names.get(&field).map_or(field.as_str(), String::as_str)
    }

    /// A checker for the row's puzzle, and the text to check. A null response is an empty text; of
    /// content blocks, a message, a chat or a provider's whole reply, the text is what the
    /// assistant said last, without its thinking.
    ///
    /// Fails if the row does not fix one valid puzzle, has no response, says that its request
    /// failed, or has several samples. For several samples, use a [`Grader`](super::Grader).
    pub fn read(&self, row: &Row) -> Result<(Checker, String), RowError> {
        let [answer] = (answers(row, self.response_field(row)).try_into())
            .map_err(|all: Vec<_>| RowError::SeveralSamples(all.len()))?;
        let Answer { text, is_cut_off } = answer?;
        Ok((self.checker(row)?.cut_off(is_cut_off), text))
    }

    /// A checker for the row's puzzle. Fails unless the row fixes one that is valid.
    pub fn checker(&self, row: &Row) -> Result<Checker, RowError> {
        self.checker_with(row, None)
    }

    pub(super) fn is_renamed(&self, field: Field) -> bool {
        self.names.contains_key(&field)
    }

    /// The batch services of Anthropic and Bedrock have names of their own for the response.
    pub(super) fn response_field(&self, row: &Row) -> &str {
        match self.name(Field::Response) {
            "response"
                if ["custom_id", "result", "result.type"]
                    .iter()
                    .all(|name| row.value(name).is_some()) =>
            {
                "result"
            }
            "response" if row.value("modelOutput").is_some() => "modelOutput",
            name => name,
        }
    }

    /// A checker for the puzzle that a row, its problem and their questions fix together.
    pub(super) fn checker_with(
        &self,
        row: &Row,
        problem: Option<&Row>,
    ) -> Result<Checker, RowError> {
        let (mut claims, mut hints) = (Vec::new(), Vec::new());
        for (source, row) in [("the row", Some(row)), ("its problem", problem)] {
            row.inspect(|row| self.collect(row, source, &mut claims, &mut hints));
        }
        let asked = claims.iter().filter(|claim| claim.field == Field::Question);
        let asked: Vec<_> =
            asked.filter_map(|claim| from_question(&claim.text)).flatten().collect();
        let has_question = !asked.is_empty();
        claims.extend(asked);
        let pegs = claims.iter().find(|claim| claim.field == Field::Pegs).map(|claim| &claim.text);
        let pegs = pegs.or(self.defaults.get(&Field::Pegs));
        let pegs = pegs.and_then(|text| self.whole_number(Field::Pegs, text).ok()).unwrap_or(3);
        claims.extend(hints.extract_if(.., |hint| hint.is_position(pegs)).map(Claim::from));
        let first = |field| claims.iter().find(|claim| claim.field == field);
        let given = |field| match (first(field), field) {
            (Some(claim), _) => Some(claim.text.clone()),
            (None, Field::Rules) if has_question => Some("classic".into()),
            (None, Field::PegBase) if has_question => Some("1".into()),
            _ => None,
        };
        let checker = self.build(&given);
        // `C` and `CCC` can be the same goal, so two claims are compared by the puzzles they build.
        let agrees = |field, text: &String| {
            let other =
                self.build(&|one| if one == field { Some(text.clone()) } else { given(one) });
            matches!((&checker, other), (Ok(one), Ok(other)) if one.puzzles() == other.puzzles())
        };
        for claim in claims.iter().filter(|claim| PUZZLE_FIELDS.contains(&claim.field)) {
            if let Some(known) = first(claim.field).filter(|known| known.text != claim.text)
                && !agrees(claim.field, &claim.text)
            {
                let name = quoted(self.name(claim.field));
                return Err(RowError::Disagreement(
                    format!("{} gives {name} as {}", known.source, excerpt(&known.text, 40)),
                    format!("{} has {}", claim.source, excerpt(&claim.text, 40)),
                ));
            }
        }
        let is_open = |field| given(field).is_none() && !self.defaults.contains_key(&field);
        if is_open(Field::From)
            && !self.is_renamed(Field::From)
            && problem.is_none()
            && aliases::is_generated(row)
        {
            return Err(RowError::LacksProblem);
        }
        let is_doubt = |Alias { field, text, trust, .. }: &Alias| {
            let could_be = |own: &Checker| aliases::could_be(*field, text, &own.puzzles()[0]);
            is_open(*field)
                && (*trust == Trust::Odd || checker.as_ref().is_ok_and(could_be))
                && !agrees(*field, text)
        };
        if let Some(Alias { field, path, text, .. }) = hints.into_iter().find(is_doubt) {
            let (value, needed) = (excerpt(&text, 40), field.as_str());
            return Err(RowError::SeemsPuzzle { field: quoted(&path), value, needed });
        }
        let aliased =
            claims.iter().map(|claim| &claim.source[..]).filter(|source| source.starts_with('\''));
        checker.map_err(|error| match aliased.collect::<Vec<_>>().join(", ") {
            fields if fields.is_empty() => error,
            fields => RowError::Aliased { fields, error: error.into() },
        })
    }

    /// Adds the row's definite puzzle fields to `claims`, and its doubtful aliases to `hints`.
    fn collect(
        &self,
        row: &Row,
        source: &'static str,
        claims: &mut Vec<Claim>,
        hints: &mut Vec<Alias>,
    ) {
        for field in
            PUZZLE_FIELDS.into_iter().chain([Field::PegBase, Field::PegNames, Field::Question])
        {
            let text = row.text(self.name(field)).filter(|text| !text.trim().is_empty());
            claims.extend(text.map(|text| Claim { field, text, source: source.into() }));
        }
        let response = self.response_field(row);
        let is_taken = |path: &str| {
            let mut taken = self.names.values().map(String::as_str).chain([response]);
            taken.any(|name| name.eq_ignore_ascii_case(path))
        };
        for alias in
            aliases::of(row, &is_taken).into_iter().filter(|alias| !self.is_renamed(alias.field))
        {
            match alias {
                Alias { trust: Trust::Sure, .. } => claims.push(alias.into()),
                hint => hints.push(hint),
            }
        }
    }

    fn build(&self, given: &dyn Fn(Field) -> Option<String>) -> Result<Checker, RowError> {
        let value = |field| given(field).or_else(|| self.defaults.get(&field).cloned());
        let number = |field, text: Option<String>| {
            text.map(|text| self.whole_number(field, &text)).transpose()
        };

        let mut builder = Puzzle::builder();
        let pegs = number(Field::Pegs, value(Field::Pegs))?.unwrap_or(3);
        builder = builder.pegs(pegs);
        builder = set(builder, value(Field::From), PuzzleBuilder::start);
        builder = set(builder, value(Field::To), PuzzleBuilder::goal);
        builder =
            set(builder, value(Field::Rules).map(|rules| unlisted(&rules)), PuzzleBuilder::rules);
        builder = set(builder, number(Field::Disks, given(Field::Disks))?, PuzzleBuilder::disks);
        let checker = match Checker::new(&builder)? {
            checker if checker.disks().is_some() => checker,
            _ => {
                let disks = number(Field::Disks, value(Field::Disks))?;
                Checker::new(&builder.disks(disks.ok_or(PuzzleError::DisksMissing)?))?
            }
        };
        let names = value(Field::PegNames).map(|list| Names::parse(&list, pegs)).transpose()?;
        let checker = checker.names(names.unwrap_or_default());
        match number(Field::PegBase, value(Field::PegBase))? {
            None => Ok(checker),
            Some(0) => Ok(checker.peg_base(PegBase::Zero)),
            Some(1) => Ok(checker.peg_base(PegBase::One)),
            Some(other) => Err(self.bad_value(Field::PegBase, &other.to_string(), "0 or 1")),
        }
    }

    /// Spreadsheets and data frames write 3 as `3.0` or `3,00`.
    fn whole_number(&self, field: Field, text: &str) -> Result<usize, RowError> {
        let number = text.trim().trim_end_matches(",00").parse().ok();
        let whole =
            number.filter(|number: &f64| (0.0..1e9).contains(number) && number.fract() == 0.0);
        whole
            .map(|number| number as usize)
            .ok_or_else(|| self.bad_value(field, text, "a small whole number"))
    }

    fn bad_value(&self, field: Field, text: &str, expected: &'static str) -> RowError {
        RowError::BadValue { field: quoted(self.name(field)), value: excerpt(text, 40), expected }
    }
}

fn set<T>(
    builder: PuzzleBuilder,
    value: Option<T>,
    setter: fn(PuzzleBuilder, T) -> PuzzleBuilder,
) -> PuzzleBuilder {
    value.into_iter().fold(builder, setter)
}

/// Reads "…with 5 disks and 4 pegs. Move all disks from Peg 4 to Peg 2…".
fn from_question(question: &str) -> Option<[Claim; 4]> {
    let words: Vec<_> =
        question.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let (disks, pegs) = words.windows(6).find_map(|words| match words {
        ["with", disks, "disks" | "disk", "and", pegs, "pegs"] => Some((*disks, *pegs)),
        _ => None,
    })?;
    let (from, to) = words.windows(7).find_map(|words| match words {
        ["disks", "from", "Peg", from, "to", "Peg", to] => Some((*from, *to)),
        _ => None,
    })?;
    let fields = [(Field::Disks, disks), (Field::Pegs, pegs), (Field::From, from), (Field::To, to)];
    Some(fields.map(|(field, text)| Claim {
        field,
        text: text.into(),
        source: "the question".into(),
    }))
}
