//! The words that every other layer shares: ids, paths, roles, times and error codes.

mod account;
mod asset;
mod caller;
mod config;
mod folder;
mod history;
mod id;
mod job;
pub mod json;
mod page;
mod problem;
mod references;
mod release;
mod revision;
mod slug;
mod template;
mod text;
mod time;
mod write;
mod write_guard;

pub use account::{AuditAction, AuditEntry, AuditFilter, AuditSubject, Token, User, account_name};
pub use asset::{ASSET_PREFIX, Asset, AssetPath, BlobKey, Sha256};
pub use caller::{Actor, Caller, Role};
pub use config::Config;
pub use folder::{SENT_TWICE, THEME_FILE, collisions, is_theme_file};
pub use history::{Renamed, RevisionDetails, RevisionEntry, RevisionKind};
pub use id::{JobId, ReleaseId, TemplateId};
pub use job::{Job, JobRequest, JobState, Progress, Skipped};
pub use page::{Page, PageRequest, Window};
pub use problem::{
    Code, Conflict, ConflictKind, FieldError, FileError, Problem, ProblemDetails, Result,
};
pub use references::{Reference, named_files, references, replace_references};
pub use release::{Release, ReleaseState, Timeline};
pub use revision::{Revision, Stamp};
pub use slug::{BadSlug, Slug, TemplateRef};
pub use template::{GrantedHold, Hold, TemplateSummary};
pub use text::{fold_case, single_line};
pub use time::Timestamp;
pub use write::{BadBase, Base, HoldToken, Idempotency};
pub use write_guard::{Denied, Era, WriteGuard};
