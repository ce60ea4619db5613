//! The library, through its public names. It is one program, which builds faster than many and
//! keeps every core busy.

mod check;
mod check_options;
mod cliffs;
mod construct;
mod diagnosis;
mod game;
mod generate;
mod layout;
mod lesson;
mod listing;
mod picture;
mod replies;
mod reward;
mod rows;
mod samples;
mod search;
mod session;
mod solve;
mod stepping;
mod summary;
mod support;
mod trust;
