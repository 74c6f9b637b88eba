//! Live events for one template.
//!
//! A message on the bus only says "look again": what is sent comes from the database, and a poll
//! stands behind the bus. So a lost message delays a revision, and never drops it. A node reads
//! and words each event once, however many streams carry it.

mod error;
mod feed;
mod frame;
mod notices;
mod pages;
mod presence;
mod stream;
mod view;
mod watch;
mod watcher;

pub use error::Error;
pub use feed::Feed;
pub use stream::{Access, Reader};
