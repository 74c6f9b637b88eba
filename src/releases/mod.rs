//! Publishing: a release pins one revision for apps, and never undoes another unasked.

mod checks;
mod ends;
mod error;
mod findings;
mod fit;
mod group;
mod overview;
mod preparation;
mod previews;
mod publishing;
mod request;
mod rights;
mod rules;
mod service;
mod submission;
mod terms;
mod verdicts;
mod verify;

pub use checks::Checks;
pub use error::Error;
pub use findings::Finding;
pub use overview::ReviewRequest;
pub use previews::NewPreview;
pub use request::{Approve, GROUP_BYTES, Publish, PublishGroup, PublishedGroup, Reject};
pub use service::Releases;
pub use verify::verify_submissions;
