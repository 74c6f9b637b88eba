//! Takedowns and purges.

mod acts;
mod backups;
mod folders;
mod in_flight;
mod purges;
mod takedowns;
mod themes;
