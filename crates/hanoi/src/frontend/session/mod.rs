//! A person at play: the disk in their hand, their keys, the hints and the coach's turn to speak.
//! The moves and their history are a [`Game`](crate::game::Game).

mod adviser;
mod keys;
mod state;

pub use adviser::{Adviser, Answer, Question, Way};
pub use keys::Keys;
pub use state::{Command, Event, Message, Session};
