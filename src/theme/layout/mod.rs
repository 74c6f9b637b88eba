//! Where a schema that is or extends `chat-room` has its fields, colours and files. The schema says
//! so, and nothing else does. It is read once, so that a config takes a single walk.

mod compile;
mod node;
mod subschemas;
#[cfg(test)]
mod tests;

pub use compile::Layout;
pub(super) use node::{Fill, Kind, Node, Sought};
pub use subschemas::{BadLayout, COLOR_KEYWORD};
