//! Text to moves. Each line becomes [`Item`]s by itself; which of them form a list, and what
//! their numbers count from, is for the checker to settle.

mod bare;
mod cache;
mod exact;
mod grammar;
mod item;
mod lines;
mod pattern;
mod pddl;
mod pegs;
mod runs;
mod sentence;
mod table;
mod token;
mod tuples;
mod vocabulary;

pub(crate) use exact::ExactReader;
pub(crate) use grammar::Grammar;
pub(crate) use item::{Family, Fault, Held, Item, Label, Place, Sink, Source, Tag, Written};
pub(crate) use lines::{ENDLESS_BYTES, LineReader};
pub(crate) use pegs::PegWords;
pub(crate) use runs::{Plain, Run};
