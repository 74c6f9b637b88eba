//! AVIF and HEIC: nested boxes, in which metadata is an item beside the picture. Items are found
//! by their offsets, so metadata is overwritten where it lies. Rotation and colour are properties
//! of the picture, and stay.

use std::collections::HashSet;
use std::ops::Range;

use super::fields::{Erasures, Fields};

/// Exif, XMP, and Apple's property lists.
const METADATA_ITEMS: [&[u8]; 3] = [b"Exif", b"mime", b"uri "];
const KEPT_AT_THE_TOP: [&[u8]; 6] = [b"ftyp", b"meta", b"mdat", b"moov", b"moof", b"mini"];
const METADATA_BOXES: [&[u8]; 5] = [b"udta", b"uuid", b"udes", b"xml ", b"ilst"];
const DEEPEST: usize = 6;
/// Of the version and flags that some boxes start with.
const VERSION_BYTES: usize = 4;

struct Part<'a> {
    name: &'a [u8],
    name_at: usize,
    body: Range<usize>,
    is_cut_short: bool,
}

pub(super) fn is_cut_short(file: &[u8]) -> bool {
    parts(file, 0..file.len()).any(|it| it.is_cut_short && KEPT_AT_THE_TOP.contains(&it.name))
}

/// `None` if the file cannot be read.
pub(super) fn erase(file: &mut [u8]) -> Option<()> {
    let mut erasures = Erasures::default();
    erase_in(file, 0..file.len(), 0, &mut erasures)?;
    erasures.apply(file)
}

fn erase_in(file: &[u8], span: Range<usize>, depth: usize, erasures: &mut Erasures) -> Option<()> {
    let mut end = span.start;
    for Part { name, name_at, body, .. } in parts(file, span.clone()) {
        end = body.end;
        if METADATA_BOXES.contains(&name) || depth == 0 && !KEPT_AT_THE_TOP.contains(&name) {
            erasures.write(name_at, *b"free")?;
            erasures.zero(body.start, body.len())?;
        } else if depth < DEEPEST && matches!(name, b"moov" | b"trak" | b"iprp" | b"ipco") {
            erase_in(file, body, depth + 1, erasures)?;
        } else if depth < DEEPEST && name == b"meta" {
            let inside = body.start + VERSION_BYTES..body.end;
            erase_items(file, inside.clone(), erasures)?;
            erase_in(file, inside, depth + 1, erasures)?;
        }
    }
    erasures.zero(end, span.end.saturating_sub(end))
}

fn erase_items(file: &[u8], meta: Range<usize>, erasures: &mut Erasures) -> Option<()> {
    let find = |name: &[u8]| Some(parts(file, meta.clone()).find(|part| part.name == name)?.body);
    let Some(list) = find(b"iinf") else { return Some(()) };
    let count_bytes = if *file.get(list.start)? == 0 { 2 } else { 4 };
    let mut unwanted = HashSet::new();
    for Part { body, .. } in parts(file, list.start + VERSION_BYTES + count_bytes..list.end) {
        let mut fields = Fields::big_endian(file, body.start);
        let version = fields.bytes(VERSION_BYTES)?[0];
        let (id, _protection) = (fields.number(if version < 3 { 2 } else { 4 })?, fields.bytes(2)?);
        let kind_at = fields.at;
        if METADATA_ITEMS.contains(&fields.bytes(4)?) {
            // Decoders pass over an item of a kind that they do not know.
            erasures.write(kind_at, *b"free")?;
            unwanted.insert(id);
        }
    }
    if unwanted.is_empty() {
        return Some(());
    }
    let locations = find(b"iloc")?;
    let fields = Fields::big_endian(&file[..locations.end], locations.start);
    erase_contents(fields, &unwanted, find(b"idat").map(|data| data.start), erasures)
}

/// `fields` are those of the `iloc` box, and `inline_at` is where the `idat` box's data starts.
fn erase_contents(
    mut fields: Fields<'_>,
    unwanted: &HashSet<usize>,
    inline_at: Option<usize>,
    erasures: &mut Erasures,
) -> Option<()> {
    let (version, widths) = (fields.bytes(VERSION_BYTES)?[0], fields.number(2)?);
    let [offset_width, length_width, base_width, index_width] =
        [12, 8, 4, 0].map(|shift| widths >> shift & 15);
    let (id_width, method_width, index_width) = match version {
        0 => (2, 0, 0),
        1 => (2, 2, index_width),
        _ => (4, 2, index_width),
    };
    for _ in 0..fields.number(id_width)? {
        let (id, method) = (fields.number(id_width)?, fields.number(method_width)? & 15);
        let (_source, base) = (fields.bytes(2)?, fields.number(base_width)?);
        let extents = fields.number(2)?;
        if !unwanted.contains(&id) {
            fields.bytes(extents * (index_width + offset_width + length_width))?;
            continue;
        }
        let origin = [Some(0), inline_at].get(method).copied().flatten()?.checked_add(base)?;
        for _ in 0..extents {
            fields.bytes(index_width)?;
            let (offset, length) = (fields.number(offset_width)?, fields.number(length_width)?);
            erasures.zero(origin.checked_add(offset)?, length)?;
        }
    }
    Some(())
}

/// The boxes in `span`. The last may be cut short.
fn parts(file: &[u8], mut span: Range<usize>) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let mut fields = Fields::big_endian(&file[..span.end], span.start);
        let (length, name) = (fields.number(4)?, fields.bytes(4)?);
        let length = match length {
            0 => span.len(),
            1 => fields.number(8)?,
            _ => length,
        };
        let (name_at, end) = (span.start + 4, span.start + length.min(span.len()));
        let is_cut_short = length > span.len();
        span.start = end;
        (end >= fields.at).then_some(Part { name, name_at, body: fields.at..end, is_cut_short })
    })
}
