//! A database with its object store, as `verify`, `backup` and `restore` open them.
//!
//! A backup is an embedded data directory, whatever it was taken from. So a newer version
//! migrates an old backup as it would any database.

use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use crate::app::open_blobs;
use crate::assets::blobs::Blobs;
use crate::settings::Settings;
use crate::store::Store;

pub struct Data {
    pub store: Store,
    pub blobs: Blobs,
    _scratch: Option<TempDir>,
}

impl Data {
    /// Makes it if it is missing.
    pub async fn to_fill(settings: &Settings) -> Result<Self> {
        Self::with(Store::open(settings).await?, settings, None).await
    }

    /// A mistyped folder must not pass as an empty deployment.
    pub async fn existing(settings: &Settings) -> Result<Self> {
        Self::with(Store::open_as_it_is(settings).await?, settings, None).await
    }

    /// Works on a copy of the database, so that the backup stays as it is.
    pub async fn in_backup(folder: &Path, settings: &Settings) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        Store::copy_file(folder, scratch.path())?;
        let store = Store::open(&embedded_in(scratch.path(), settings)).await?;
        Self::with(store, &embedded_in(folder, settings), Some(scratch)).await
    }

    async fn with(store: Store, settings: &Settings, scratch: Option<TempDir>) -> Result<Self> {
        Ok(Self { blobs: open_blobs(&store, settings).await?, store, _scratch: scratch })
    }
}

pub fn embedded_in(folder: &Path, settings: &Settings) -> Settings {
    Settings {
        data_dir: folder.to_owned(),
        database_url: None,
        storage_url: None,
        ..settings.clone()
    }
}
