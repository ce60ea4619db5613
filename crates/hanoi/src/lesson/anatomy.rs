//! The structure of a student's recursive function, as read from its source. The printed moves
//! suggest [`Slip`]s; this module keeps those that the source really has, and finds their lines.

use super::bug::{Bug, Diagnosis, Line};
use super::recursion::{Argument, Recursion, Role, Statement, Test};
use super::slip::{Prints, Slip};
use crate::words::quoted;

/// Only this many of a function's first parameters are tried as pegs.
const MOST_PARAMETERS: usize = 8;
/// How parameters' names begin, for the source, the spare and the target.
const ROLE_WORDS: [&[&str]; 3] = [
    &["source", "src", "from", "fro", "frm", "start", "orig", "begin", "init"],
    &["spare", "aux", "help", "via", "temp", "tmp", "mid", "us", "other", "inter", "buf", "by"],
    &["target", "dest", "des", "dst", "to", "end", "goal", "fin"],
];

/// The parts of a function that calls itself. *Size* means its number of disks. The default is for
/// code that has no such function.
#[derive(Clone, Debug, Default)]
pub struct Anatomy {
    /// The function's name.
    pub name: String,
    /// The name of the parameter for the number of disks.
    pub size: String,
    /// The names of the other parameters, in order.
    pub parameters: Vec<String>,
    /// Each base-case test, with the largest size that it accepts: 1 for `n <= 1`.
    pub tests: Vec<(Line, i32)>,
    /// Its calls of itself, in order.
    pub calls: Vec<SelfCall>,
    /// The statements that may make a move, in order.
    pub moves: Vec<MoveStatement>,
    /// The call that first gives it its pegs, where that is certain.
    pub outer: Option<Line>,
}

/// A call that the function makes to itself.
#[derive(Clone, Debug)]
pub struct SelfCall {
    /// Where it begins.
    pub line: Line,
    /// What it adds to the size, where that can be told.
    pub change: Option<i32>,
    /// What it gives for each of [`Anatomy::parameters`].
    pub terms: Vec<Term>,
    /// Whether the moves that it returns or yields are thrown away.
    pub is_dropped: bool,
}

/// An argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The one of [`Anatomy::parameters`] at this index.
    Parameter(usize),
    /// A constant, such as `"A"` or `2`.
    Fixed,
    /// Anything else, such as `6 - source - target`.
    Computed,
}

/// A statement that uses parameters, and so may make a move.
#[derive(Clone, Debug)]
pub struct MoveStatement {
    /// Where it begins.
    pub line: Line,
    /// The indices of the parameters that it uses, in order.
    pub uses: Vec<usize>,
    /// How many of the function's own calls come before it; `None` in a base case.
    pub calls_before: Option<usize>,
    /// Whether it passes the pegs to a helper or stores them in a list, so that the fault may be elsewhere.
    pub is_handed_on: bool,
}

/// The indices of the parameters taken as source, spare and target. A computed spare has none.
type Cast = [Option<usize>; 3];

/// The role that a name such as `fromRod` or `aux_peg` suggests: 0 for the source, 1 for the spare and 2
/// for the target.
pub fn role_by_name(name: &str) -> Option<usize> {
    let spaced: String = name
        .chars()
        .flat_map(|c| [c.is_uppercase().then_some(' '), Some(c.to_ascii_lowercase())])
        .flatten()
        .collect();
    let has = |starts: &&[&str]| {
        let words = spaced.split(|c: char| !c.is_alphabetic());
        words
            .filter(|word| *word != "tower")
            .any(|word| starts.iter().any(|it| word.starts_with(it)))
    };
    ROLE_WORDS.iter().position(has)
}

impl Anatomy {
    /// Which of its parameters are most likely the source, the spare and the target.
    pub fn roles(&self) -> Option<[Option<usize>; 3]> {
        self.named_roles().or(self.casts().min_by_key(|&cast| self.unlikeliness(cast)))
    }

    /// Whether another assignment of roles fits as well as [`Self::roles`], which is then only a guess.
    pub fn has_unclear_roles(&self) -> bool {
        let best = self.roles().map(|cast| self.unlikeliness(cast));
        self.named_roles().is_none()
            && self.casts().filter(|&cast| Some(self.unlikeliness(cast)) == best).count() > 1
    }

    /// The roles, if the names tell each of them.
    fn named_roles(&self) -> Option<Cast> {
        let only = |role| {
            let mut named = (0..self.parameters.len())
                .filter(|&at| role_by_name(&self.parameters[at]) == Some(role));
            named.next().filter(|_| named.next().is_none())
        };
        Some([0, 1, 2].map(only)).filter(|cast| !cast.contains(&None))
    }

    /// A penalty for a cast: its oddity, 2 for each wrong call, and 3 if the source is not the first peg.
    fn unlikeliness(&self, cast: Cast) -> usize {
        let (right, is_late) = (Recursion::TEXTBOOK, cast[0] > cast.into_iter().flatten().min());
        2 * self.wrong_calls(cast, &right) + self.oddity(cast, &right) + 3 * usize::from(is_late)
    }

    /// The diagnosis of `slips`, each in the student's own terms, if the code has them all. Together they
    /// make the `recursion`.
    pub(crate) fn confirm(&self, slips: &[Slip], recursion: &Recursion) -> Option<Vec<Diagnosis>> {
        let is_outer = |slip: &Slip| slip.bug() == Bug::OuterCall;
        if slips.len() > 1 && self.outer.is_none() && slips.iter().any(is_outer) {
            return None;
        }
        let casts = self.casts().filter(|&cast| self.wrong_calls(cast, recursion) == 0);
        let cast = casts.min_by_key(|&cast| self.oddity(cast, recursion));
        let names = cast.unwrap_or_default().map(|index| Some(&self.parameters[index?][..]));
        let confirm = |slip: &Slip| {
            let Diagnosis { bug, finding, hint, .. } = slip.diagnosis_for(names);
            Some(Diagnosis {
                bug,
                finding,
                hint: hint + &self.legend(names),
                lines: self.lines(*slip, cast)?,
            })
        };
        slips.iter().map(confirm).collect()
    }

    /// For a recursion that fails, and has a constant where a call needs a peg.
    pub(crate) fn fixed_pegs(&self) -> Option<Diagnosis> {
        let ([first, second], cast) = (&self.calls[..], self.roles()?) else { return None };
        let is_fixed =
            |call: &SelfCall| cast.iter().flatten().any(|&at| call.terms[at] == Term::Fixed);
        let some = [first, second].map(is_fixed);
        let lines = self.calls.iter().filter(|call| is_fixed(call)).map(|call| call.line.clone());
        some.contains(&true)
            .then(|| Diagnosis { lines: lines.collect(), ..Slip::FixedCalls(some).diagnosis() })
    }

    fn casts(&self) -> impl Iterator<Item = Cast> {
        let all = 0..self.parameters.len().min(MOST_PARAMETERS);
        let ends =
            all.clone().flat_map(move |source| all.clone().map(move |target| (source, target)));
        let may_lack_spare = !self.calls.is_empty() || self.parameters.len() == 2;
        let spares = (0..self.parameters.len().min(MOST_PARAMETERS))
            .map(Some)
            .chain(may_lack_spare.then_some(None));
        let casts = ends.flat_map(move |(source, target)| {
            spares.clone().map(move |spare| [Some(source), spare, Some(target)])
        });
        casts.filter(|[source, spare, target]| {
            source != spare && spare != target && source != target
        })
    }

    /// How many of the recursion's calls the code does not make with the same pegs.
    fn wrong_calls(&self, cast: Cast, recursion: &Recursion) -> usize {
        let index = |statement: &Statement| match statement {
            Statement::FirstCall => Some(0),
            Statement::SecondCall => Some(1),
            Statement::Move => None,
        };
        let mut meant: Vec<_> = recursion.body.iter().flatten().filter_map(index).collect();
        // A call whose result is dropped is as good as missing.
        let mut made: Vec<_> = self.calls.iter().collect();
        made.retain(|call| !call.is_dropped || meant.len() == self.calls.len());
        let surplus = made.len().abs_diff(meant.len());
        meant.truncate(made.len());
        let differs = |(call, index): &(&SelfCall, usize)| {
            cast.iter().zip(recursion.calls[*index].pegs).any(|(at, argument)| {
                let term = match argument {
                    Argument::Parameter(role) => {
                        cast[role as usize].map_or(Term::Computed, Term::Parameter)
                    }
                    Argument::Fixed(_) => Term::Fixed,
                };
                at.is_some_and(|at| call.terms[at] != term)
            })
        };
        surplus + made.into_iter().zip(meant).filter(differs).count()
    }

    /// A penalty for how badly names and moves suit a cast: 2 for each parameter named for another role,
    /// plus, for the best move statement, 2 if it uses other pegs or 1 if it has them in another order.
    fn oddity(&self, cast: Cast, recursion: &Recursion) -> usize {
        let misnamed =
            self.parameters.iter().enumerate().filter(|&(at, name)| {
                role_by_name(name).is_some_and(|role| cast[role] != Some(at))
            });
        let meant = recursion.print.pegs.map(|argument| match argument {
            Argument::Parameter(role) => Some(role),
            Argument::Fixed(_) => None,
        });
        let meant: Vec<_> = meant.into_iter().flatten().collect();
        let unlike = |statement: &MoveStatement| match statement.roles(cast) {
            roles if roles.starts_with(&meant) => roles.len() - meant.len(),
            roles if meant.iter().all(|role| roles.contains(role)) => 1,
            _ => 2,
        };
        2 * misnamed.count() + self.moves.iter().map(unlike).min().unwrap_or(0)
    }

    /// The lines that have the slip, as far as they are certain; `None` if the code does not have
    /// it. `cast` is `None` if no assignment of roles makes the code's calls match the slip's.
    fn lines(&self, slip: Slip, cast: Option<Cast>) -> Option<Vec<Line>> {
        let calls = |is_wanted: &dyn Fn(usize, &SelfCall) -> bool| -> Vec<_> {
            let wanted = self.calls.iter().enumerate().filter(|(at, call)| is_wanted(*at, call));
            wanted.map(|(_, call)| call.line.clone()).collect()
        };
        let test = |is_wanted: &dyn Fn(i32) -> bool| {
            Some(vec![self.tests.iter().find(|(_, most)| is_wanted(*most))?.0.clone()])
        };
        let has_other_calls = cast.is_none() && self.calls.len() <= 2 && self.parameters.len() >= 2;
        match slip {
            Slip::Disk(prints, _) => {
                Some(self.moves_at(prints, cast, |roles| !roles.is_empty()).unwrap_or_default())
            }
            Slip::MissingCalls([true, true]) if self.calls.is_empty() => Some(Vec::new()),
            _ if self.calls.is_empty() => None,
            // A recursion with no end never gets to show its pegs.
            _ if has_other_calls && slip.bug() != Bug::EndlessRecursion => None,
            Slip::MissingCalls(_) => cast.map(|_| calls(&|_, call| call.is_dropped)),
            Slip::CallPegs(index, _) => cast.map(|_| calls(&|at, _| at == index)),
            Slip::FixedCalls(some) => cast.map(|_| calls(&|at, _| some.get(at) == Some(&true))),
            Slip::Order(order) => {
                let place = order.iter().position(|statement| *statement == Statement::Move);
                let mut moves = self.moves.iter().filter(|one| one.calls_before == place);
                let moved = moves.find(|one| cast.is_some_and(|cast| one.roles(cast).len() > 1))?;
                Some(if place == Some(1) { calls(&|_, _| true) } else { vec![moved.line.clone()] })
            }
            // A function that computes its spare cannot have been passed a wrong one.
            Slip::OuterPegs([source, spare, target])
                if cast.is_some_and(|cast| cast[1].is_none())
                    && (spare == source || spare == target) =>
            {
                None
            }
            Slip::OuterPegs(_) => Some(self.outer.iter().cloned().collect()),
            Slip::MovePegs(prints, pegs) => self.moves_at(prints, cast, |roles| {
                let is_usual = roles == [Role::Source, Role::Target];
                let is_shown = !roles.is_empty() && roles.iter().all(|role| pegs.contains(role));
                is_usual || roles.len() == 3 || is_shown
            }),
            Slip::FixedMove(prints, _) => self.moves_at(prints, cast, |roles| roles.len() < 2),
            Slip::Base(base) => {
                let (Test::Equals(disks) | Test::AtMost(disks)) = base.test;
                let has_move =
                    self.moves.iter().any(|one| one.calls_before.is_none() && !one.uses.is_empty());
                test(&|most| most == disks && (base.print.is_none() || has_move))
            }
            Slip::FallsThrough | Slip::NoReturn => test(&|most| most == 1),
            Slip::NoBase => self.tests.is_empty().then(Vec::new),
            Slip::Change(index, change) => {
                let call = self.calls.get(index).filter(|call| call.change == Some(change))?;
                Some(vec![call.line.clone()])
            }
        }
    }

    /// The lines of the move statements that `prints` selects and that are certainly at fault. `may_be_wrong`
    /// judges one by the roles that it uses. `None` if that clears them all, which rules the slip out.
    fn moves_at(
        &self,
        prints: Prints,
        cast: Option<Cast>,
        may_be_wrong: impl Fn(&[Role]) -> bool,
    ) -> Option<Vec<Line>> {
        let Some(cast) = cast else { return Some(Vec::new()) };
        let mut lines = Vec::new();
        for (part, is_base) in [(Prints::Base, true), (Prints::Middle, false)] {
            let mut own: Vec<_> =
                self.moves.iter().filter(|one| one.calls_before.is_none() == is_base).collect();
            if own.is_empty() || ![part, Prints::Both].contains(&prints) {
                continue;
            }
            own.retain(|one| may_be_wrong(&one.roles(cast)));
            match own[..] {
                [] => return None,
                // Its helper may be the one at fault.
                [only]
                    if only.is_handed_on
                        && (only.roles(cast) == [Role::Source, Role::Target]
                            || only.roles(cast).len() > 2) => {}
                [only] => lines.push(only.line.clone()),
                _ => {}
            }
        }
        Some(lines)
    }

    /// A sentence that maps the student's names to the hints' words: "In your function, 'a' is the source."
    fn legend(&self, names: [Option<&str>; 3]) -> String {
        let pegs = Role::ALL.into_iter().zip(names).filter_map(|(role, name)| {
            Some((name.filter(|name| *name != role.name())?, role.in_words()))
        });
        let size = Some((&self.size[..], "the number of disks"))
            .filter(|(name, _)| !["n", ""].contains(name));
        let parts = size.into_iter().chain(pegs).enumerate().map(|(at, (name, meaning))| {
            format!("{} {}{meaning}", quoted(name), if at == 0 { "is " } else { "" })
        });
        match &parts.collect::<Vec<_>>()[..] {
            [] => String::new(),
            [only] => format!("\nIn your function, {only}."),
            [others @ .., last] => format!("\nIn your function, {} and {last}.", others.join(", ")),
        }
    }
}

impl MoveStatement {
    /// The roles that it uses, each once, in order.
    fn roles(&self, cast: Cast) -> Vec<Role> {
        let role =
            |&at: &usize| Role::ALL.into_iter().find(|&role| cast[role as usize] == Some(at));
        self.uses.iter().filter_map(role).collect()
    }
}
