//! `themekeep push`: sends what changed in a folder as one job, then takes in the merged result.

mod changes;
mod command;
mod form;

pub use command::{Args, run};
