//! Limits on a document's shape, which keep the work and memory of any merge in proportion.

use serde_json::Value;

/// Each change carries its whole path, so a few long keys above many members could turn a small
/// document into gigabytes of changes. All of its paths together may be this many times its limit.
const PATH_BYTES_PER_BYTE: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub bytes: usize,
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Bytes,
    Depth,
    PathBytes,
    /// A JSON Patch would shift too many members and items.
    Work,
}

impl Bounds {
    pub fn path_bytes(self) -> usize {
        self.bytes.saturating_mul(PATH_BYTES_PER_BYTE)
    }

    /// For `value` with `levels_above` objects and arrays around it. Returns its paths' bytes.
    pub fn check_shape(self, value: &Value, levels_above: usize) -> Result<usize, Excess> {
        let levels = self.depth.checked_sub(levels_above).ok_or(Excess::Depth)?;
        let mut bytes_left = self.path_bytes();
        walk(value, levels, 0, &mut bytes_left).map(|()| self.path_bytes() - bytes_left)
    }
}

fn walk(
    value: &Value,
    levels_left: usize,
    path: usize,
    bytes_left: &mut usize,
) -> Result<(), Excess> {
    *bytes_left = bytes_left.checked_sub(path).ok_or(Excess::PathBytes)?;
    let below = levels_left.checked_sub(1).ok_or(Excess::Depth);
    match value {
        Value::Object(members) => {
            let below = below?;
            members
                .iter()
                .try_for_each(|(key, member)| walk(member, below, path + key.len() + 1, bytes_left))
        }
        Value::Array(items) => {
            let below = below?;
            items.iter().try_for_each(|item| walk(item, below, path + 2, bytes_left))
        }
        _ => Ok(()),
    }
}
