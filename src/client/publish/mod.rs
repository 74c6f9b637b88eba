//! Publishes a revision, unless a release already does what is asked.

mod advice;
mod request;
mod standing;
mod terms;

pub use request::{Published, publish};
pub use terms::ReleaseTerms;
