//! The catalogue's rows. Each belongs to a release, and shows while that is live and has not
//! reached its end.

use std::collections::BTreeSet;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};

use super::connection::{any, padded};
use super::editions::{EditionColumns, with_edition};
use super::entities::{listing, listing_place as place, release, template};
use super::releases::{is_live, scheduled};
use super::takedowns::is_taken_down;
use super::{Result, Store, Transaction};
use crate::model::{
    CatalogueCursor, Listing, Release, ReleaseId, Revision, Sha256, TemplateId, Timestamp,
};

/// Every listing has this tag.
const ANY_TAG: &str = "";

/// The part of the catalogue that has one tag, from a place on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelf {
    tag: Sha256,
    after: Option<CatalogueCursor>,
}

impl Shelf {
    pub fn new(tag: Option<&str>, after: Option<CatalogueCursor>) -> Self {
        Self { tag: Sha256::of(tag.unwrap_or(ANY_TAG).as_bytes()), after }
    }
}

#[derive(FromQueryResult)]
pub struct ListedTheme {
    pub rank: i64,
    pub template: TemplateId,
    pub slug: Option<String>,
    #[sea_orm(nested)]
    pub limited: EditionColumns,
    pub revision: Revision,
    pub ends_at: Option<Timestamp>,
    pub cover: Option<Sha256>,
    pub cover_type: Option<String>,
    pub is_cover_taken_down: bool,
    /// A [`Card`](crate::model::Card), as JSON.
    pub card: String,
}

impl Store {
    /// The bytes of each card that [`Self::listed_themes`] would give.
    pub async fn listed_sizes(&self, shelf: Shelf, limit: u64) -> Result<Vec<i64>> {
        let sizes = self.places(shelf, limit).expr(of_listing(listing::Column::Size.into_expr()));
        Ok(sizes.into_tuple().all(&self.reader).await?)
    }

    pub async fn listed_themes(&self, shelf: Shelf, limit: u64) -> Result<Vec<ListedTheme>> {
        use listing::Column::{Card, Cover, CoverType, Revision};
        let slug = template::Entity::find()
            .filter(template::Column::Id.into_expr().eq(place::Column::Template.into_expr()))
            .select_only()
            .column(template::Column::Slug);
        let rows = with_edition(self.places(shelf, limit), place::Column::Template)
            .columns([place::Column::Rank, place::Column::Template, place::Column::EndsAt])
            .expr_as(Expr::from(slug.into_query()), "slug")
            .expr_as(of_listing(Revision.into_expr()), "revision")
            .expr_as(of_listing(Cover.into_expr()), "cover")
            .expr_as(of_listing(CoverType.into_expr()), "cover_type")
            .expr_as(of_listing(is_taken_down(Cover)), "is_cover_taken_down")
            .expr_as(of_listing(Card.into_expr()), "card");
        Ok(rows.into_model().all(&self.reader).await?)
    }

    fn places(&self, Shelf { tag, after }: Shelf, limit: u64) -> Select<place::Entity> {
        use place::Column::{EndsAt, PublishAt, Rank, Release, Tag, Template};
        let now = || self.reader.clock_read_once();
        let is_later = |CatalogueCursor { rank, template }| {
            let last = Expr::tuple([Expr::val(rank), Expr::val(template)]);
            Expr::tuple([Rank.into_expr(), Template.into_expr()]).gt(last)
        };
        place::Entity::find()
            .filter(Tag.eq(tag))
            .apply_if(after.map(is_later), QueryFilter::filter)
            .filter(PublishAt.into_expr().lte(now()))
            .filter(EndsAt.is_null().or(EndsAt.into_expr().gt(now())))
            .filter(is_live(Template.into_expr(), Release.into_expr(), now()))
            .order_by_asc(Rank)
            .order_by_asc(Template)
            .limit(limit)
            .select_only()
    }
}

/// Not a join, so that no planner starts anywhere but at the places, in their order.
fn of_listing(value: Expr) -> Expr {
    let its = listing::Column::Release.into_expr().eq(place::Column::Release.into_expr());
    listing::Entity::find().filter(its).select_only().expr(value).into_query().into()
}

impl Transaction {
    pub(super) async fn add_listings(&self, listed: Vec<(&Release, &Listing)>) -> Result<()> {
        let (mut rows, mut places) = (Vec::new(), Vec::new());
        for (release, &Listing { rank, ref card, ref cover }) in listed {
            let Release { id: release, template, revision, publish_at, ends_at, .. } = *release;
            let tags = BTreeSet::from_iter(card.tags.iter().map(String::as_str).chain([ANY_TAG]));
            let place = |tag| place::Model { tag, rank, template, release, publish_at, ends_at };
            places.extend(tags.into_iter().map(|tag| place(Sha256::of(tag.as_bytes()))));
            let (card, (cover, cover_type)) = (serde_json::to_string(card)?, cover.clone().unzip());
            let size = card.len() as i64;
            rows.push(listing::Model {
                release,
                template,
                revision,
                cover,
                cover_type,
                size,
                card,
                ends_at,
            });
        }
        self.insert_all::<listing::ActiveModel>(rows).await?;
        Ok(self.insert_narrow::<place::ActiveModel>(places).await?)
    }

    pub(super) async fn move_listed_ends(
        &self,
        releases: &[ReleaseId],
        end: Option<Timestamp>,
    ) -> Result<()> {
        let rows = listing::Entity::update_many().col_expr(listing::Column::EndsAt, Expr::val(end));
        rows.filter(listing::Column::Release.is_in(padded(releases))).exec(self).await?;
        let places = place::Entity::update_many().col_expr(place::Column::EndsAt, Expr::val(end));
        places.filter(place::Column::Release.is_in(padded(releases))).exec(self).await?;
        Ok(())
    }

    /// Keeps only those of live releases and of schedules, since no other can be live again.
    pub(super) async fn drop_past_listings(
        &self,
        templates: &[TemplateId],
        now: Timestamp,
    ) -> Result<()> {
        use listing::Column::{Release, Template};
        let its_schedule = scheduled(Expr::val(now))
            .filter(release::Column::Id.into_expr().eq(Release.into_expr()));
        let past = listing::Entity::delete_many()
            .filter(Template.is_in(padded(templates)))
            .filter(Expr::not_exists(any(its_schedule)))
            .filter(is_live(Template.into_expr(), Release.into_expr(), Expr::val(now)).not());
        Ok(past.exec(self).await.map(drop)?)
    }
}
