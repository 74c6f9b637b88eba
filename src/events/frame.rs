//! Events as they are sent. Compact JSON has no line breaks, so users' text cannot end one.

use std::fmt::Display;

use bytes::Bytes;

use crate::model::RevisionEntry;

/// Nothing has happened. Sending it keeps proxies waiting, and finds readers that have gone.
pub(super) const PULSE: Bytes = Bytes::from_static(b":\n\n");

pub(super) fn event(name: &str, json: impl Display) -> Bytes {
    format!("event: {name}\ndata: {json}\n\n").into()
}

pub(super) fn revisions(entries: Vec<RevisionEntry>) -> serde_json::Result<Bytes> {
    let mut frames = Vec::new();
    for entry in entries {
        frames.extend(format!("event: revision\nid: {}\ndata: ", entry.revision).bytes());
        serde_json::to_writer(&mut frames, &entry)?;
        frames.extend(b"\n\n");
    }
    Ok(frames.into_boxed_slice().into())
}
