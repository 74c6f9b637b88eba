//! The slow part of publishing. It comes before any lock, so that edits go on meanwhile.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};

use super::error::{Error, Result};
use super::fit;
use super::request::Item;
use super::terms::Terms;
use crate::delivery::Delivery;
use crate::model::{Listing, PublicSet};
use crate::templates::Templates;

/// Leaves most of the database's connections to others.
const AT_ONCE: usize = 4;
/// They are kept in memory, and written under the locks.
const MAX_FILES: usize = 50_000;

pub(super) struct Prepared {
    pub files: Arc<PublicSet>,
    pub listing: Option<Listing>,
}

/// One for each item, or `None` where there is no such revision. Equal sets of files are kept once.
pub(super) async fn prepare(
    parts @ (_, delivery): (&Templates, &Delivery),
    terms: &Terms,
    items: &[Item],
) -> Result<Vec<Option<Prepared>>> {
    let one = |item: Item| async move {
        prepare_one(parts, item).await.map_err(|error| terms.blame(item.template, error))
    };
    let mut ready = stream::iter(items.to_vec()).map(one).buffered(AT_ONCE);
    let (mut all, mut sets, mut count) = (Vec::new(), HashMap::new(), 0);
    while let Some(mut prepared) = ready.try_next().await? {
        if let Some(Prepared { files, .. }) = &mut prepared {
            let first = sets.entry(files.id).or_insert_with(|| {
                count += files.files.len();
                files.clone()
            });
            *files = first.clone();
        }
        if sets.len() > 1 && count > MAX_FILES {
            return Err(Error::GroupTooLarge(MAX_FILES, "public files"));
        }
        all.push(prepared);
    }
    if all.iter().all(Option::is_some) {
        delivery.prepare_images(sets.into_values().collect()).await;
    }
    Ok(all)
}

async fn prepare_one(
    (templates, delivery): (&Templates, &Delivery),
    Item { template, revision, .. }: Item,
) -> Result<Option<Prepared>> {
    let Some(files) = delivery.public_set(template, revision).await? else { return Ok(None) };
    fit::check(templates, template, revision).await?;
    let listing = delivery.catalogue.listing((template, revision), files.clone()).await?;
    Ok(Some(Prepared { files, listing }))
}
