//! A format resolved for one puzzle: the exact bytes around and inside each move.

use num_bigint::BigUint;

use super::template::Part;
use super::{Format, Names, NotationError, Template, csv_cell};
use crate::puzzle::Board;
use crate::words::quoted;
use crate::{Move, Peg, Rules};

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    format: Format,
    parts: Vec<Part>,
    /// Each peg as this format writes it.
    pegs: Vec<String>,
}

impl Layout {
    pub fn new(format: &Format, names: &Names, rules: &Rules) -> Result<Self, NotationError> {
        let (parts, pegs) = (parts(format, rules), rules.pegs());
        if pegs != 3 && parts.contains(&Part::Via) {
            return Err(NotationError::NoThirdPeg(pegs));
        }
        let pegs = Peg::first(pegs).map(|peg| peg_text(format, names, peg));
        Ok(Self { format: format.clone(), parts, pegs: pegs.collect::<Result<_, _>>()? })
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn peg_texts(&self) -> &[String] {
        &self.pegs
    }

    /// What comes before a list of `moves` moves.
    pub fn header(&self, moves: &BigUint) -> String {
        match self.format {
            Format::Pairs => format!("{moves}\n"),
            Format::Triples => "moves = [".into(),
            Format::Json => "[".into(),
            Format::Csv => "disk,from,to\n".into(),
            _ => String::new(),
        }
    }

    /// What comes before every move but the first.
    pub fn separator(&self) -> &'static str {
        match self.format {
            Format::Triples => ", ",
            Format::Json => ",",
            _ => "",
        }
    }

    pub fn footer(&self, is_empty: bool) -> &'static str {
        match self.format {
            Format::Json if !is_empty => "\n]\n",
            Format::Json | Format::Triples => "]\n",
            _ => "",
        }
    }

    /// How often each move shows its step number.
    pub fn steps_shown(&self) -> usize {
        self.parts.iter().filter(|part| **part == Part::Step).count()
    }

    /// Whether a move's text depends on the disks beneath it.
    pub fn shows_neighbours(&self) -> bool {
        self.format == Format::Pddl
    }

    /// Appends a move that is about to be played on `board`; `number` appends its step number.
    #[inline]
    pub fn write(
        &self,
        step: Move,
        board: &Board,
        text: &mut Vec<u8>,
        mut number: impl FnMut(&mut Vec<u8>),
    ) {
        let peg = |peg: Peg, text: &mut Vec<u8>| {
            text.extend_from_slice(self.pegs[peg.index()].as_bytes())
        };
        let disk = |disk: usize, text: &mut Vec<u8>| {
            text.extend_from_slice(itoa::Buffer::new().format(disk).as_bytes());
        };
        let object = |support: Option<usize>, floor: Peg, text: &mut Vec<u8>| match support {
            Some(support) => {
                text.push(b'd');
                disk(support, text);
            }
            None => peg(floor, text),
        };
        for part in &self.parts {
            match part {
                Part::Text(literal) => text.extend_from_slice(literal.as_bytes()),
                Part::Step => number(text),
                Part::Disk => disk(step.disk, text),
                Part::From => peg(step.from, text),
                Part::To => peg(step.to, text),
                Part::Via => peg(Peg::third(step.from, step.to), text),
                Part::Under => object(board.below(step.disk), step.from, text),
                Part::Onto => object(board.top(step.to), step.to, text),
                Part::Route => [step.from, step.to].into_iter().for_each(|end| {
                    text.push(b' ');
                    peg(end, text);
                }),
            }
        }
    }

    /// About how many bytes a move takes, where step numbers have `digits` digits.
    pub fn bytes_per_move(&self, digits: usize) -> usize {
        let peg = self.pegs.iter().map(String::len).sum::<usize>() / self.pegs.len();
        let bytes = self.parts.iter().map(|part| match part {
            Part::Text(literal) => literal.len(),
            Part::Step => digits,
            Part::Disk => 1,
            Part::From | Part::To | Part::Via => peg,
            Part::Under | Part::Onto => 2,
            Part::Route => 2 * (1 + peg),
        });
        bytes.sum::<usize>() + self.separator().len()
    }
}

fn parts(format: &Format, rules: &Rules) -> Vec<Part> {
    let text = |text: &str| Part::Text(text.into());
    let template = match format {
        Format::Text => "Move disk {disk} from {from} to {to}\n",
        Format::Rods => "Moved disk {disk} from rod {from} to rod {to}\n",
        Format::Using => "Move 1 disk from {from} to {to} using {via}.\n",
        Format::Pairs => "{from} {to}\n",
        Format::Triples => "[{disk}, {from}, {to}]",
        Format::Json => "\n{\"disk\":{disk},\"from\":{from},\"to\":{to}}",
        Format::Jsonl => "{\"disk\":{disk},\"from\":{from},\"to\":{to}}\n",
        Format::Csv => "{disk},{from},{to}\n",
        Format::Pddl => {
            let objects =
                [text("(move d"), Part::Disk, text(" "), Part::Under, text(" "), Part::Onto];
            // The domain for restricted rules has the two pegs as further parameters.
            let route = (!rules.is_classic()).then_some(Part::Route);
            return objects.into_iter().chain(route).chain([text(")\n")]).collect();
        }
        Format::Template(template) => return [&template.parts[..], &[text("\n")]].concat(),
    };
    template.parse::<Template>().expect("the built-in templates are valid").parts
}

fn peg_text(format: &Format, names: &Names, peg: Peg) -> Result<String, NotationError> {
    let name = names.of(peg);
    Ok(match (format, names.given(peg)) {
        (Format::Pairs, None) => (peg.index() + 1).to_string(),
        (Format::Triples, None) => peg.index().to_string(),
        (Format::Pddl, None) => format!("peg{}", peg.index() + 1),
        (Format::Pddl, Some(name)) if !is_pddl_name(name) => {
            return Err(NotationError::NotAPddlName(quoted(name)));
        }
        (Format::Triples | Format::Json | Format::Jsonl, _) => {
            serde_json::Value::from(name).to_string()
        }
        (Format::Csv, _) => csv_cell(&name).into_owned(),
        _ => name.into_owned(),
    })
}

fn is_pddl_name(name: &str) -> bool {
    let is_disk =
        name.strip_prefix(['d', 'D']).is_some_and(|number| number.parse::<usize>().is_ok());
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        && !is_disk
}
