//! Variants: full copies of a parent that take its later changes, and keep their own.
//!
//! Each act is an edit, so `editing/plan/variant/` decides it and the one commit fences it.

mod error;
mod service;
mod verify;

pub use error::{Error, Result};
pub use service::Variants;
pub use verify::verify_lineage;
