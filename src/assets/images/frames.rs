//! What an image's container says of its frames.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frames {
    /// More than one makes an animation.
    pub count: usize,
    /// How often an animation is played. Zero is for ever.
    pub plays: u16,
    /// Whether the file ends in the middle of its pixels.
    pub is_cut_short: bool,
}
