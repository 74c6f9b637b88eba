//! A template as a ZIP, which uploads back to the same thing.
//!
//! `theme.json` at the top keeps a sole folder from being dropped and files from being bound.
//! No asset can have that name or the record's, since no batch can bring one.

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::json;

use crate::assets::archive::{self, Packing, Piece};
use crate::assets::blobs::{Blobs, Chunks};
use crate::model::{Asset, ExportRecord, Problem, Result, THEME_FILE};

/// Hides a remote store's delay. An opened object buffers next to nothing until it is read.
const OPEN_AHEAD: usize = 8;

pub fn export(
    blobs: Blobs,
    theme_json: Bytes,
    record: Option<ExportRecord>,
    assets: Vec<Asset>,
) -> impl Stream<Item = Result<Bytes>> + Send + 'static {
    pack(theme_json, record, assets, move |asset| {
        let blobs = blobs.clone();
        async move { Ok(blobs.read(asset.blob(), Some(asset.size)).await?) }
    })
}

/// `read` gives the bytes that stand for a file. Files that are taken down are left out.
pub fn pack<F: Future<Output = Result<Chunks>> + Send + 'static>(
    theme_json: Bytes,
    record: Option<ExportRecord>,
    assets: Vec<Asset>,
    read: impl Fn(Asset) -> F + Send + 'static,
) -> impl Stream<Item = Result<Bytes>> + Send + 'static {
    let record = record.map(|it| (ExportRecord::PATH, Bytes::from(format!("{:#}\n", json!(it)))));
    let pieces = |(name, bytes): (&str, Bytes)| {
        [Piece::File { name: name.into(), size_at_most: bytes.len() as u64 }, Piece::Data(bytes)]
    };
    let texts = [(THEME_FILE, theme_json)].into_iter().chain(record);
    let theme = stream::iter(Vec::from_iter(texts.flat_map(pieces).map(Ok)));
    let open = move |asset: Asset| {
        let data = read(asset.clone());
        // A task of its own, or its time limit would run while a slow client reads other files.
        let opened = tokio::spawn(async move {
            let data = data.await?;
            let start = Piece::File { name: asset.path.to_string(), size_at_most: asset.size };
            Ok(stream::iter([Ok(start)]).chain(data.map_ok(Piece::Data).err_into()))
        });
        async { opened.await.map_err(Problem::internal)? as Result<_> }
    };
    let kept = assets.into_iter().filter(|asset| !asset.is_taken_down);
    let files = stream::iter(kept).map(open).buffered(OPEN_AHEAD).try_flatten();
    archive::write(theme.chain(files), Packing::Deflated)
}
