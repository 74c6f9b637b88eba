//! What all clients share. They run in one task.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::ledger::{Ledger, Mark};
use super::room_ledger::RoomLedger;
use super::sale::SaleLedger;

pub const SCHEMA: &str = "levels";
pub const SCHEMA_PATH: &str = "schemas/levels";
/// A batch has one file with such a name, which holds its mark.
pub const LABEL_SUFFIX: &str = "-mark.txt";

/// A version of the stored schema, under which `level` is at most `ceiling`.
pub fn schema(mark: Mark, ceiling: u64) -> Value {
    json!({"x-mark": mark, "properties": {"level": {"prefixItems": [{"maximum": ceiling}]}}})
}

#[derive(Default)]
pub struct Workload {
    pub templates: Vec<String>,
    /// The live themes that rooms choose from.
    pub themes: Vec<String>,
    /// The path of the limited edition.
    pub edition: String,
    /// Where clients reach the nodes.
    pub urls: Vec<String>,
    pub ledger: RefCell<Ledger>,
    /// By each room's id.
    pub rooms: RefCell<BTreeMap<String, RoomLedger>>,
    pub sale: RefCell<SaleLedger>,
    pub answered: Cell<usize>,
    pub last_mark: Cell<Mark>,
    /// The last mark that was given out before the faults ended.
    pub calm_after: Cell<Option<Mark>>,
}

impl Workload {
    pub fn next_mark(&self) -> Mark {
        self.last_mark.update(|mark| mark + 1);
        self.last_mark.get()
    }
}
