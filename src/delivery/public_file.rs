//! The bytes that the public gets for one file.

use std::ops::Range;

use crate::assets::blobs::{Blobs, Chunks};
use crate::assets::derived::{Derivatives, Error, Order, Recipe, has_public_copy};
use crate::assets::pixels::has_renditions;
use crate::model::{Asset, Derived, Sha256, Width};

/// The stored file itself, or what was made from it.
#[derive(Clone, Copy)]
pub struct Form {
    pub sha256: Sha256,
    pub size: u64,
    derived: Option<(Order, Derived)>,
}

#[derive(Clone)]
pub struct PublicBytes {
    pub(super) blobs: Blobs,
    pub(super) derivatives: Derivatives,
}

impl PublicBytes {
    pub async fn form(&self, asset: &Asset, is_gzipped: bool) -> Result<Form, Error> {
        let recipe = match is_gzipped {
            true => Recipe::Gzip,
            false if has_public_copy(asset) => Recipe::Public,
            false => return Ok(Form { sha256: asset.sha256, size: asset.size, derived: None }),
        };
        self.made(asset, recipe).await
    }

    /// `None` for a file that has to be sent as it is.
    pub async fn rendition(&self, asset: &Asset, width: Width) -> Result<Option<Form>, Error> {
        if !has_renditions(&asset.content_type) {
            return Ok(None);
        }
        let form = self.made(asset, Recipe::Rendition(width)).await?;
        Ok(Some(form).filter(|form| form.sha256 != asset.sha256))
    }

    async fn made(&self, asset: &Asset, recipe: Recipe) -> Result<Form, Error> {
        let made @ (_, Derived { key, size, .. }) = self.derivatives.of_file(asset, recipe).await?;
        Ok(Form { sha256: key.sha256, size, derived: Some(made) })
    }

    /// A copy that is lost is made again.
    pub async fn open(
        &self,
        asset: &Asset,
        form: Form,
        range: Option<Range<u64>>,
    ) -> Result<Chunks, Error> {
        let Some(made @ (order, derived)) = form.derived else {
            return Ok(self.blobs.download(asset.blob().into(), asset.size, range).await?);
        };
        let open = |made| self.derivatives.open(made, Some(asset.blob()), range.clone());
        match open(made).await {
            Err(Error::Lost(_)) if !derived.key.is_source() => {
                self.derivatives.of_file(asset, order.recipe).await?;
                Box::pin(open(made)).await
            }
            opened => opened,
        }
    }
}
