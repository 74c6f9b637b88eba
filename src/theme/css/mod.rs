//! A config as CSS custom properties: `/colors/accent` becomes `--tk-colors-accent`.
//!
//! Only colours, lengths, numbers and a few known keywords are written bare. All other text goes
//! into a quoted string, with everything but letters and digits escaped, so it cannot end its
//! declaration.

mod clashes;
mod names;
mod sheet;
#[cfg(test)]
mod tests;
mod text;

pub use clashes::{Clash, name_clashes};
pub use sheet::write_stylesheet;
pub(super) use text::font_names;
