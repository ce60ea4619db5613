//! What it is to play a [`Game`](crate::game::Game), for every front end alike.
//!
//! It is for this project's own front ends, and is no part of the stable API.

mod adviser;
mod keys;
mod session;

pub use adviser::{Adviser, Answer, Question, Way};
pub use keys::Keys;
pub use session::{Command, Event, Message, Session};
