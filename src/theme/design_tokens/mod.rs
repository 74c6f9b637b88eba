//! The Design Tokens format: `*.tokens.json` files read into `tokens`, and a theme written as one.

mod aliases;
mod changes;
mod color;
mod definitions;
mod error;
mod extends;
mod files;
mod names;
mod read;
mod settings;
#[cfg(test)]
mod tests;
mod write;

pub use changes::{Change, Readings, changes};
pub use files::{Fingerprint, Source, is_read, is_tokens_name};
pub use read::{Reading, read};
pub use settings::{Configs, Setting, lay_over, settings};
pub use write::{TREES_TO_WRITE, write};
