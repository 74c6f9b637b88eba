//! What the clients do. No config or list of files grows, however long the run.

mod claims;
mod edits;
mod files;
mod habit;
mod releases;
mod rooms;
mod schemas;
mod visit;

pub use habit::Habit;
