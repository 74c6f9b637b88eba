//! Pure operations on JSON documents: pointers, patches, differences and the three-way merge.
//!
//! Everything here yields a list of [`Change`]s. Applying that list, to a tree or to its text, is
//! the only way in which a config ever changes, both when it is edited and when its history is
//! replayed, so the two agree down to the order of keys.

mod bounds;
mod change;
pub mod files;
mod json_patch;
mod merge_patch;
mod outline;
mod own;
#[cfg(test)]
mod own_tests;
mod patch;
mod pointer;
mod sketch;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod three_way;
pub mod tree;

pub use self::json_patch::PatchError;
pub use bounds::{Bounds, Excess};
pub use change::{Change, apply, diff};
pub use outline::Outline;
pub use own::Own;
pub use patch::Patch;
pub use pointer::Pointer;
pub use sketch::{sketch, sketch_of_changes};
pub use text::{Json, present};
pub use three_way::{Clash, Merged, three_way};
