//! What a writer asks for, and what they get back.

use serde_json::Value;
use utoipa::ToSchema;

use crate::assets::file_set::FileEdit;
use crate::merge::{Patch, Pointer};
use crate::model::{Base, Config, HoldToken, Idempotency, Revision, RevisionKind, TemplateId};
use crate::store::{JobFence, TemplateState};

/// Who writes, on what base, and with what proofs.
#[derive(Clone, Debug)]
pub struct Writer {
    pub author: crate::model::Actor,
    pub base: Base,
    pub hold: Option<HoldToken>,
    pub key: Option<Idempotency>,
}

/// Every change to a template is one of these, and makes at most one revision.
#[derive(Debug)]
pub struct Edit {
    pub template: TemplateId,
    pub writer: Writer,
    pub origin: Origin,
    pub config: ConfigEdit,
    pub name: Option<String>,
    pub files: Vec<FileEdit>,
    /// The size of the request, which counts against `edit_queue_size` while it waits.
    pub bytes: usize,
    /// Fetched only if the merge turns out to need it.
    pub(super) base_state: Option<TemplateState>,
}

impl Edit {
    pub fn new(template: TemplateId, writer: Writer, origin: Origin, config: ConfigEdit) -> Self {
        Self {
            template,
            writer,
            origin,
            config,
            name: None,
            files: Vec::new(),
            bytes: 0,
            base_state: None,
        }
    }

    pub fn with_files(self, files: Vec<FileEdit>) -> Self {
        Self { files, ..self }
    }

    pub fn weighing(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    pub(super) fn fence(&self) -> Option<JobFence> {
        match self.origin {
            Origin::Upload(fence) => Some(fence),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Edit,
    Rename,
    Restore(Revision),
    Undo(Revision),
    DeleteAsset,
    /// The commit ends the job, unless that attempt is over.
    Upload(JobFence),
}

impl From<Origin> for RevisionKind {
    fn from(origin: Origin) -> Self {
        match origin {
            Origin::Edit => Self::Edit,
            Origin::Rename => Self::Rename,
            Origin::Restore(_) => Self::Restore,
            Origin::Undo(_) => Self::Undo,
            Origin::DeleteAsset => Self::DeleteAsset,
            Origin::Upload(_) => Self::Upload,
        }
    }
}

#[derive(Debug)]
pub enum ConfigEdit {
    Keep,
    Patch(Patch),
    /// The whole config, as with `PUT`.
    Replace(Value),
    /// Sets values in the base, leaving out those that are already as wanted.
    Bind(Vec<(Pointer, Value)>),
}

#[derive(Clone, Debug, ToSchema)]
pub struct Edited {
    /// The new revision, or the current one if the edit changed nothing.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// The last revision that changed the files.
    #[schema(value_type = i64)]
    pub assets_revision: Revision,
    /// JSON Pointers to what this edit changed in the config.
    #[schema(value_type = Vec<String>)]
    pub changed: Vec<Pointer>,
    /// The merged config at `revision`.
    pub config: Config,
}

impl Edited {
    /// Not through serde, which would read the whole config again before copying it.
    pub fn to_json(&self) -> String {
        let Self { revision, assets_revision, changed, config } = self;
        let changed: Value = changed.iter().map(Pointer::as_str).collect();
        let start = format!(
            r#"{{"revision":{revision},"assets_revision":{assets_revision},"changed":{changed},"config":"#
        );
        [&start, config.as_str(), "}"].concat()
    }
}
