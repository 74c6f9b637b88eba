//! What names a room, its look and its pictures.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use super::app_user::is_apps_id;
use super::{ASSET_PREFIX, AssetPath, Code, Named, Problem, Sha256};

/// The app's own id for a chat room. It is compared exactly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(try_from = "String")]
#[schema(value_type = String, min_length = 1, max_length = 200)]
pub struct RoomId(String);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "A room's id is 1 to 200 characters of UTF-8 with no control character, and is not `.` or `..`"
)]
pub struct BadRoomId;

impl From<BadRoomId> for Problem {
    fn from(error: BadRoomId) -> Self {
        Code::InvalidRequest.because(format!("{error}. Percent-encode it in the path."))
    }
}

impl RoomId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for RoomId {
    type Error = BadRoomId;

    fn try_from(text: String) -> Result<Self, BadRoomId> {
        // A browser takes these two out of a path, however they are escaped.
        let is_id = is_apps_id(&text) && !matches!(text.as_str(), "." | "..");
        is_id.then_some(Self(text)).ok_or(BadRoomId)
    }
}

/// A keyed hash of a [`RoomId`], from which the id cannot be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomKey(pub Uuid);

/// Changes when a room is deleted. It is the default until then.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Salt(pub i64);

/// What a pass is good for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassScope {
    pub room: RoomKey,
    pub salt: Salt,
}

/// The unguessable part of a look's address: the room's key, and a seal on that and its salt.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "Sha256")]
pub struct LookKey {
    pub room: RoomKey,
    pub seal: u128,
}

impl From<Sha256> for LookKey {
    fn from(Sha256(bytes): Sha256) -> Self {
        let half = |index: usize| u128::from_be_bytes(bytes.as_chunks().0[index]);
        Self { room: RoomKey(Uuid::from_u128(half(0))), seal: half(1) }
    }
}

impl LookKey {
    pub fn url(self, origin: &str) -> String {
        format!("{origin}/looks/{}{:032x}", self.room.0.simple(), self.seal)
    }

    pub fn picture_url(self, origin: &str, picture: PictureId) -> String {
        format!("{}/pictures/{picture}.webp", self.url(origin))
    }
}

/// Random, so that no template has a file at its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PictureId(pub Uuid);

impl PictureId {
    const FOLDER: &str = ".room/";
    pub const CONTENT_TYPE: &str = "image/webp";

    pub fn generate() -> Self {
        Self(Uuid::new_v4())
    }

    pub fn path(self) -> AssetPath {
        AssetPath::from_stored(format!("{}{self}.webp", Self::FOLDER))
    }

    /// The string that names it in an override.
    pub fn value(self) -> String {
        format!("{ASSET_PREFIX}{}", self.path())
    }

    pub fn at(path: &AssetPath) -> Option<Self> {
        let id: Self = path.file_name().strip_suffix(".webp")?.parse().ok()?;
        (id.path() == *path).then_some(id)
    }

    /// In order, and each once.
    pub fn named_by(overrides: &Value) -> Vec<Self> {
        let mut named = Vec::from_iter(Named::by(overrides).files.iter().filter_map(Self::at));
        named.sort();
        named
    }

    /// As [`Self::named_by`], for overrides as they are stored.
    pub fn named_in(overrides: &str) -> serde_json::Result<Vec<Self>> {
        serde_json::from_str(overrides).map(|overrides| Self::named_by(&overrides))
    }
}

impl fmt::Display for PictureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.simple().fmt(f)
    }
}

impl FromStr for PictureId {
    type Err = uuid::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomPicture {
    pub id: PictureId,
    pub sha256: Sha256,
    pub size: u64,
    pub width: u32,
    pub height: u32,
    pub is_taken_down: bool,
}
