//! The ZIP of a release: `theme.json`, and the public files as they are served. It is built when
//! it is first asked for, and then sent as any stored file is.

use std::io::Write;
use std::ops::Range;
use std::pin::pin;

use futures_util::TryStreamExt;

use super::bundle::theme_json;
use super::error::Result;
use super::listing::public_set;
use super::public_file::PublicBytes;
use crate::assets;
use crate::assets::blobs::Chunks;
use crate::assets::derived::{self, Made, Order, Recipe};
use crate::memory::{tree_cost, with_trees};
use crate::model::{Asset, Derived, Problem, Version};
use crate::shares::{PATIENCE, Shares, Who};
use crate::store::Store;
use crate::templates::{History, Schemas, Templates};

#[derive(Clone)]
pub struct Archives {
    store: Store,
    history: History,
    schemas: Schemas,
    bytes: PublicBytes,
    turns: Shares,
}

impl Archives {
    pub(super) fn new(store: Store, templates: &Templates, bytes: PublicBytes) -> Self {
        let (history, schemas) = (templates.history.clone(), templates.schemas.clone());
        Self { store, history, schemas, bytes, turns: Shares::new("3 ZIPs being built", 3, 1024) }
    }

    pub async fn get(&self, version: Version, who: &impl Fn() -> Who) -> Result<Derived> {
        let build = || {
            let (this, who) = (self.clone(), who());
            async move { this.build(version, who).await.map_err(derived::Error::Failed) }
        };
        Ok(self.bytes.derivatives.get(order(version), build).await?)
    }

    /// One that is lost is built again.
    pub async fn open(
        &self,
        (version, zip): (Version, Derived),
        range: Option<Range<u64>>,
        who: &impl Fn() -> Who,
    ) -> Result<Chunks> {
        let open = || self.bytes.derivatives.open((order(version), zip), None, range.clone());
        match open().await {
            Err(derived::Error::Lost(_)) => {
                self.get(version, who).await?;
                Ok(Box::pin(open()).await?)
            }
            opened => Ok(opened?),
        }
    }

    async fn build(self, Version { id, revision, .. }: Version, who: Who) -> Result<Made, Problem> {
        let Self { store, history, schemas, bytes, turns } = self;
        let _turn = turns.take(&who, 1, PATIENCE).await?;
        let set = public_set(&store, &history, (id, revision)).await?;
        let config = history.state(id, revision).await?.config;
        let schema = schemas.of_template(id).await?;
        let cost = tree_cost(config.as_str());
        let contents = move || -> Result<(String, Vec<Asset>)> {
            let mut served = config.to_value()?;
            set.leave_out_taken_down(&mut served);
            schema.resolve_colors(&mut served);
            Ok((theme_json(&served, config.as_str().len()), set.files))
        };
        let (theme, files) = with_trees(cost, contents).await??;
        let mut output = bytes.derivatives.scratch().await?;
        let read = move |asset: Asset| {
            let bytes = bytes.clone();
            async move { Ok(bytes.open(&asset, bytes.form(&asset, false).await?, None).await?) }
        };
        let mut zip = pin!(assets::pack(theme.into(), None, files, read));
        while let Some(chunk) = zip.try_next().await? {
            let write = move || output.write_all(&chunk).map(|()| output);
            let written = tokio::task::spawn_blocking(write).await.map_err(Problem::internal)?;
            output = written.map_err(derived::Error::from)?;
        }
        Ok(Made { output, dimensions: None })
    }
}

fn order(version: Version) -> Order {
    Order { source: version.digest(), recipe: Recipe::Zip(version.id, version.revision) }
}
