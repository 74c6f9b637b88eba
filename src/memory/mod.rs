//! Has large work take turns, so that its memory is bounded.

mod extreme;
mod room;
mod thrift;
mod trees;

pub use extreme::Extreme;
pub use room::{Crowded, Room, Sizes, Turn};
pub use thrift::{give_back, keep_giving_back};
pub use trees::{count_values, tree_cost, with_trees};
