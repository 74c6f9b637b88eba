//! What apps get. A live theme is rendered and compressed once, and then served from memory.
//!
//! What is cached of a revision is kept under its stamp, so a database that went back in time is
//! never answered for from the history that it lost.

mod archive;
mod bundle;
mod catalogue;
mod error;
mod files;
mod hot;
mod listing;
mod live_theme;
mod lookup;
mod manifest;
mod public_file;
mod render;
mod rendered;
mod served;
mod service;
mod urls;
mod versions;

pub use bundle::Bundle;
pub use catalogue::CatalogueEntry;
pub use error::Error;
pub use listing::list_old_releases;
pub use live_theme::{LiveTheme, Offered};
pub use render::{Format, Look, Outfit, Theme};
pub use rendered::Rendered;
pub use service::{Delivery, Rendering};
pub use urls::{asset_url, beside, image_name, image_url};
pub use versions::Address;
