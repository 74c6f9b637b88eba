//! What the clients of rooms asked for, and each state of a room that they were shown.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Deserializer};

use super::ledger::{Mark, Outcome, Revision, Span};

/// Read and written back one higher.
pub const COUNTER: &str = "counter";
/// Set by every edit that chooses a theme.
pub const CHOICE: &str = "choice";

/// What is under `extensions`. Each value is a count, and the mark of the write that set it.
pub type Fields = BTreeMap<String, (u64, Mark)>;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Extended {
    #[serde(default)]
    pub extensions: Fields,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Room {
    pub revision: Revision,
    pub theme: Option<String>,
    pub overrides: Extended,
    /// The path of its look, which is the same on every node until the room is deleted.
    #[serde(rename = "url", deserialize_with = "path_of_url")]
    pub address: String,
}

impl Room {
    pub fn field(&self, name: &str) -> Option<(u64, Mark)> {
        self.overrides.extensions.get(name).copied()
    }
}

fn path_of_url<'de, D: Deserializer<'de>>(url: D) -> Result<String, D::Error> {
    let url = url::Url::parse(&String::deserialize(url)?).map_err(serde::de::Error::custom)?;
    Ok(url.path().to_owned())
}

#[derive(Default)]
pub struct RoomLedger {
    pub writes: Vec<RoomWrite>,
    /// From reads, answers and repeats alike.
    pub shown: Vec<Shown>,
}

/// The room was in this state at some time in `span`.
#[derive(Debug)]
pub struct Shown {
    pub room: Rc<Room>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RoomChange {
    Set { field: String, count: u64, theme: Option<String> },
    Reset,
    Delete,
}

#[derive(Debug)]
pub struct RoomWrite {
    pub mark: Mark,
    pub change: RoomChange,
    /// What its author had seen, unless it was sent with `If-Match: *`.
    pub base: Option<Rc<Room>>,
    /// If it came with a pass, the address that the room had when it gave that out.
    pub pass: Option<String>,
    /// From its first attempt to its answer.
    pub span: Span,
    pub was_retried: bool,
    pub outcome: Outcome,
    /// A deletion is answered with no room.
    pub answer: Option<Rc<Room>>,
    pub repeat: Option<Again>,
}

/// What a write that had succeeded got when it was sent again with its key.
#[derive(Debug)]
pub enum Again {
    Answered(Option<Rc<Room>>),
    /// With the error's code.
    Refused(String),
    Unknown,
}
