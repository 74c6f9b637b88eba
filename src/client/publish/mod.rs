//! Publishes a revision, unless a release already does what is asked.

mod advice;
mod past;
mod request;
mod standing;
mod terms;

pub use past::{Past, Step};
pub use request::{Published, publish};
pub use terms::ReleaseTerms;
