//! A template as a ZIP, which uploads back to the same thing.
//!
//! `theme.json` at the top keeps a sole folder from being dropped and files from being bound.
//! No asset can have that name or one that is skipped, since no batch can bring one.

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use crate::assets::archive::{self, Packing, Piece};
use crate::assets::blobs::Blobs;
use crate::model::{Asset, Problem, Result, THEME_FILE};

/// Hides a remote store's delay. An opened object buffers next to nothing until it is read.
const OPEN_AHEAD: usize = 8;

pub fn export(
    blobs: Blobs,
    theme_json: Bytes,
    assets: Vec<Asset>,
) -> impl Stream<Item = Result<Bytes>> + Send + 'static {
    let start = Piece::File { name: THEME_FILE.into(), size_at_most: theme_json.len() as u64 };
    let theme = stream::iter([Ok(start), Ok(Piece::Data(theme_json))]);
    let open = move |asset: Asset| {
        let blobs = blobs.clone();
        // A task of its own, or its time limit would run while a slow client reads other files.
        let opened = tokio::spawn(async move {
            let data = blobs.read(asset.blob(), Some(asset.size)).await?;
            let start = Piece::File { name: asset.path.to_string(), size_at_most: asset.size };
            Ok(stream::iter([Ok(start)]).chain(data.map_ok(Piece::Data).err_into()))
        });
        async { opened.await.map_err(Problem::internal)? as Result<_> }
    };
    let files = stream::iter(assets).map(open).buffered(OPEN_AHEAD).try_flatten();
    archive::write(theme.chain(files), Packing::Deflated)
}
