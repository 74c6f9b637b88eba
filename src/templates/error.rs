//! Why a template, its history, its hold or a schema cannot be read or written.

use super::rules::Invalid;
use crate::accounts::Refusal;
use crate::memory::Crowded;
use crate::model::{
    AssetPath, BadBase, BadLineage, Code, CollectionName, Denied, FieldError, Problem, Revision,
    Slug, TakenDown, TemplateId,
};
use crate::store;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error(transparent)]
    BadBase(#[from] BadBase),
    #[error(transparent)]
    BadLineage(#[from] BadLineage),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Crowded(#[from] Crowded),
    #[error(transparent)]
    TakenDown(#[from] TakenDown),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The collection {:?} has templates, perhaps in the trash. Move or purge them first.", .0.as_str())]
    CollectionInUse(CollectionName),
    #[error("The collection \"default\" always exists, and cannot be deleted.")]
    DefaultCollection,
    #[error("This template is in {:?} by now. Read it again.", .0.as_str())]
    MovedMeanwhile(CollectionName),
    #[error(
        "Releases in {:?} need review, and only an admin of all collections moves a template from there to where they do not. Ask one.", .0.as_str()
    )]
    LeavesReview(CollectionName),
    #[error(
        "Releases in {:?} need review, and this template has a schedule that nobody has approved. Cancel it, and publish it again after the move.", .0.as_str()
    )]
    UnapprovedSchedule(CollectionName),
    #[error("This template has no revision {0}. List its revisions.")]
    NoRevision(Revision),
    #[error("Revision {revision} has no file {:?}. List the template's assets.", path.as_str())]
    NoFile { revision: Revision, path: AssetPath },
    #[error("No template has the slug {:?}. Check it, or use the template's id.", .0.as_str())]
    NoSlug(Slug),
    #[error("Another template, perhaps in the trash, has the slug {:?}. Choose another.", .0.as_str())]
    SlugTaken(Slug),
    #[error(
        "The slug {:?} was given after revision {base}, and may have named a template that the database has lost. Read the template, and send the revision that you got.",
        slug.as_str()
    )]
    BaseBeforeSlug { slug: Slug, base: Revision },
    #[error("This template has been purged, and cannot come back. Look for it in a backup.")]
    Purged,
    #[error("That hold has ended, and {0} has taken another. Read the template again.")]
    AnotherHold(String),
    #[error("`starter` is `light`, `dark` or `festive`, and is given without `config` and `from`.")]
    BadStarter,
    #[error(
        "A variant has its parent's schema, config and files. Give `parent` without `from`, `schema` and `starter`."
    )]
    NotBesideParent,
    #[error("There is no schema {0:?}. List the schemas, or store one.")]
    NoSchema(String),
    #[error("This schema has no version {0}. List its versions.")]
    NoSchemaVersion(i64),
    #[error("A schema's name is 1 to 64 letters, digits, `-`, `_` or `.`.")]
    BadSchemaName,
    #[error("{0:?} is built in. Store your schema under another name.")]
    BuiltIn(String),
    #[error("{0}")]
    BadSchema(String),
    #[error(
        "Template {template} would not be valid. Edit it first, or store the schema under a new name."
    )]
    SchemaFails { template: TemplateId, errors: Vec<FieldError> },
    #[error(
        "Revision {revision} of template {template} is live or scheduled, and apps would not get all its colours. Publish a revision that suits this version first, or store the schema under a new name."
    )]
    SchemaSpoils { template: TemplateId, revision: Revision, errors: Vec<FieldError> },
    #[error(
        "A schema cannot stop extending chat-room while a template has it, as {0} does. Keep `x-extends`, or store the schema under a new name."
    )]
    SchemaLosesBase(TemplateId),
    #[error(
        "A different schema has this name. To replace it, read it, and send its `ETag` as `If-Match`."
    )]
    SchemaUnseen,
    #[error(
        "The schema is not the one that `If-Match` names. Read it again, and send its `ETag`; to store a new name, leave `If-Match` out."
    )]
    SchemaChanged,
    #[error(
        "The schema was replaced again and again meanwhile, and nothing was written. Try again shortly."
    )]
    SchemaBusy,
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Store(error.into())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        use Error::*;
        let code = match error {
            Store(error) => return error.into(),
            Denied(error) => return error.into(),
            BadBase(error) => return error.into(),
            BadLineage(error) => return error.into(),
            Invalid(error) => return error.into(),
            Crowded(error) => return error.into(),
            TakenDown(error) => return error.into(),
            Refused(error) => return error.into(),
            CollectionInUse(_) | DefaultCollection => Code::WrongState,
            MovedMeanwhile(_) => {
                return Code::WrongState.because(error.to_string()).for_reason("moved");
            }
            UnapprovedSchedule(_) => {
                return Code::WrongState
                    .because(error.to_string())
                    .for_reason("unapproved_schedule");
            }
            LeavesReview(_) => {
                return Code::Forbidden.because(error.to_string()).for_reason("leaves_review");
            }
            NoRevision(_) | NoFile { .. } | NoSlug(_) | NoSchema(_) | NoSchemaVersion(_) => {
                Code::NotFound
            }
            BaseBeforeSlug { .. } => Code::UnknownBase,
            SlugTaken(_) | BuiltIn(_) => Code::NameTaken,
            Purged | AnotherHold(_) => Code::WrongState,
            BadStarter | NotBesideParent | BadSchemaName => Code::InvalidRequest,
            BadSchema(_) | SchemaFails { .. } | SchemaSpoils { .. } | SchemaLosesBase(_) => {
                Code::InvalidSchema
            }
            SchemaUnseen => Code::BaseRequired,
            SchemaChanged => Code::RevisionMismatch,
            SchemaBusy => Code::TemplateBusy,
        };
        code.because(error.to_string()).with(|details| {
            (details.template, details.errors) = match error {
                SchemaFails { template, errors } | SchemaSpoils { template, errors, .. } => {
                    (Some(template), errors)
                }
                SchemaLosesBase(template) => (Some(template), Vec::new()),
                _ => return,
            }
        })
    }
}
