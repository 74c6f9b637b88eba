//! The two built-in schemas, and those that admins store.

mod css_color;
mod explain;
mod meter;
mod metered;
mod preview;
mod published;
mod reading;
mod registry;
mod replace;
mod schema;
mod survey;

pub use preview::Preview;
pub use registry::{SchemaDocument, SchemaName, Schemas};
pub use replace::PutSchema;
pub use schema::Schema;
