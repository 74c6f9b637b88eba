//! What apps get. A live theme is rendered and compressed once, and then served from memory.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use bytes::Bytes;
use flate2::write::GzEncoder;
use futures_util::Stream;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::assets;
use crate::assets::blobs::Blobs;
use crate::cache::{FreshCache, SizedCache};
use crate::merge::Pointer;
use crate::model::{
    Asset, AssetPath, Code, Config, Problem, Result, Revision, Sha256, TemplateId, references,
    replace_references,
};
use crate::store::Store;
use crate::templates::History;
use crate::theme::{CHAT_ROOM, css};

const URL_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Serialize, ToSchema)]
pub struct Theme {
    pub id: TemplateId,
    pub revision: i64,
    /// With a URL in place of each `asset:` string.
    #[schema(value_type = Config)]
    pub config: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Json,
    Css,
}

#[derive(Clone)]
pub struct Rendered {
    /// Depends only on the bytes, so every node gives the same one.
    pub etag: Bytes,
    pub plain: Bytes,
    pub gzipped: Bytes,
}

/// What goes into the ZIP of one revision.
pub struct Bundle {
    pub etag: String,
    theme_json: Bytes,
    assets: Vec<Asset>,
    blobs: Blobs,
}

impl Bundle {
    pub fn zip(&self) -> impl Stream<Item = Result<Bytes>> + use<> {
        assets::export(self.blobs.clone(), self.theme_json.clone(), self.assets.clone())
    }
}

#[derive(Clone)]
pub struct Delivery {
    store: Store,
    blobs: Blobs,
    history: History,
    caches: Arc<Caches>,
}

struct Caches {
    bundles: SizedCache<(TemplateId, Revision), Arc<Bundle>>,
    live: FreshCache<TemplateId, Option<Revision>>,
    files: FreshCache<(TemplateId, Sha256, AssetPath), Option<Arc<Asset>>>,
    rendered: SizedCache<(TemplateId, Revision, Format, String), Rendered>,
}

impl Default for Caches {
    fn default() -> Self {
        Self {
            live: FreshCache::default(),
            files: FreshCache::default(),
            rendered: SizedCache::new(16 << 20),
            bundles: SizedCache::new(8 << 20),
        }
    }
}

impl Delivery {
    pub fn new(store: Store, blobs: Blobs, history: History) -> Self {
        Self { store, blobs, history, caches: Arc::default() }
    }

    pub fn forget(&self, id: TemplateId) {
        self.caches.live.forget(&id);
        self.caches.files.clear();
    }

    /// Asks the database at most once a second for each template.
    pub async fn live_revision(&self, id: TemplateId) -> Result<Revision> {
        let live = self.caches.live.get(&id, || self.store.live_revision(id)).await?;
        live.ok_or_else(|| {
            Code::NotFound.because(
                "No theme is published at this address. Check the id, or publish a release.",
            )
        })
    }

    /// Asset URLs start with `origin`.
    pub async fn theme(&self, id: TemplateId, format: Format, origin: String) -> Result<Rendered> {
        let key = (id, self.live_revision(id).await?, format, origin);
        if let Some(rendered) = self.caches.rendered.get(&key) {
            return Ok(rendered);
        }
        let rendered = Box::pin(self.render(id, key.1, format, &key.3)).await?;
        self.caches.rendered.put(
            key,
            rendered.clone(),
            rendered.plain.len() + rendered.gzipped.len(),
        );
        Ok(rendered)
    }

    async fn render(
        &self,
        id: TemplateId,
        revision: Revision,
        format: Format,
        origin: &str,
    ) -> Result<Rendered> {
        let mut config = self.history.state(id, revision).await?.config.to_value()?;
        let named: Vec<AssetPath> = references(&Pointer::root(), &config)
            .into_iter()
            .filter_map(|found| found.path.ok())
            .collect();
        let spans = self.store.asset_spans(id, &named, revision).await?;
        let urls: HashMap<AssetPath, String> = spans
            .into_iter()
            .map(|span| (span.asset.path.clone(), Self::asset_url(origin, id, &span.asset)))
            .collect();
        let url_of = |path: &AssetPath| urls.get(path).cloned();
        let plain = match format {
            Format::Json => {
                replace_references(&mut config, &url_of);
                serde_json::to_vec(&Theme { id, revision, config }).map_err(Problem::internal)?
            }
            Format::Css => {
                css::stylesheet(&config, self.store.head(id).await?.schema == CHAT_ROOM, &url_of)
                    .into_bytes()
            }
        };
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
        let gzipped =
            gzip.write_all(&plain).and_then(|()| gzip.finish()).map_err(Problem::internal)?;
        let etag = etag_of(&plain);
        Ok(Rendered { etag: etag.into(), plain: plain.into(), gzipped: gzipped.into() })
    }

    /// The path follows the hash so that a Lottie's relative links to its images resolve.
    pub fn asset_url(origin: &str, id: TemplateId, asset: &Asset) -> String {
        format!(
            "{origin}/themes/{id}/files/{}/{}",
            asset.sha256,
            utf8_percent_encode(asset.path.as_str(), URL_PATH)
        )
    }

    /// The public file at `path`. Its hash is not `sha256` if the link was relative to another file.
    pub async fn public_file(
        &self,
        id: TemplateId,
        sha256: Sha256,
        path: AssetPath,
    ) -> Result<Arc<Asset>> {
        let key = (id, sha256, path);
        let look_up = || async {
            self.store.public_asset(id, sha256, &key.2).await.map(|found| found.map(Arc::new))
        };
        let found = self.caches.files.get(&key, look_up).await?;
        found.ok_or_else(|| {
            Code::NotFound.because("No published theme has this file. Fetch the theme again.")
        })
    }

    pub async fn bundle(&self, id: TemplateId, revision: Revision) -> Result<Arc<Bundle>> {
        if let Some(bundle) = self.caches.bundles.get(&(id, revision)) {
            return Ok(bundle);
        }
        let config = self.history.state(id, revision).await?.config.to_value()?;
        let (theme_json, assets) =
            (format!("{config:#}\n"), self.store.all_assets(id, revision).await?);
        let listed = serde_json::to_vec(&(&theme_json, &assets)).map_err(Problem::internal)?;
        let bundle = Arc::new(Bundle {
            etag: etag_of(&listed),
            theme_json: theme_json.into(),
            assets,
            blobs: self.blobs.clone(),
        });
        self.caches.bundles.put((id, revision), bundle.clone(), listed.len());
        Ok(bundle)
    }
}

/// Weak, since it stands for the content in any encoding.
fn etag_of(content: &[u8]) -> String {
    format!("W/\"{}\"", hex::encode(&Sha256::of(content).0[..16]))
}
