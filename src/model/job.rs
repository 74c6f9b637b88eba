//! Upload jobs.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    AssetPath, Base, Bound, JobId, Problem, Revision, Skipped, TemplateId, Timestamp, Warning,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JobState {
    Queued,
    Running,
    Succeeded,
    Failed,
    Cancelled,
}

impl JobState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Cancelled => "cancelled",
        }
    }

    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Queued | Self::Running)
    }
}

/// How far a job has come. The totals are zero until a worker has opened the batch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Progress {
    /// Without those that are skipped.
    pub files_total: u64,
    /// Every file is checked before the first is stored.
    pub files_checked: u64,
    /// Stored, or found to be stored already.
    pub files_done: u64,
    pub files_skipped: u64,
    /// Unpacked.
    pub bytes_total: u64,
    pub bytes_done: u64,
}

/// What a job was asked to do, besides taking in its files.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JobRequest {
    pub base: Base,
    pub remove: BTreeSet<AssetPath>,
    /// A label for the encoding of ZIP names.
    pub encoding: String,
    /// No wrapping folder is dropped.
    #[serde(default)]
    pub exact_paths: bool,
    /// The batch came as a form, whose only file may be the ZIP that is meant.
    #[serde(default)]
    pub is_form: bool,
    /// The batch has an `ApplyRecord`, and its `theme.json` has what its tokens files give.
    #[serde(default)]
    pub is_apply: bool,
    /// Set by a retry: the job's changes win over the values of this revision.
    pub seen: Option<Revision>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Job {
    pub id: JobId,
    pub template: TemplateId,
    pub state: JobState,
    /// How many times a worker has taken the job.
    pub attempt: i64,
    pub author: String,
    /// The user or token behind `author`. Null for the jobs that 0.1.0 accepted.
    #[schema(required)]
    pub author_id: Option<Uuid>,
    /// Whether it holds the template while it runs.
    pub exclusive: bool,
    #[serde(flatten)]
    pub progress: Progress,
    /// The first 1,000 of `files_skipped`.
    pub skipped: Vec<Skipped>,
    /// The first 1,000 files that were bound by name. Empty until the job has succeeded.
    pub bound: Vec<Bound>,
    /// The first 1,000. Empty until the job has succeeded.
    pub warnings: Vec<Warning>,
    /// The revision that the job made, or the one at which it found nothing to change.
    #[schema(required, value_type = Option<i64>)]
    pub revision: Option<Revision>,
    #[schema(required)]
    pub error: Option<Problem>,
    pub created_at: Timestamp,
    #[schema(required)]
    pub finished_at: Option<Timestamp>,
}
