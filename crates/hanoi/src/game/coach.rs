use super::Game;
use crate::Advice;
use crate::words::{abridged, counted};

/// What a coach says of a move, given the advice for the positions before and after it.
pub fn coach(before: &Advice, after: &Advice) -> String {
    let left = counted(&after.distance, "move");
    if !before.proven || !after.proven {
        format!("The search cannot tell if that was best; at most {left} to go.")
    } else if after.distance < before.distance {
        format!("Good move: {left} to go.")
    } else {
        format!(
            "That move was wasted: it costs {} more, with {left} to go.",
            abridged(&after.distance + 1u8 - &before.distance)
        )
    }
}

/// How a won game compares with the best, given the advice for its start if that is known.
pub fn summary(game: &Game, at_start: Option<&Advice>) -> String {
    let made = game.moves().len();
    let comparison = match at_start {
        Some(best) if best.proven && best.distance == made.into() => ", the fewest possible".into(),
        Some(best) if best.proven => {
            format!("; the fewest possible is {}", abridged(&best.distance))
        }
        Some(best) => {
            format!("; the best known is {}", abridged(best.distance.clone().min(made.into())))
        }
        None => String::new(),
    };
    let help = if game.had_help() { "You had help." } else { "You had no help." };
    format!("Solved in {}{comparison}. {help}", counted(made, "move"))
}
