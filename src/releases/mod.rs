//! Publishing: a release pins one revision for apps, and never undoes another unasked.

mod checks;
mod ends;
mod error;
mod findings;
mod fit;
mod group;
mod preparation;
mod previews;
mod publishing;
mod request;
mod rules;
mod service;
mod terms;

pub use checks::Checks;
pub use error::Error;
pub use findings::Finding;
pub use previews::NewPreview;
pub use request::{Pending, Publish, PublishGroup, PublishedGroup};
pub use service::Releases;
