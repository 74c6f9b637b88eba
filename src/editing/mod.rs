//! The one write path. Patches, renames, undo, restore, asset deletion and uploads all take it.
//!
//! The [`Editor`] queues an edit under its template. `group_commit` has everything that waits
//! there `plan`ned against the head and commits it, and only then is anybody answered.

mod admission;
mod attribution;
mod commands;
mod decision;
mod editor;
mod error;
mod group_commit;
mod metrics;
mod multi_template;
mod outcome;
mod parent_reader;
mod plan;
mod queue;
mod reader;
mod request;
mod shared_flush;
mod variant_error;

pub use commands::Commands;
pub use editor::Editor;
pub use error::{Error, Result};
pub use outcome::{Edited, EditedTemplate, Outcome, UpdatedVariant};
pub use plan::{Rehearsed, rehearse};
pub use request::{BatchNotes, ConfigEdit, Edit, Origin, TemplatePatch, Update, Writer, Writers};
pub use variant_error::VariantError;
