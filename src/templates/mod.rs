//! Templates: their catalog, schemas, history and holds.

mod catalog;
pub mod change_index;
mod history;
mod holds;
pub mod rules;
pub mod schemas;
mod service;
mod verify;

pub use catalog::{Catalog, CreateTemplate, Template};
pub use history::{Diff, History};
pub use holds::{HoldRequest, Holds, LockEntry};
pub use rules::Limits;
pub use schemas::{SchemaName, Schemas};
pub use service::Templates;
pub use verify::verify_history;
