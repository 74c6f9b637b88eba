//! Renders what is served, and keeps what was made from it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::archive::Archives;
use super::bundle::Bundle;
use super::catalogue::Catalogue;
use super::error::{Error, Result};
use super::hot::Hot;
use super::listing::{may_name_files, public_set};
use super::live_theme::{LiveTheme, Offered};
use super::lookup::Lookup;
use super::manifest::{Manifest, make_copies};
use super::public_file::PublicBytes;
use super::render::{self, Dress, Format, Outfit};
use super::rendered::Rendered;
use super::served::is_past;
use super::versions::{Address, Versions};
use crate::assets::blobs::Blobs;
use crate::assets::derived::Derivatives;
use crate::cache::OnceCache;
use crate::model::{Config, PreviewKey, PublicSet, Revision, Sha256, TemplateId, Version};
use crate::shares::{PATIENCE, Shares, Who};
use crate::store::Store;
use crate::templates::{self, History, Schemas, Templates};

const RENDERED_BYTES: usize = 20 << 20;
const BUNDLE_BYTES: usize = 8 << 20;
const THEME_BYTES: usize = 12 << 20;
const MANIFEST_BYTES: usize = 8 << 20;
const FLAG_BYTES: usize = 2 << 20;
/// Work that costs more takes turns by caller, since anybody can cause it by asking at a new host name.
const CHEAP: usize = 1 << 20;
/// How long each waits for the public copies of a release's images.
const PUBLISHER_WAITS: Duration = Duration::from_secs(5);
const APP_WAITS: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Delivery {
    pub versions: Versions,
    pub files: Lookup,
    pub bytes: PublicBytes,
    pub hot: Hot,
    pub archives: Archives,
    pub catalogue: Catalogue,
    store: Store,
    history: History,
    schemas: Schemas,
    caches: Arc<Caches>,
    turns: Shares,
}

/// All that the bytes of a theme, or of a room's look, depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rendering {
    pub version: Version,
    pub format: Format,
    /// What the URLs of the theme's files start with.
    pub origin: String,
    /// A digest of what a room adds, and what the URLs of its pictures start with.
    pub room: Option<(Sha256, String)>,
}

struct Caches {
    themes: OnceCache<Version, Arc<LiveTheme>>,
    manifests: OnceCache<Version, Arc<Manifest>>,
    names_files: OnceCache<Version, bool>,
    rendered: OnceCache<Rendering, Arc<Rendered>>,
    bare_looks: OnceCache<Format, Arc<Rendered>>,
    bundles: OnceCache<Version, Arc<Bundle>>,
}

impl Delivery {
    /// `scratch` is a local folder.
    pub fn new(store: Store, blobs: Blobs, templates: &Templates, scratch: PathBuf) -> Self {
        let (history, schemas) = (templates.history.clone(), templates.schemas.clone());
        let caches = Arc::new(Caches {
            themes: OnceCache::new(THEME_BYTES),
            manifests: OnceCache::new(MANIFEST_BYTES),
            names_files: OnceCache::new(FLAG_BYTES),
            rendered: OnceCache::new(RENDERED_BYTES),
            bare_looks: OnceCache::new(4 << 10),
            bundles: OnceCache::new(BUNDLE_BYTES),
        });
        let turns = Shares::new("3 large themes being rendered", 3, 256);
        let derivatives = Derivatives::new(store.clone(), blobs.clone(), scratch);
        let bytes = PublicBytes { blobs, derivatives };
        let archives = Archives::new(store.clone(), templates, bytes.clone());
        Self {
            versions: Versions::new(store.clone()),
            files: Lookup::new(store.clone()),
            bytes,
            hot: Hot::new(),
            archives,
            catalogue: Catalogue::new(store.clone(), templates),
            store,
            history,
            schemas,
            caches,
            turns,
        }
    }

    pub fn forget(&self, ids: &[TemplateId]) {
        self.versions.forget(ids);
        self.files.forget();
        self.catalogue.forget();
    }

    /// What a release of this revision would make public. `None` if there is no such revision.
    pub async fn public_set(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<Arc<PublicSet>>, templates::Error> {
        match public_set(&self.store, &self.history, (id, revision)).await {
            Err(templates::Error::NoRevision(_)) => Ok(None),
            set => Ok(Some(Arc::new(set?))),
        }
    }

    /// Makes the images of these sets ready, and waits for that if it is quick.
    pub async fn prepare_images(&self, sets: Vec<Arc<PublicSet>>) {
        make_copies(sets, &self.bytes.derivatives, PUBLISHER_WAITS).await;
    }

    /// `None` if it is not live.
    pub async fn live_theme(&self, id: TemplateId) -> Result<Option<Offered>> {
        let Some(served) = self.versions.live(id).await? else { return Ok(None) };
        let theme = self.loaded(served.version).await?;
        Ok(Some(Offered { theme, has_ended: served.has_ended() }))
    }

    async fn loaded(&self, version: Version) -> Result<Arc<LiveTheme>> {
        let load = || async {
            let theme =
                LiveTheme::load(version, (&self.store, &self.history, &self.schemas)).await?;
            let bytes = theme.bytes();
            Ok((Arc::new(theme), bytes))
        };
        self.caches.themes.get(&version, load).await
    }

    /// The files that a preview serves, which need not be public.
    pub async fn previewed(&self, key: PreviewKey) -> Result<Arc<LiveTheme>> {
        self.loaded(self.versions.at(Address::Preview(key)).await?).await
    }

    /// Asset URLs start with `origin`.
    pub async fn theme(
        &self,
        address: Address,
        format: Format,
        origin: String,
        who: &impl Fn() -> Who,
    ) -> Result<Arc<Rendered>> {
        let version = self.versions.at(address).await?;
        let look = || async { Ok::<_, Error>((may_name_files(&self.config(version).await?), 0)) };
        let names_files = self.caches.names_files.get(&version, look).await?;
        let origin = if names_files { origin } else { String::new() };
        self.rendered(&Rendering { version, format, origin, room: None }, render::plain, who).await
    }

    /// `outfit` is called only if this has not been rendered before.
    pub async fn rendered<D: Dress>(
        &self,
        key: &Rendering,
        outfit: impl FnOnce() -> Outfit<D>,
        who: &impl Fn() -> Who,
    ) -> Result<Arc<Rendered>> {
        let render = || async {
            let rendered = self.render(key, outfit(), who).await?;
            let origins = key.origin.len() + key.room.as_ref().map_or(0, |(_, own)| own.len());
            let bytes = rendered.bytes() + origins;
            Ok((Arc::new(rendered), bytes))
        };
        self.caches.rendered.get_unexpired(key, |it| it.has_expired(), render).await
    }

    async fn render(
        &self,
        &Rendering { version, format, ref origin, .. }: &Rendering,
        outfit: Outfit<impl Dress>,
        who: &impl Fn() -> Who,
    ) -> Result<Rendered> {
        let load = || async {
            let manifest = self.manifest(version).await?;
            Ok::<_, Error>((self.loaded(version).await?, manifest))
        };
        let turns = |(theme, manifest): &(Arc<LiveTheme>, Arc<Manifest>)| {
            (render::cost(theme, manifest, format, outfit.added_bytes) > CHEAP).then_some(1)
        };
        let (parts, _turn) = self.turns.take_for(who, PATIENCE, load, turns).await?;
        render::render(parts, outfit, format, origin.clone()).await
    }

    /// The look of a room with no live theme.
    pub async fn bare_look(&self, format: Format) -> Result<Arc<Rendered>> {
        let render = || async { Ok((Arc::new(render::bare_look(format)?), 0)) };
        self.caches.bare_looks.get(&format, render).await
    }

    async fn manifest(&self, version: Version) -> Result<Arc<Manifest>> {
        let make = || async {
            let set = self.loaded(version).await?.files.clone();
            let manifest = Manifest::new(set, &self.bytes.derivatives, APP_WAITS).await;
            let bytes = manifest.bytes();
            Ok((Arc::new(manifest), bytes))
        };
        self.caches.manifests.get_unexpired(&version, |it| is_past(it.expires), make).await
    }

    async fn config(&self, version: Version) -> Result<Config> {
        Ok(self.history.state(version.id, version.revision).await?.config)
    }

    pub async fn bundle(&self, version: Version, who: &impl Fn() -> Who) -> Result<Arc<Bundle>> {
        let gather = || async {
            let _turn = self.turns.take(&who(), 1, PATIENCE).await?;
            let assets = self.store.all_assets(version.id, version.revision).await?;
            let bundle =
                Bundle::new(self.config(version).await?, assets, self.bytes.blobs.clone()).await?;
            let bytes = bundle.bytes;
            Ok((Arc::new(bundle), bytes))
        };
        self.caches.bundles.get(&version, gather).await
    }
}
