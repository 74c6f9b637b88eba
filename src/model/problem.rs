//! Every public error code, and the RFC 9457 problem object that carries one.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{FileError, Release, Revision, TemplateId, Timestamp};
use crate::merge::Json;

pub type Result<T, E = Problem> = std::result::Result<T, E>;

macro_rules! codes {
    ($($name:ident $status:literal $title:literal,)*) => {
        /// Stable: clients branch on this, never on a message.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum Code { $($name,)* }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn status(self) -> u16 {
                match self { $(Self::$name => $status,)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title,)* }
            }
        }
    };
}

codes! {
    MalformedBody        400 "The body cannot be read",
    InvalidRequest       400 "A field, parameter or header is not valid",
    Unauthenticated      401 "Not signed in",
    Forbidden            403 "Not allowed",
    NotClaimed           403 "The user has no claim to this limited edition",
    SignOnFailed         403 "Single sign-on failed",
    NotFound             404 "Not found",
    MethodNotAllowed     405 "The route does not take this method",
    RequestTimeout       408 "The body stopped arriving",
    EditConflict         409 "Somebody else changed the same thing",
    ReleaseConflict      409 "One release would undo another",
    AssetInUse           409 "The config names this file",
    HoldLost             409 "The hold has ended",
    WrongState           409 "Too late or too early for this",
    NameTaken            409 "The name is taken",
    LastAdmin            409 "There must be an admin",
    ParentLoop           409 "A template would follow itself",
    OtherSchema          409 "The parent has another schema",
    TooManyVariants      409 "The parent has its limit of variants",
    TooManyLevels        409 "Variants of variants would go too deep",
    VariantAhead         409 "A variant follows a later revision",
    TooManyPictures      409 "The room has its quota of pictures",
    SoldOut              409 "The edition is sold out",
    EditionClosed        409 "The edition cannot be claimed now",
    TakenDown            410 "The file was taken down",
    RevisionMismatch     412 "It has changed since it was read",
    TooLarge             413 "Over a limit",
    UnsupportedMediaType 415 "The route does not take this content type",
    RangeNotSatisfiable  416 "The range is outside the file",
    InvalidConfig        422 "The config is not valid",
    InvalidSchema        422 "The schema is not valid",
    InvalidBatch         422 "The batch has bad files",
    InvalidPicture       422 "The body is no picture that can be read",
    PatchFailed          422 "The patch does not apply",
    ThemeUnavailable     422 "The theme is not live",
    UnknownBase          422 "No such revision",
    IdempotencyMismatch  422 "The key belongs to another request",
    TemplateHeld         423 "Somebody holds the template",
    BaseRequired         428 "The write does not say what it is based on",
    RateLimited          429 "Too many requests",
    Internal             500 "A fault in the server",
    TemplateBusy         503 "The template stayed locked",
    Overloaded           503 "Too much is waiting",
    Unavailable          503 "The database or the object store is unavailable",
    ProviderUnavailable  503 "The identity provider is unavailable",
    OutcomeUnknown       503 "The write may or may not have been made",
}

impl Code {
    /// `detail` says what is wrong, and what to do next.
    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem { code: self, detail: detail.into(), details: Box::default() }
    }
}

/// The error of every operation that answers a request.
#[derive(Clone, Debug)]
pub struct Problem {
    pub code: Code,
    pub detail: String,
    pub details: Box<ProblemDetails>,
}

/// The members that only some codes have.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ProblemDetails {
    /// The template at fault, when a request names several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<TemplateId>,
    /// The revision that the template was at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub revision: Option<Revision>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<Conflict>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<FieldError>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileError>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holder: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holder_id: Option<Uuid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Timestamp>,
    /// What apps get just before the release that was refused, or null for nothing.
    #[serde(
        default,
        deserialize_with = "crate::merge::present",
        skip_serializing_if = "Option::is_none"
    )]
    #[schema(value_type = Option<i64>)]
    pub live_revision: Option<Option<Revision>>,
    /// The first 100 schedules that would undo it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scheduled: Vec<Release>,
    /// A fixed word that tells apart the causes of one code.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Sent as the `Retry-After` header.
    #[serde(skip)]
    pub retry_after: Option<Duration>,
}

/// A place in a config, and what is wrong there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct FieldError {
    /// A JSON Pointer.
    pub path: String,
    pub message: String,
    /// The JSON Schema keyword that failed, `missing_file` for an `asset:` string, or one of
    /// `missing_color`, `color_cycle`, `misplaced_auto` and `unknown_field`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// The rule's number, the key that `required` misses, or the known key nearest to an unknown one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub limit: Option<Json>,
}

impl FieldError {
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into(), rule: None, limit: None }
    }

    pub fn by_rule(self, rule: &str, limit: Option<Json>) -> Self {
        Self { rule: Some(rule.to_owned()), limit, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ConflictKind {
    Config,
    File,
    Name,
}

/// One value that two writers changed. An absent value has no key; a file's value is its SHA-256.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Conflict {
    pub kind: ConflictKind,
    /// A JSON Pointer into the config, a file's path, or `name`.
    pub path: String,
    #[serde(
        default,
        deserialize_with = "crate::merge::present",
        skip_serializing_if = "Option::is_none"
    )]
    #[schema(value_type = Option<Value>)]
    pub base: Option<Json>,
    #[serde(
        default,
        deserialize_with = "crate::merge::present",
        skip_serializing_if = "Option::is_none"
    )]
    #[schema(value_type = Option<Value>)]
    pub theirs: Option<Json>,
    #[serde(
        default,
        deserialize_with = "crate::merge::present",
        skip_serializing_if = "Option::is_none"
    )]
    #[schema(value_type = Option<Value>)]
    pub yours: Option<Json>,
    /// Who made `theirs`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_by: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_by_id: Option<Uuid>,
    /// The revision that made `theirs`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub changed_in: Option<Revision>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed_at: Option<Timestamp>,
}

impl Conflict {
    pub fn new(kind: ConflictKind, path: impl ToString, sides: [Option<Json>; 3]) -> Self {
        let [base, theirs, yours] = sides;
        let (changed_by, changed_by_id, changed_in, changed_at) = (None, None, None, None);
        let path = path.to_string();
        Self { kind, path, base, theirs, yours, changed_by, changed_by_id, changed_in, changed_at }
    }

    /// Says who made `theirs`, and when.
    pub fn sign(&mut self, author: &str, id: Option<Uuid>, at: Timestamp) {
        (self.changed_by, self.changed_by_id, self.changed_at) =
            (Some(author.into()), id, Some(at));
    }
}

impl Problem {
    pub fn for_reason(self, reason: &str) -> Self {
        self.with(|details| details.reason = Some(reason.to_owned()))
    }

    pub fn with(mut self, add: impl FnOnce(&mut ProblemDetails)) -> Self {
        add(&mut self.details);
        self
    }

    /// Logs `cause`, which may hold anything, and tells the caller only that it was our fault.
    pub fn internal(cause: impl fmt::Display) -> Self {
        tracing::error!(cause = ?cause.to_string(), "internal error");
        Code::Internal.because("The server failed. Its log has the cause.")
    }

    /// Whether the same request may succeed a little later.
    pub fn is_passing(&self) -> bool {
        self.code.status() == 503
    }
}

/// An RFC 9457 problem.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
struct Wire<'a> {
    status: u16,
    code: Code,
    title: &'a str,
    /// What is wrong, and what to do next.
    detail: &'a str,
    #[serde(flatten)]
    #[schema(inline)]
    details: &'a ProblemDetails,
}

impl Serialize for Problem {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { code, detail, details } = self;
        Wire { status: code.status(), code: *code, title: code.title(), detail, details }
            .serialize(serializer)
    }
}

/// Not with `flatten`, which would parse every conflicting value.
impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Summary {
            code: Code,
            detail: String,
        }
        let text = Box::<RawValue>::deserialize(deserializer)?;
        let parts = serde_json::from_str(text.get()).and_then(|Summary { code, detail }| {
            Ok(Self { code, detail, details: serde_json::from_str(text.get())? })
        });
        parts.map_err(serde::de::Error::custom)
    }
}

impl utoipa::PartialSchema for Problem {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        Wire::schema()
    }
}

impl ToSchema for Problem {
    fn schemas(schemas: &mut Vec<(String, utoipa::openapi::RefOr<utoipa::openapi::Schema>)>) {
        Wire::schemas(schemas);
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Problem {}
