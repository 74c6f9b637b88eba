//! `themekeep apply`: brings a template up to a folder, from the folder that was applied before.
//!
//! The merge is made here, against one revision, and its result is sent as an upload on that base.
//! So the server merges it with whatever comes meanwhile, and refuses it after another apply.

mod args;
mod command;
mod difference;
mod jobs;
mod plan;
#[cfg(test)]
mod plan_tests;
mod publishing;
mod report;
mod round;
mod sections;
mod target;
mod wipe;

pub use args::Args;
pub use command::run;
