//! The one thing in Exif that changes how an image looks.

use super::tiff::Tiff;

const ORIENTATION: usize = 0x112;
/// Comes before the data in a JPEG, and wrongly in some other files.
pub(super) const PREFIX: &[u8] = b"Exif\0\0";

/// From 2 to 8. An upright image needs none.
#[derive(Clone, Copy)]
pub(super) struct Orientation(pub u8);

impl Orientation {
    pub fn read(exif: &[u8]) -> Option<Self> {
        let (tiff, first) = Tiff::open(exif.strip_prefix(PREFIX).unwrap_or(exif))?;
        let entry = tiff.entries(first)?.flatten().find(|entry| entry.tag == ORIENTATION)?;
        let value = u8::try_from(tiff.number_in(&entry)?).ok()?;
        (2..=8).contains(&value).then_some(Self(value))
    }

    /// Exif data that says this and nothing else.
    pub fn to_exif(self) -> Vec<u8> {
        let one_entry: &[u8] = b"MM\0*\0\0\0\x08\0\x01";
        let one_short: &[u8] = b"\x01\x12\0\x03\0\0\0\x01";
        let no_next_directory = [0; 4];
        [one_entry, one_short, &[0, self.0, 0, 0], &no_next_directory].concat()
    }
}
