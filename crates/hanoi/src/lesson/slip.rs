//! A *slip* is one change to a correct recursion that learners make by mistake. Its kind is a [`Bug`].
//!
//! A new one needs a variant here, and a program in `tests/library/support/programs.rs`.

use super::bug::{Bug, Diagnosis};
use super::recursion::{Argument, Base, Number, Print, Recursion, Role, Statement, Test};
use crate::words::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    /// The recursive call with this index is given these parameters.
    CallPegs(usize, [Role; 3]),
    OuterPegs([Role; 3]),
    MovePegs(Prints, [Role; 2]),
    Order([Statement; 3]),
    /// The first call, the second, or both are left out.
    MissingCalls([bool; 2]),
    /// The base case is replaced by this wrong one.
    Base(Base),
    /// The base case for one disk does not return, but one for no disks ends the recursion.
    FallsThrough,
    NoBase,
    NoReturn,
    /// The recursive call with this index passes `n` plus this amount, instead of `n - 1`.
    Change(usize, i32),
    Disk(Prints, Number),
    /// The first call, the second, or both pass constants such as `"A"` instead of the parameters.
    FixedCalls([bool; 2]),
    /// The move prints a constant for its source, its target, or both.
    FixedMove(Prints, [bool; 2]),
}

/// Which print statements have the slip: the one between the calls, the base case's, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prints {
    Middle,
    Base,
    Both,
}

const SOME: [[bool; 2]; 3] = [[true, false], [false, true], [true, true]];

impl Slip {
    /// Every slip that changes `right`, one of [`Recursion::STYLES`].
    pub fn all(right: &Recursion) -> Vec<Self> {
        let pairs = Role::ALL.into_iter().flat_map(|one| Role::ALL.map(|other| [one, other]));
        let triples = pairs.clone().flat_map(|[one, two]| Role::ALL.map(|three| [one, two, three]));
        let mut slips: Vec<_> = triples
            .flat_map(|pegs| {
                [Self::CallPegs(0, pegs), Self::CallPegs(1, pegs), Self::OuterPegs(pegs)]
            })
            .collect();
        let (first, step, second) = (Statement::FirstCall, Statement::Move, Statement::SecondCall);
        let orders = [
            [step, first, second],
            [first, second, step],
            [second, step, first],
            [step, second, first],
            [second, first, step],
        ];
        slips.extend(orders.map(Self::Order));
        slips.extend(
            SOME.into_iter().flat_map(|some| [Self::MissingCalls(some), Self::FixedCalls(some)]),
        );
        slips.extend([
            Self::NoBase,
            Self::Change(0, 0),
            Self::Change(1, 0),
            Self::Change(0, 1),
            Self::Change(1, 1),
        ]);

        let at = |test, print| Self::Base(Base { test, print, returns: true });
        let prints: &[_] = match right.bases[0].and_then(|base| base.print) {
            None => {
                slips.extend(
                    [Test::Equals(1), Test::Equals(-1), Test::AtMost(2)].map(|test| at(test, None)),
                );
                &[Prints::Middle]
            }
            Some(print) => {
                for print in [print, right.print] {
                    slips.extend(
                        [Test::Equals(0), Test::AtMost(2)].map(|test| at(test, Some(print))),
                    );
                }
                slips.extend([Self::NoReturn, Self::FallsThrough]);
                &[Prints::Middle, Prints::Base, Prints::Both]
            }
        };
        for &prints in prints {
            slips.extend(pairs.clone().map(|pegs| Self::MovePegs(prints, pegs)));
            slips.extend(SOME.map(|some| Self::FixedMove(prints, some)));
            let numbers = [Number::Tower, Number::One, Number::Own(1), Number::Own(-1)];
            slips.extend(numbers.map(|number| Self::Disk(prints, number)));
        }
        slips.retain(|slip| slip.applied_to(*right) != *right);
        slips
    }

    /// The slips in a known recursion's base case, order, calls and move pegs, in the order in
    /// which they are best mended.
    pub fn of(recursion: &Recursion) -> Vec<Self> {
        let (right, Recursion { bases, body, mut calls, print, .. }) =
            (Recursion::TEXTBOOK, *recursion);
        let mut order = body.map(|statement| statement.unwrap_or(Statement::Move));
        if calls == [right.calls[1], right.calls[0]] && body == right.body {
            calls.reverse();
            order.reverse();
        }
        let role = |(Argument::Parameter(role) | Argument::Fixed(role))| role;
        let slips = [
            bases[0].map_or(Self::NoBase, Self::Base),
            Self::Change(0, calls[0].change),
            Self::Change(1, calls[1].change),
            Self::Order(order),
            Self::CallPegs(0, calls[0].pegs.map(role)),
            Self::MovePegs(Prints::Middle, print.pegs.map(role)),
            Self::CallPegs(1, calls[1].pegs.map(role)),
        ];
        slips
            .into_iter()
            .filter(|slip| !Recursion::STYLES.contains(&slip.applied_to(right)))
            .collect()
    }

    pub fn applied_to(self, mut recursion: Recursion) -> Recursion {
        let Recursion { bases, body, calls, print, outer } = &mut recursion;
        let mut change_prints = |prints, change: &dyn Fn(&mut Print)| {
            let in_base = bases.iter_mut().flatten().flat_map(|base| &mut base.print);
            in_base.filter(|_| prints != Prints::Middle).for_each(change);
            Some(&mut *print).filter(|_| prints != Prints::Base).into_iter().for_each(change);
        };
        match self {
            Self::MovePegs(prints, pegs) => {
                change_prints(prints, &|print| print.pegs = pegs.map(Argument::Parameter))
            }
            Self::Disk(prints, disk) => change_prints(prints, &|print| print.disk = disk),
            Self::FixedMove(prints, some) => change_prints(prints, &|print| {
                chosen(&mut print.pegs, some).for_each(fix);
            }),
            Self::CallPegs(call, pegs) => calls[call].pegs = pegs.map(Argument::Parameter),
            Self::OuterPegs(pegs) => *outer = pegs,
            Self::Order(order) => {
                *body = order.map(|statement| body.contains(&Some(statement)).then_some(statement))
            }
            Self::MissingCalls(some) => {
                for call in chosen(&mut [Statement::FirstCall, Statement::SecondCall], some) {
                    *body = body.map(|statement| statement.filter(|own| own != call));
                }
            }
            Self::Base(base) => bases[0] = Some(base),
            Self::NoBase => *bases = [None; 2],
            Self::NoReturn | Self::FallsThrough => {
                bases[0] = bases[0].map(|base| Base { returns: false, ..base });
                bases[1] = (self == Self::FallsThrough).then_some(Base::NO_DISKS);
            }
            Self::Change(call, change) => calls[call].change = change,
            Self::FixedCalls(some) => {
                chosen(calls, some).flat_map(|call| &mut call.pegs).for_each(fix)
            }
        }
        recursion
    }

    pub fn bug(self) -> Bug {
        match self {
            Self::CallPegs(0, _) => Bug::FirstCall,
            Self::CallPegs(..) => Bug::SecondCall,
            Self::OuterPegs(_) => Bug::OuterCall,
            Self::MovePegs(..) => Bug::MovePegs,
            Self::Order(_) => Bug::MoveOrder,
            Self::MissingCalls(_) => Bug::MissingCall,
            Self::Base(_) | Self::FallsThrough => Bug::BaseCase,
            Self::NoBase | Self::NoReturn | Self::Change(..) => Bug::EndlessRecursion,
            Self::Disk(..) => Bug::DiskNumber,
            Self::FixedCalls(_) | Self::FixedMove(..) => Bug::FixedPegs,
        }
    }

    pub fn diagnosis(self) -> Diagnosis {
        self.diagnosis_for([None; 3])
    }

    /// For a function that has these `names` for the source, the spare and the target.
    pub fn diagnosis_for(self, names: [Option<&str>; 3]) -> Diagnosis {
        let general = self.bug().in_general();
        let (finding, hint) = self.words(|role| match names[role as usize] {
            Some(name) if name != role.name() => format!("{} ({})", role.in_words(), quoted(name)),
            _ => role.in_words().into(),
        });
        Diagnosis::new(general.bug, finding, hint.map_or(general.hint, String::from))
    }

    /// The finding in words, and a hint if there is a more specific one than its bug's.
    fn words(self, peg: impl Fn(Role) -> String) -> (String, Option<&'static str>) {
        use Role::{Source, Spare, Target};
        use Statement::Move;
        let which = |call: usize| ["first", "second"][call];
        let calls = |some: [bool; 2]| match some {
            [true, true] => "Both recursive calls are".into(),
            [first, _] => format!("Your {} recursive call is", which(usize::from(!first))),
        };
        let line = |prints| match prints {
            Prints::Middle => "The move between your two calls",
            Prints::Base => "The move in your base case",
            Prints::Both => "Each move that you print",
        };
        let finding = match self {
            Self::CallPegs(call, [from, spare, to]) => {
                let [start, end] = [[Source, Spare], [Spare, Target]][call];
                let subject = format!("Your {} recursive call", which(call));
                let (finding, hint) = match () {
                    _ if from != start => (
                        format!("{subject} takes the smaller disks from {}.", peg(from)),
                        ["They have not moved yet: they still lie on the largest disk.", "They are not there: where did the first call leave them?"][call],
                    ),
                    _ if to != end => (
                        format!("{subject} sends the smaller disks to {}.", peg(to)),
                        ["They must go to the spare peg, out of the way.", "They must go where the largest disk has just gone."][call],
                    ),
                    _ => (format!("{subject} is given {} twice.", peg(spare)), TWICE),
                };
                return (finding, Some(hint));
            }
            Self::OuterPegs([from, spare, to]) => {
                let subject = "The call that starts your recursion";
                match () {
                    _ if from != Source => format!("{subject} takes the tower from {}, where there is none.", peg(from)),
                    _ if to != Target => format!("{subject} sends the tower to {}.", peg(to)),
                    _ => return (format!("{subject} is given {} twice.", peg(spare)), Some(TWICE)),
                }
            }
            Self::MovePegs(prints, [from, to]) => {
                format!("{} goes from {} to {}.", line(prints), peg(from), peg(to))
            }
            Self::Order([Move, ..]) => "Your function prints its move before both recursive calls.".into(),
            Self::Order([.., Move]) => "Your function prints its move after both recursive calls.".into(),
            Self::Order(_) => "Your two recursive calls have changed places.".into(),
            Self::MissingCalls([false, true]) => "Your function moves the smaller disks aside, but no call brings them back.".into(),
            Self::MissingCalls([true, false]) => "Your function moves the largest disk, but no call has moved the smaller ones off it.".into(),
            Self::MissingCalls(_) => "Your function moves only the largest disk: its recursive calls are missing, or what they return is thrown away.".into(),
            Self::Base(Base { test: Test::Equals(1), .. }) => "Your recursion stops one level too early: the call for one disk returns without moving it.".into(),
            Self::Base(Base { test: Test::AtMost(_), .. }) => "Your recursion stops too early: it takes two disks for the base case.".into(),
            Self::Base(_) => "Your recursion goes one level too deep: the call for no disks still prints a move.".into(),
            Self::FallsThrough | Self::NoReturn => {
                let finding = "Your base case prints its move, and then the function carries on.";
                return (finding.into(), Some("Once the base case has done its work, the call must end."));
            }
            Self::NoBase => return (Bug::EndlessRecursion.in_general().finding, None),
            Self::Change(call, _) => {
                let finding = format!("Your recursion never ends: its {} call does not get fewer disks than its caller.", which(call));
                return (finding, Some("Each call deals with its largest disk itself, and hands on only the rest."));
            }
            Self::Disk(prints, number) => match number {
                Number::Tower => format!("{} always names the largest disk of the whole tower.", line(prints)),
                Number::One => format!("{} always names disk 1.", line(prints)),
                Number::Own(more) => format!("{} names a disk one too {}.", line(prints), if more > 0 { "large" } else { "small" }),
            },
            Self::FixedCalls(some) => return (format!("{} given a fixed peg, in the place of a parameter.", calls(some)), Some(ROLES)),
            Self::FixedMove(prints, _) => return (format!("{} has a peg's name, in the place of a parameter.", line(prints)), Some(ROLES)),
        };
        (finding, None)
    }
}

const ROLES: &str =
    "The pegs change roles from call to call, so only the parameters know which is which.";
const TWICE: &str = "A call needs three different pegs: its spare is the one that is neither its source nor its target.";

fn chosen<T>(both: &mut [T; 2], some: [bool; 2]) -> impl Iterator<Item = &mut T> {
    both.iter_mut().zip(some).filter_map(|(one, is_chosen)| is_chosen.then_some(one))
}

fn fix(argument: &mut Argument) {
    if let Argument::Parameter(role) = *argument {
        *argument = Argument::Fixed(role);
    }
}
