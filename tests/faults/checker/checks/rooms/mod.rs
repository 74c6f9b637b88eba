//! Rooms keep no history to read back. So the states that clients were shown are put in order, and
//! the writes must explain each step from one to the next.

mod all;
mod answers;
mod chain;
mod endings;
mod tally;
mod values;

pub use all::check_rooms;
