//! The live themes that have a `listing`, a page at a time. A page is read from what its releases
//! keep, never from a config, and is then served from memory for a second.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::rendered::Rendered;
use super::urls::image_url;
use crate::cache::FreshCache;
use crate::memory::{tree_cost, with_trees};
use crate::model::{
    Card, CatalogueCursor, Edition, Listing, Page, PublicSet, Revision, TemplateId, Timestamp,
    Window,
};
use crate::shares::{PATIENCE, Shares, Who};
use crate::store::{ListedTheme, Shelf, Store};
use crate::templates::schemas::Schemas;
use crate::templates::{self, History, Templates};
use crate::theme;

const CACHE_BYTES: usize = 8 << 20;
/// A page ends early once its cards add up to this.
const PAGE_BYTES: usize = 1 << 20;
/// Larger pages take turns by caller, since anybody can ask for ever new ones.
const CHEAP: usize = 128 << 10;
/// Cards as rows, as entries, and as the answer.
const COPIES: usize = 8;

#[derive(Serialize, ToSchema)]
pub struct CatalogueEntry {
    id: TemplateId,
    #[schema(required)]
    slug: Option<String>,
    /// The live one.
    revision: i64,
    #[serde(flatten)]
    card: Card,
    /// An image's URL.
    #[schema(required)]
    cover: Option<String>,
    /// When it leaves the catalogue.
    #[schema(required)]
    ends_at: Option<Timestamp>,
    /// Null unless it is a limited edition.
    #[schema(required)]
    edition: Option<Edition>,
}

/// With the page's length, and what its URLs start with.
type PageKey = (Shelf, u64, String);

#[derive(Clone)]
pub struct Catalogue {
    store: Store,
    history: History,
    schemas: Schemas,
    /// Each with the memory that it and its key take.
    pages: Arc<FreshCache<PageKey, (Arc<Rendered>, usize)>>,
    turns: Shares,
}

impl Catalogue {
    pub(super) fn new(store: Store, templates: &Templates) -> Self {
        let (history, schemas) = (templates.history.clone(), templates.schemas.clone());
        let pages = Arc::new(FreshCache::sized(CACHE_BYTES, |(_, bytes)| *bytes));
        let turns = Shares::new("3 large pages of the catalogue being read", 3, 256);
        Self { store, history, schemas, pages, turns }
    }

    pub(super) fn forget(&self) {
        self.pages.clear();
    }

    /// What a release of this revision, with these public files, must keep to be listed.
    pub async fn listing(
        &self,
        (id, revision): (TemplateId, Revision),
        files: Arc<PublicSet>,
    ) -> Result<Option<Listing>, templates::Error> {
        let config = self.history.state(id, revision).await?.config;
        let schema = self.schemas.of_template(id).await?;
        if !schema.is_chat_room() || !config.as_str().contains("\"listing\"") {
            return Ok(None);
        }
        // Resolving and dark mode each take as much again.
        with_trees(3 * tree_cost(config.as_str()), move || {
            let mut config = config.to_value()?;
            schema.resolve_colors(&mut config);
            Ok(theme::listing(&config, &files))
        })
        .await?
    }

    /// Covers' URLs start with `origin`.
    pub async fn page(
        &self,
        tag: Option<&str>,
        Window { limit, cursor }: Window<CatalogueCursor>,
        origin: String,
        who: &impl Fn() -> Who,
    ) -> Result<Arc<Rendered>> {
        let key = (Shelf::new(tag, cursor), limit, origin);
        let read = || async {
            let page = self.read(&key, who).await?;
            let bytes = page.bytes() + key.2.len();
            Ok((Arc::new(page), bytes))
        };
        self.pages.get(&key, read).await.map(|(page, _)| page)
    }

    async fn read(&self, key: &PageKey, who: &impl Fn() -> Who) -> Result<Rendered> {
        let (shelf, limit, origin) = key.clone();
        let (mut count, mut bytes) = (0, 0);
        for size in self.store.listed_sizes(shelf, limit).await? {
            if bytes < PAGE_BYTES {
                (count, bytes) = (count + 1, bytes + size as usize + origin.len());
            }
        }
        let _turn = match bytes > CHEAP {
            true => Some(self.turns.take(&who(), 1, PATIENCE).await?),
            false => None,
        };
        let limit = if bytes < PAGE_BYTES { limit } else { count };
        let rows = self.store.listed_themes(shelf, limit + 1).await?;
        let cursor = |row: &ListedTheme| CatalogueCursor { rank: row.rank, template: row.template };
        let Page { items, next_cursor } = Page::from_overfetch(rows, limit, cursor);
        with_trees(COPIES * bytes, move || {
            let items = items.into_iter().map(|row| entry(row, &origin));
            let page = Page { items: items.collect::<Result<_, Error>>()?, next_cursor };
            Ok(Rendered::from(|out| Ok(serde_json::to_writer(out, &page)?))?)
        })
        .await?
    }
}

fn entry(row: ListedTheme, origin: &str) -> Result<CatalogueEntry> {
    let cover = row.cover.zip(row.cover_type).filter(|_| !row.is_cover_taken_down);
    Ok(CatalogueEntry {
        id: row.template,
        slug: row.slug,
        revision: row.revision,
        card: serde_json::from_str(&row.card)?,
        cover: cover.and_then(|(sha256, content_type)| image_url(origin, sha256, &content_type)),
        ends_at: row.ends_at,
        edition: row.limited.edition(),
    })
}
