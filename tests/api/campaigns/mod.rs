//! Releases in groups and with ends, the schedule, previews, and revisions that were live.

pub mod acts;
mod ends;
mod groups;
mod growth;
mod previews;
mod rollouts;
mod schedule;
