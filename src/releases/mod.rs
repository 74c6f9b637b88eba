//! Publishing: a release pins one revision for apps, and never undoes another unasked.

mod checks;
mod error;
mod findings;
mod fit;
mod request;
mod rules;
mod service;

pub use checks::Checks;
pub use error::Error;
pub use request::{Pending, Publish};
pub use service::Releases;
