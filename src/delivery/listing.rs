//! Works out which files a revision makes public.

use crate::memory::{Room, Sizes, tree_cost, with_trees};
use crate::model::{Asset, Config, Named, PublicSet, Revision, TemplateId};
use crate::store::Store;
use crate::templates::{Error, History};

/// The lists of files that are being divided.
static LISTS: Room = Room::new(Sizes { free: 64 << 10, medium: 1 << 20, lane: 8 << 20 });
/// A list as rows, as files, and as sets of names.
const COPIES: usize = 4;

pub(super) fn may_name_files(config: &Config) -> bool {
    config.as_str().contains("\"asset:")
}

pub(super) async fn public_set(
    store: &Store,
    history: &History,
    (id, revision): (TemplateId, Revision),
) -> Result<PublicSet, Error> {
    if !may_name_files(&history.state(id, revision).await?.config) {
        return Ok(PublicSet::divide(Named::default(), Vec::new()).0);
    }
    let list_bytes = COPIES * store.asset_list_bytes(id, revision).await?;
    let _turn = LISTS.turn(list_bytes).await?;
    let config = history.state(id, revision).await?.config;
    let assets: Vec<Asset> = store.all_assets(id, revision).await?;
    let cost = tree_cost(config.as_str()) + list_bytes;
    with_trees(cost, move || Ok(PublicSet::divide(Named::by(&config.to_value()?), assets).0))
        .await?
}

/// Lists the files of releases that version 0.1.0 made. Until then none of them is public.
pub async fn list_old_releases(store: &Store) -> Result<(), Error> {
    let history = History::new(store.clone());
    for release @ (template, revision) in store.unlisted_releases().await? {
        match public_set(store, &history, release).await {
            Ok(set) => {
                let transaction = store.begin().await?;
                transaction.list_public_files(release, &set).await?;
                transaction.commit().await?;
            }
            Err(Error::Store(error)) if error.is_passing() => return Err(error.into()),
            // One damaged history must not keep every other theme off the air.
            Err(error) => tracing::error!(%template, revision, %error, "cannot read a release"),
        }
    }
    Ok(())
}
