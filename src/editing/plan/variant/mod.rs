//! What an edit makes of a variant's lineage, and what it takes from the parent.
//!
//! After every edit, a variant differs from the revision that it follows only in what is its own.

mod ownership;
mod reset;
mod update;

pub use ownership::settle;
pub use reset::reset;
