//! Compares the ledger with the evidence. It shares no code with the server.

mod all;
mod claims;
mod files;
mod findings;
mod history;
mod releases;
mod rooms;
mod schemas;
mod writes;

pub use all::check;
pub use claims::check_claims;
pub use findings::{Findings, Violation};
pub use rooms::check_rooms;
