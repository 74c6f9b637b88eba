//! Colours that follow others: `{colors.accent}` and `auto`. This is the one place that resolves
//! them, for apps, the checks and the preview. Its time is linear in the size of a config.

mod errors;
mod resolver;
mod rewrite;
#[cfg(test)]
mod tests;
mod written;

pub use errors::errors;
pub use rewrite::{resolve, resolve_draft};
pub use written::follows_others;
