//! What the teacher is to take from a class: what to teach next, and whose work to read.

use hanoi::check::Verdict;
use hanoi::frontend::words::{BOLD, DIM, counted, printable};
use hanoi::lesson::Bug;

use crate::marks::{Marks, Outcome, Standing};

/// The width that lists of students are wrapped to.
const COLUMNS: usize = 80;

pub fn write(class: &[Marks]) -> String {
    let class: Vec<_> = names(class).into_iter().zip(class).collect();
    let passed = class.iter().filter(|(_, marks)| marks.passed()).count();
    let mut text = format!("{BOLD}{passed} of {} passed.{BOLD:#}\n", class.len());

    let mistakes = grouped(&class, mistake);
    if !mistakes.is_empty() {
        text += &format!("\n{BOLD}Mistakes, the most common first{BOLD:#}\n");
    }
    for (mistake, students) in mistakes {
        let (name, marks) = students[0];
        text += &format!(
            "\n{} ({})\n{}",
            mistake,
            counted(students.len(), "student"),
            listed(&students)
        );
        text += &format!(
            "  {DIM}For example, {name}. {}{DIM:#}\n",
            printable(marks.evidence.trim_end())
        );
    }

    let looks: Vec<_> =
        class.iter().filter_map(|(name, marks)| Some((name, reason_to_look(marks)?))).collect();
    if !looks.is_empty() {
        text += &format!("\n{BOLD}Needs a look{BOLD:#}\n\n");
    }
    looks
        .iter()
        .for_each(|(name, reason)| text += &format!("{name}: {}\n", printable(reason.trim_end())));
    text
}

/// For each cause that has kept students from being marked: who they are, and the cause.
pub fn failures(class: &[Marks]) -> Vec<String> {
    let class: Vec<_> = names(class).into_iter().zip(class).collect();
    let causes = grouped(&class, |marks| match &marks.standing {
        Standing::NotMarked(cause) => Some(cause),
        _ => None,
    });
    causes
        .iter()
        .map(|(cause, students)| format!("{cause}\nNot marked:\n{}", listed(students).trim_end()))
        .collect()
}

/// A unique name for each student. Namesakes are told apart by id, or else by file.
pub(super) fn names(class: &[Marks]) -> Vec<String> {
    let name = |marks: &Marks| {
        let student = &marks.student;
        let namesakes: Vec<_> =
            class.iter().filter(|other| other.student.name == student.name).collect();
        printable(&match &student.id {
            _ if namesakes.len() == 1 => student.name.clone(),
            Some(id)
                if namesakes.iter().filter(|other| other.student.id == student.id).count() == 1 =>
            {
                format!("{} ({id})", student.name)
            }
            _ => marks.file.clone(),
        })
    };
    class.iter().map(name).collect()
}

type Named<'a> = (String, &'a Marks);

/// The students for each key, the largest group first.
fn grouped<'a, Key: PartialEq>(
    class: &'a [Named],
    key: impl Fn(&'a Marks) -> Option<Key>,
) -> Vec<(Key, Vec<&'a Named<'a>>)> {
    let mut groups: Vec<(Key, Vec<_>)> = Vec::new();
    for (key, student) in class.iter().filter_map(|student| Some((key(student.1)?, student))) {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, students)) => students.push(student),
            None => groups.push((key, vec![student])),
        }
    }
    groups.sort_by_key(|(_, students)| std::cmp::Reverse(students.len()));
    groups
}

/// Indented lines of names.
fn listed(students: &[&Named]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (name, _) in students {
        match lines.last_mut() {
            Some(line) if line.chars().count() + name.chars().count() + 3 <= COLUMNS => {
                *line += &format!(", {name}")
            }
            _ => lines.push(format!("  {name}")),
        }
    }
    lines.join(",\n") + "\n"
}

fn reason_to_look(marks: &Marks) -> Option<String> {
    match &marks.standing {
        Standing::Scored => marks.concern.clone(),
        Standing::Review if marks.concern.is_some() => marks.concern.clone(),
        Standing::Review if marks.has_run() => {
            Some(format!("Its output was not understood. {}", marks.evidence))
        }
        Standing::Review | Standing::NoProgram => Some(marks.evidence.clone()),
        Standing::NotMarked(cause) => {
            Some(format!("Not marked: {}.", cause.split([';', '\n']).next()?.trim_end_matches('.')))
        }
    }
}

fn mistake(marks: &Marks) -> Option<&'static str> {
    let failure = marks.first_failure().filter(|_| marks.standing == Standing::Scored)?;
    Some(match (marks.bug, failure.outcome) {
        (Some(Bug::FirstCall), _) => {
            "The first recursive call does not take the smaller disks to the spare peg"
        }
        (Some(Bug::SecondCall), _) => {
            "The second recursive call does not bring the smaller disks from the spare peg to the target"
        }
        (Some(Bug::OuterCall), _) => {
            "The call that starts the recursion gives the pegs in the wrong order"
        }
        (Some(Bug::MovePegs), _) => {
            "A move is printed with other pegs than its call's source and target"
        }
        (Some(Bug::MoveOrder), _) => {
            "The move does not stand between the two recursive calls, or they are swapped"
        }
        (Some(Bug::MissingCall), _) => {
            "One of the two recursive calls is missing, or its result is thrown away"
        }
        (Some(Bug::BaseCase), _) => "The base case stops one level too early or too late",
        (Some(Bug::EndlessRecursion), _) => "The recursion never reaches a base case that returns",
        (Some(Bug::DiskNumber), _) => "The pegs are right, but the disks have the wrong numbers",
        (Some(Bug::FixedPegs), _) => "The pegs do not change roles from call to call",
        (Some(Bug::IgnoresN), _) => "The moves are the same for any number of disks",
        (Some(Bug::Parity), _) => "The tower ends on the wrong peg for every other number of disks",
        (Some(Bug::NoMoves), _) => {
            "No moves are printed: they are only returned, or the program never gets to them"
        }
        (_, Outcome::Verdict(Verdict::Optimal | Verdict::Solved)) => {
            "The moves are legal, but more than are needed"
        }
        (_, Outcome::Verdict(Verdict::Illegal)) => {
            "A move breaks the rules, through no slip that is known"
        }
        (_, Outcome::Verdict(Verdict::Unfinished)) => {
            "The moves are legal, but do not reach the goal"
        }
        (_, Outcome::Verdict(Verdict::Unreadable)) => {
            "At some size, what is printed is no list of moves"
        }
        (_, Outcome::Crashed) => "The program ends with an error",
        (_, Outcome::TimedOut) => "The program does not end in time",
        (_, Outcome::TooMuchOutput) => "The program prints or writes without end",
        (_, Outcome::NoFunction) => {
            "The function is missing, or has another name or other parameters"
        }
        (_, Outcome::NotBuilt | Outcome::NotRun) => "The program does not compile",
    })
}
