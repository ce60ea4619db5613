use super::Names;
use crate::words::counted;
use crate::{Illegal, Peg, Position, Rules};

/// As much of a move as is known, which may break a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub disk: Option<usize>,
    pub from: Option<Peg>,
    pub to: Option<Peg>,
}

impl Attempt {
    /// The rule that it breaks, as a clause: `disk 2 cannot go on the smaller disk 1`.
    pub fn explain(
        self,
        reason: Illegal,
        position: &Position,
        rules: &Rules,
        names: &Names,
    ) -> String {
        let (from, to) = (self.from.unwrap_or(Peg::A), self.to.unwrap_or(Peg::A));
        // "Disk 2 is on 3" would not say what the 3 is.
        let name = |peg| match names.of(peg) {
            number if number.parse::<u32>().is_ok() => format!("peg {number}"),
            name => name.into(),
        };
        let [source, target] = [from, to].map(name);
        let [top, landing] = [from, to].map(|peg| position.top(peg).unwrap_or_default());
        let disk = self.disk.unwrap_or(top);
        match reason {
            Illegal::NoSuchPeg => {
                let (first, last) = (names.of(Peg::A), names.of(Peg::at(rules.pegs() - 1)));
                format!("it names a peg that is not among the {}, {first} to {last}", rules.pegs())
            }
            Illegal::NoSuchDisk => format!(
                "it names a disk that does not exist; the puzzle has {}",
                counted(position.disks(), "disk")
            ),
            Illegal::SamePeg => format!("it goes from {source} to the same peg"),
            Illegal::EmptyPeg => format!("there is no disk on {source}"),
            Illegal::NotOnTop => match position.peg_of(disk) {
                Some(peg) if peg != from => {
                    format!("disk {disk} is on {}, not on {source}", name(peg))
                }
                _ if disk != top => format!("disk {disk} is not on top of {source}; disk {top} is"),
                _ => format!(
                    "it does not name what lies directly under disk {disk}, on {source} and on {target}{}",
                    if rules.is_classic() { "" } else { ", or it names other pegs" }
                ),
            },
            Illegal::LargerOnSmaller => {
                format!("disk {disk} cannot go on the smaller disk {landing}")
            }
            Illegal::ForbiddenMove => {
                let rules = names.of_rules(rules);
                format!("the rules ({rules}) allow no move from {source} to {target}")
            }
        }
    }
}
