//! The folder that `themekeep apply` last brought a template up to.
//!
//! It is the folder and not the merged revision, in which an operator's edit would pass for
//! something that the next folder removes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::{ApplyId, AssetPath, Config, Revision, Sha256};
use crate::merge::Json;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Applied {
    /// New with each apply. Null if no folder was ever applied, and `config` and `files` are then empty.
    #[schema(required)]
    pub id: Option<ApplyId>,
    /// The revision that the template was at afterwards.
    #[schema(required, value_type = Option<i64>)]
    pub revision: Option<Revision>,
    /// What the folder's `theme.json`, tokens files and bindings came to.
    #[schema(value_type = Config)]
    pub config: Json,
    /// The SHA-256 of each of the folder's files, by path.
    #[schema(value_type = HashMap<String, Sha256>)]
    pub files: Json,
}

impl Applied {
    pub fn nothing() -> Self {
        let empty = || Json::of(&json!({}));
        Self { id: None, revision: None, config: empty(), files: empty() }
    }
}

/// The file with which an upload says what folder it applies.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ApplyRecord {
    /// The apply that the batch was merged from.
    pub replaces: Option<ApplyId>,
    pub config: Json,
    pub files: BTreeMap<AssetPath, Sha256>,
}

impl ApplyRecord {
    pub const PATH: &str = ".themekeep/apply.json";
}
