//! What commands share: a template as a folder, and the server that it came from.

mod check;
mod exit;
mod folder;
mod form;
mod lost_base;
mod plan;
mod publish;
mod records;
mod server;
pub mod terminal;
mod theme_file;
mod update;
mod upload;

pub use check::{CheckReport, Checked, Needs, check};
pub use exit::{Exit, Failure};
pub use folder::Folder;
pub use form::Form;
pub use lost_base::{base_is_lost, start_afresh};
pub use plan::Side;
pub use publish::{Past, Published, ReleaseTerms, Step, publish};
pub use records::{PendingPush, Records, Version};
pub use server::{Connection, Server};
pub use update::update;
pub use upload::{Upload, follow};

pub use crate::uploads::{LocalFile, Standard};
