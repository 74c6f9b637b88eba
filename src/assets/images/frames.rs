//! What an image's container says of its frames.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frames {
    /// Zero for a still.
    pub count: usize,
    /// How often an animation is played. Zero is for ever.
    pub plays: u16,
    /// Whether the file ends in the middle of its pixels.
    pub is_cut_short: bool,
    /// Whether it has something that browsers draw, and our decoders refuse or draw otherwise.
    pub is_odd: bool,
    /// Of a GIF: the size that browsers show, which is at least its first frame's.
    pub size: Option<(u32, u32)>,
    /// Of a GIF: how far right and down any frame goes.
    pub reach: (u32, u32),
}
