//! CSS colours: all that have one value on every page.
//!
//! `csscolorparser` knows the names and converts between spaces. Its own parser is not used, since
//! it takes much that browsers drop (`abc`, `hsv(…)`, `rgb(1, 2 3)`) and lacks `color-mix`.

mod calc;
mod channels;
mod mix;
mod parse;
mod rgba;
mod spaces;
#[cfg(test)]
mod tests;
mod tokens;

pub use rgba::Color;
