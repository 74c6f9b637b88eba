//! Has large work take turns, so that its memory is bounded.

mod extreme;
mod room;
mod trees;

pub use extreme::{Extreme, give_back};
pub use room::{Crowded, Room, Sizes, Turn};
pub use trees::{count_values, tree_cost, with_trees};
