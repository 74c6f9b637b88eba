//! The object that says which database a store belongs to.
//!
//! A folder whose mount is lost looks like an empty store. Only the marker tells them apart.

use std::sync::OnceLock;

use object_store::ObjectStoreExt;

use super::backend::Backend;
use super::error::{Error, Result, if_present};
use super::key::ObjectKey;

/// What the marker must say, once the store has been tied to its database.
#[derive(Default)]
pub(super) struct Marker(pub OnceLock<String>);

impl Marker {
    pub async fn confirm(&self, backend: &Backend) -> Result<()> {
        let Some(expected) = self.0.get() else { return Ok(()) };
        if read(backend).await?.as_ref() == Some(expected) {
            return Ok(());
        }
        tracing::error!(store = backend.name, "the store's marker is gone; is its mount lost?");
        Err(Error::Detached)
    }

    /// A bucket needs no such care: one that is gone refuses every call.
    pub async fn confirm_mount(&self, backend: &Backend) -> Result<()> {
        if backend.folder.is_some() { self.confirm(backend).await } else { Ok(()) }
    }
}

pub(super) async fn read(backend: &Backend) -> Result<Option<String>> {
    let get = async { backend.store.get(&ObjectKey::Marker.path()).await?.bytes().await };
    let bytes = backend.ask(async { if_present(get.await) }).await?;
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

pub(super) async fn write(backend: &Backend, text: &str) -> Result<()> {
    let path = ObjectKey::Marker.path();
    backend.ask(backend.store.put(&path, text.to_owned().into())).await.map(drop)
}

/// `None` only if the store itself lacks it. A mount may come back between a miss and `confirm`.
pub(super) async fn find<T, F: Future<Output = Result<Option<T>>>>(
    get: impl Fn() -> F,
    confirm: impl Future<Output = Result<()>>,
) -> Result<Option<T>> {
    if let Some(found) = get().await? {
        return Ok(Some(found));
    }
    confirm.await?;
    get().await
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::future::ready;

    use super::*;

    #[tokio::test]
    async fn a_miss_just_before_the_mount_is_back_is_no_loss() {
        let is_mounted = Cell::new(false);
        let get = || ready(Ok(is_mounted.get().then_some("object")));
        assert!(matches!(find(get, ready(Err(Error::Detached))).await, Err(Error::Detached)));

        let confirm = async {
            is_mounted.set(true);
            Ok(())
        };
        assert_eq!(find(get, confirm).await.unwrap(), Some("object"));
    }
}
