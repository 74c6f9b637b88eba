//! The recipes for one file: its public copy, that copy compressed, and its renditions.

use std::io::Write;

use flate2::write::GzEncoder;
use futures_util::TryStreamExt;

use super::error::Result;
use super::recipe::{Order, Recipe};
use super::service::{Derivatives, Made};
use crate::assets::images;
use crate::assets::pixels::{self, Lane};
use crate::memory::{Extreme, Room, Sizes};
use crate::model::{Asset, Derived, PictureId, Width, image_type};

/// The files that are in memory.
static FILES: Room = Room::new(Sizes { free: 0, medium: 4 << 20, lane: 16 << 20 });
/// Besides the file: buffers, the compressor, and two descriptors, which are scarcer.
const WORKING_BYTES: usize = 1 << 20;

/// Whether the public gets a copy of this file, which may differ from it.
pub fn has_public_copy(asset: &Asset) -> bool {
    image_type::extension(&asset.content_type).is_some()
}

pub fn has_gzip(asset: &Asset) -> bool {
    image_type::is_svg(&asset.content_type) || asset.content_type == "application/json"
}

impl Derivatives {
    /// For any recipe but [`Recipe::Zip`].
    pub async fn of_file(&self, asset: &Asset, recipe: Recipe) -> Result<(Order, Derived)> {
        let order = Order { source: asset.sha256, recipe };
        let make = || {
            let (this, asset) = (self.clone(), asset.clone());
            async move {
                match recipe {
                    Recipe::Rendition(width) => render(&this, &asset, width).await,
                    _ => strip(&this, asset, recipe).await,
                }
            }
        };
        Ok((order, self.get(order, make).await?))
    }
}

async fn render(derivatives: &Derivatives, asset: &Asset, width: Width) -> Result<Made> {
    let lane = match PictureId::at(&asset.path) {
        Some(_) => Some(Lane::RoomRenditions.turn().await?),
        None => None,
    };
    let memory = move |file: &[u8]| pixels::memory_to_render(file, width);
    let loaded = pixels::load_in_turn(asset.size, || read(derivatives, asset), memory).await?;
    let (mut output, sha256) = (derivatives.scratch().await?, asset.sha256);
    let work = move || {
        let _lane = lane;
        let rendition = pixels::render(loaded.file(), width).inspect_err(|why| {
            tracing::info!(%sha256, %why, "an image has no rendition, so it is sent as it is");
        });
        output.write_all(rendition.as_deref().unwrap_or(loaded.file()))?;
        Ok(Made { output, dimensions: None })
    };
    tokio::task::spawn_blocking(work).await?
}

async fn strip(derivatives: &Derivatives, asset: Asset, recipe: Recipe) -> Result<Made> {
    // An SVG's pictures are decoded beside it.
    let copies = if image_type::is_svg(&asset.content_type) { 3 } else { 1 };
    let cost = asset.size as usize * copies + WORKING_BYTES;
    let _turns = (Extreme::turn(cost).await?, FILES.turn(cost).await?);
    let file = read(derivatives, &asset).await?;
    let mut output = derivatives.scratch().await?;
    let work = move || {
        let dimensions = images::turned_size(&file);
        let strip = |out: &mut dyn Write| images::strip(&asset.content_type, file, out);
        if recipe == Recipe::Gzip {
            let mut gzip = GzEncoder::new(&mut output, flate2::Compression::default());
            strip(&mut gzip)?;
            gzip.finish()?;
        } else {
            strip(&mut output)?;
        }
        Ok(Made { output, dimensions })
    };
    tokio::task::spawn_blocking(work).await?
}

async fn read(derivatives: &Derivatives, asset: &Asset) -> Result<Vec<u8>> {
    let mut chunks = derivatives.blobs().read(asset.blob(), Some(asset.size)).await?;
    let mut file = Vec::with_capacity(asset.size as usize);
    while let Some(chunk) = chunks.try_next().await? {
        file.extend_from_slice(&chunk);
    }
    Ok(file)
}
