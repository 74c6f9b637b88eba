//! A release's files as apps get them. An image's size is that of its public copy.
//!
//! A theme never fails for want of those copies, and waits only briefly. Until all are made, its
//! manifest has the uploaded sizes in their place, and soon expires.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::Semaphore;

use crate::assets::derived::{self, Derivatives, Recipe, has_public_copy};
use crate::model::{Asset, Derived, PublicSet, Sha256};

const COPIES_AT_ONCE: usize = 4;
const ESTIMATES_LAST: Duration = Duration::from_secs(10);
/// Sets whose copies are being made with nobody waiting.
static IN_THE_BACKGROUND: Semaphore = Semaphore::const_new(1);

pub(super) struct Manifest {
    pub set: Arc<PublicSet>,
    copies: HashMap<Sha256, Derived>,
    /// Set if some sizes are estimates.
    pub expires: Option<Instant>,
}

impl Manifest {
    pub async fn new(set: Arc<PublicSet>, derivatives: &Derivatives, patience: Duration) -> Self {
        let (copies, are_all) = make_copies(vec![set.clone()], derivatives, patience).await;
        Self { set, copies, expires: (!are_all).then(|| Instant::now() + ESTIMATES_LAST) }
    }

    pub fn size(&self, asset: &Asset) -> u64 {
        self.copies.get(&asset.sha256).map_or(asset.size, |copy| copy.size)
    }

    /// Upright, also for a photo whose stored width and height are from version 0.1.0.
    pub fn dimensions(&self, asset: &Asset) -> Option<(u32, u32)> {
        let turned = self.copies.get(&asset.sha256).and_then(|copy| copy.dimensions);
        turned.or(asset.width.zip(asset.height))
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.set.bytes() + self.set.files.len() * 2 * size_of::<Derived>()
    }
}

/// The public copies that were there in time, and whether those are all.
pub(super) async fn make_copies(
    sets: Vec<Arc<PublicSet>>,
    derivatives: &Derivatives,
    patience: Duration,
) -> (HashMap<Sha256, Derived>, bool) {
    let mut copies = HashMap::new();
    let made = tokio::time::timeout(patience, copy_all(&sets, derivatives, &mut copies)).await;
    if made.is_err()
        && let Ok(turn) = IN_THE_BACKGROUND.try_acquire()
    {
        let derivatives = derivatives.clone();
        tokio::spawn(async move {
            let _turn = turn;
            copy_all(&sets, &derivatives, &mut HashMap::new()).await
        });
    }
    (copies, matches!(made, Ok(Ok(true))))
}

/// False if some image's bytes are lost.
async fn copy_all(
    sets: &[Arc<PublicSet>],
    derivatives: &Derivatives,
    copies: &mut HashMap<Sha256, Derived>,
) -> Result<bool, derived::Error> {
    let images = sets.iter().flat_map(|set| set.served()).filter(|file| has_public_copy(file));
    let images: HashMap<Sha256, &Asset> = images.map(|image| (image.sha256, image)).collect();
    let sources: Vec<Sha256> = images.keys().copied().collect();
    let known = derivatives.find(&sources, Recipe::Public).await?;
    copies.extend(known.into_iter().map(|copy| (copy.key.source, copy)));

    let wanted: Vec<Asset> =
        images.into_values().filter(|image| !copies.contains_key(&image.sha256)).cloned().collect();
    let copy = |image: Asset| async move {
        match derivatives.of_file(&image, Recipe::Public).await {
            Err(derived::Error::Lost(_)) => Ok(None),
            made => made.map(|(_, copy)| Some(copy)),
        }
    };
    let mut made = stream::iter(wanted).map(copy).buffer_unordered(COPIES_AT_ONCE);
    while let Some(copy) = made.try_next().await? {
        copies.extend(copy.map(|copy| (copy.key.source, copy)));
    }
    Ok(sources.iter().all(|source| copies.contains_key(source)))
}
