//! What a writer asks for.

use std::sync::Arc;

use crate::assets::file_set::FileEdit;
use crate::model::{
    Actor, Asset, AssetPath, Base, Config, HoldToken, Idempotency, ParentRevision, Revision,
    RevisionKind, Slug, TemplateId, Visible, Warning,
};
use crate::store::{JobFence, NewApplied};
use crate::theme::design_tokens;

/// Who writes, on what base, and with what proofs.
#[derive(Clone, Debug)]
pub struct Writer {
    pub author: Actor,
    pub base: Base,
    pub hold: Option<HoldToken>,
    pub key: Option<Idempotency>,
}

pub struct TemplatePatch {
    pub template: TemplateId,
    pub base: Revision,
    /// RFC 7396.
    pub patch: Config,
}

/// Brings `variants` up to `to`.
pub struct Update {
    pub to: ParentRevision,
    pub variants: Vec<TemplateId>,
    /// About the most that it adds to each of them.
    pub bytes_each: usize,
    pub is_dry_run: bool,
}

/// Who writes to several templates, and with what proofs.
#[derive(Clone)]
pub struct Writers {
    pub author: Actor,
    pub holds: Vec<HoldToken>,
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
    pub slug: Option<Slug>,
    pub files: Vec<FileEdit>,
    /// What the edit changes in its base wins over the values of this later revision. What it
    /// merely restates does not, or it would undo other people's work.
    pub seen: Option<Revision>,
    /// What `If-Match` names, for an edit that is merged from an earlier revision.
    pub only_at: Option<Revision>,
    pub batch: BatchNotes,
    /// The fields and files that are to follow the parent again.
    pub reset: Vec<String>,
    /// The parents whose values a reset may take, and whose names a refusal may give.
    pub visible: Visible,
}

/// What an upload has learnt from its files' names and contents.
#[derive(Debug, Default)]
pub struct BatchNotes {
    /// The files that suit the slots that they are named for. Beside a whole config, the new ones.
    pub bindable: Vec<AssetPath>,
    pub warnings: Vec<Warning>,
    /// These hold only for files that the config turns out not to name.
    pub unless_named: Vec<Warning>,
    /// What the Design Tokens files give, if the batch sends or removes any.
    pub tokens: Vec<design_tokens::Change>,
    /// The template's files that `tokens` holds for.
    pub tokens_read_beside: Option<design_tokens::Fingerprint>,
    /// The folder that the batch brings the template up to, if it is from `themekeep apply`.
    pub applied: Option<Arc<NewApplied>>,
}

impl Edit {
    pub fn new(template: TemplateId, writer: Writer, origin: Origin, config: ConfigEdit) -> Self {
        Self {
            template,
            writer,
            origin,
            config,
            name: None,
            slug: None,
            files: Vec::new(),
            seen: None,
            only_at: None,
            batch: BatchNotes::default(),
            reset: Vec::new(),
            visible: Visible::nothing(),
        }
    }

    /// `config` is the batch's `theme.json`.
    pub fn of_batch(
        template: TemplateId,
        writer: Writer,
        (job, batch): (JobFence, BatchNotes),
        config: Option<Config>,
        files: Vec<Asset>,
    ) -> Self {
        let sent = |file: Asset| FileEdit { path: file.path.clone(), wanted: Some(file) };
        let config = config.map_or(ConfigEdit::BindFiles, ConfigEdit::Replace);
        let edit = Self::new(template, writer, Origin::Upload(job), config);
        Self { files: files.into_iter().map(sent).collect(), batch, ..edit }
    }

    pub fn with_files(self, files: Vec<FileEdit>) -> Self {
        Self { files, ..self }
    }

    /// What the edit is merged from. An edit without a base wins anyway, and has no use for `seen`.
    pub(super) fn merge_base(&self) -> Base {
        self.writer.base.revision().and(self.seen).map_or(self.writer.base, Base::Merge)
    }

    /// Of the text that waits with it.
    pub(super) fn bytes(&self) -> usize {
        self.config.text().len() + self.reset.iter().map(String::len).sum::<usize>()
    }

    /// Whether planning it takes a look at a parent. Such an edit is the first of its group.
    pub(super) fn consults_parent(&self, is_variant: bool) -> bool {
        match self.origin {
            Origin::ParentUpdate(_) | Origin::Reset | Origin::SetParent(_) => true,
            Origin::Restore(_) | Origin::Undo(_) => is_variant,
            _ => false,
        }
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
    ParentUpdate(ParentRevision),
    Reset,
    SetParent(Option<TemplateId>),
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
            Origin::ParentUpdate(_) => Self::ParentUpdate,
            Origin::Reset => Self::Reset,
            Origin::SetParent(_) => Self::SetParent,
        }
    }
}

/// An edit waits as text, and is parsed only while it is planned.
#[derive(Debug)]
pub enum ConfigEdit {
    Keep,
    /// RFC 7396.
    Merge(Config),
    /// RFC 6902.
    Steps(Config),
    /// The whole config, as with `PUT`.
    Replace(Config),
    /// Sets the fields that the batch's bindable files are named for, and its tokens.
    BindFiles,
}

impl ConfigEdit {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Merge(text) | Self::Steps(text) | Self::Replace(text) => text.as_str(),
            Self::Keep | Self::BindFiles => "",
        }
    }
}
