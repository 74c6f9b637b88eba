//! `themekeep push`: sends what changed in a folder as one job, then takes in the merged result.

mod changes;
mod command;

pub use command::{Args, run};
