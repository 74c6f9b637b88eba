//! What goes into the export of one revision, private files included.

use std::io::{self, Cursor};

use bytes::Bytes;
use futures_util::Stream;
use serde_json::Value;

use super::error::Result;
use crate::assets;
use crate::assets::blobs::Blobs;
use crate::memory::{tree_cost, with_trees};
use crate::model::{Asset, Config, ExportRecord, Problem};

/// Indenting can make a deep config 64 times as long. Past this it stays on one line.
const INDENTED_BYTES: usize = 4 << 20;
/// The compressor, and the files that are opened ahead.
const WRITER_BYTES: usize = 448 << 10;
const READ_AHEAD_BYTES: u64 = 1 << 20;

pub struct Bundle {
    /// About the memory that it takes.
    pub(super) bytes: usize,
    theme_json: Bytes,
    assets: Vec<Asset>,
    blobs: Blobs,
}

impl Bundle {
    pub(super) async fn new(config: Config, assets: Vec<Asset>, blobs: Blobs) -> Result<Self> {
        let cost = tree_cost(config.as_str()) + assets.len() * size_of::<Asset>();
        with_trees(cost, move || {
            let theme_json = theme_json(&config.to_value()?, config.as_str().len());
            let listed = serde_json::to_vec(&(&theme_json, &assets)).map_err(io::Error::from)?;
            Ok(Self { bytes: listed.len(), theme_json: theme_json.into(), assets, blobs })
        })
        .await?
    }

    pub fn zip(
        &self,
        record: Option<ExportRecord>,
    ) -> impl Stream<Item = Result<Bytes, Problem>> + use<> {
        assets::export(self.blobs.clone(), self.theme_json.clone(), record, self.assets.clone())
    }

    /// About the memory that [`Self::zip`] takes. It has the list of files, and writes another.
    pub fn zip_bytes(&self) -> usize {
        let content: u64 = self.assets.iter().map(|asset| asset.size).sum();
        WRITER_BYTES + content.min(READ_AHEAD_BYTES) as usize + 2 * self.bytes
    }
}

/// `length` is about that of the config on one line.
pub(super) fn theme_json(config: &Value, length: usize) -> String {
    let room = length.saturating_mul(128).min(INDENTED_BYTES);
    let mut indented = Cursor::new(vec![0; room].into_boxed_slice());
    let text = match serde_json::to_writer_pretty(&mut indented, config) {
        Ok(()) => String::from_utf8_lossy(&indented.get_ref()[..indented.position() as usize]),
        Err(_no_room) => config.to_string().into(),
    };
    [&text, "\n"].concat()
}
