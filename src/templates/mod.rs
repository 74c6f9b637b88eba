//! Templates: their catalog, schemas, history and holds.

mod beginning;
mod catalog;
mod collections;
mod continuity;
mod creation;
mod error;
mod gate;
mod history;
mod history_filter;
mod holds;
mod lock_list;
mod moves;
mod new_variant;
mod parents;
pub mod rules;
pub mod schemas;
mod service;
mod verify;

pub use catalog::{Catalog, Template};
pub use collections::{Collections, PutCollection, StoredCollection};
pub use continuity::Continuity;
pub use creation::{Created, Creator, NewTemplate};
pub use error::{Error, Result};
pub use gate::Gate;
pub use history::{Diff, History, TemplateState};
pub use history_filter::{HistoryFilter, telltales};
pub use holds::Holds;
pub use lock_list::{LockEntry, list_locks};
pub use moves::{MoveTemplate, Mover};
pub use parents::{ParentState, Parents};
pub use rules::Limits;
pub use schemas::Schemas;
pub use service::Templates;
pub use verify::verify_history;
