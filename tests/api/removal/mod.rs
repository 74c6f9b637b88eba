//! Takedowns and purges.

pub mod acts;
mod backups;
mod folders;
mod in_flight;
mod purges;
mod takedowns;
mod themes;
