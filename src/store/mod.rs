//! All of Themekeep's SQL, and the guards that decide who may write.
//!
//! A write to a template first locks its row and reads its [`WriteGuard`](crate::model::WriteGuard)
//! in the same transaction. Nothing here trusts a Redis lock, a cache or a node's clock.

mod assets;
mod audit;
mod blob_uses;
mod blobs;
mod columns;
mod commit;
mod connect;
mod connection;
mod continuity;
mod copy;
mod credentials;
mod database;
mod deployment;
mod derived;
mod discarded_blobs;
mod entities;
mod error;
mod expiry;
mod holds;
mod idempotency;
mod job_fence;
mod job_leases;
mod jobs;
mod migrate;
#[path = "../../migrations/mod.rs"]
mod migrations;
mod pool;
mod postgres;
mod presence;
mod public_files;
mod purge_steps;
mod purges;
mod releases;
mod removal_lock;
mod revision_search;
mod revisions;
mod schemas;
mod sightings;
mod slugs;
mod sqlite;
mod staging;
mod takedowns;
mod templates;
mod text;
mod users;
mod versions;
mod witnesses;
mod write_guard;

pub use assets::{AssetSpan, FileWrite, PathCursor};
pub use blob_uses::{BlobUse, ReleasedFile};
pub use blobs::{NamedBlob, PinnedBlob};
pub use commit::{Commit, Landing, Reservation, TemplateWrite};
use connection::Connection;
pub use connection::Transaction;
pub use copy::Numbers;
pub use database::Store;
pub use deployment::Deployment;
pub use error::{Error, Result};
pub use holds::HeldTemplate;
pub use idempotency::Recorded;
pub use job_fence::{JobEnd, JobFence};
pub use job_leases::QueuedJob;
pub use jobs::{JobFilter, JobStatus, NewJob};
pub use presence::{Person, Visit};
pub use revision_search::Search;
pub use revisions::{NewRevision, Order, Replay, Snapshot};
pub use schemas::{SchemaFence, SchemaVersion, StoredSchema};
pub use sightings::Sighting;
pub use slugs::SlugOwner;
pub use sqlite::SQLITE_WRITER;
pub use templates::{StoredHead, TemplateFilter};
pub use users::StoredUser;
