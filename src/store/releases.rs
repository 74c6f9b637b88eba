//! Releases. The live one is the latest that is due and has not ended, so nothing needs scheduling.

use sea_orm::FromQueryResult;

use super::entities::{asset, release};
use super::{AssetSpan, Store, Transaction};
use crate::model::{
    Asset, AssetPath, AuditAction, Base, Code, Page, PageRequest, Release, ReleaseId, ReleaseState,
    Result, Revision, Sha256, TemplateId, Timestamp,
};

macro_rules! of_live_release {
    ($column:literal, $template:literal) => {
        concat!(
            "(SELECT ", $column, " FROM releases WHERE template = ", $template,
            " AND ended_at IS NULL AND publish_at <= {now} ORDER BY publish_at DESC, id DESC LIMIT 1)"
        )
    };
}

/// For a query on `templates`.
pub(super) const LIVE_REVISION: &str = of_live_release!("revision", "templates.id");
const SELECT_RELEASES: &str = concat!(
    "SELECT *, {now} AS now, ",
    of_live_release!("id", "$1"),
    " AS live FROM releases WHERE template = $1"
);

#[derive(FromQueryResult)]
struct ReleaseRow {
    #[sea_orm(nested)]
    release: release::Model,
    now: Timestamp,
    live: Option<ReleaseId>,
}

impl From<ReleaseRow> for Release {
    fn from(ReleaseRow { release, now, live }: ReleaseRow) -> Self {
        let release::Model {
            id, template, revision, author, created_at, publish_at, ended_at, ..
        } = release;
        let state = match ended_at {
            Some(ended_at) if ended_at < publish_at => ReleaseState::Cancelled,
            Some(_) => ReleaseState::Withdrawn,
            None if live == Some(id) => ReleaseState::Live,
            None if publish_at > now => ReleaseState::Scheduled,
            None => ReleaseState::Replaced,
        };
        Self { id, template, revision, state, publish_at, author, created_at }
    }
}

impl Store {
    /// A time in the past means now: a new release always replaces the live one.
    pub async fn publish(
        &self,
        template: TemplateId,
        revision: Revision,
        at: Option<Timestamp>,
        author: &str,
    ) -> Result<Release> {
        let transaction = self.begin().await?;
        Base::Merge(revision).check(transaction.lock_existing(template).await?.revision)?;
        // Read after the lock, so that releases are timed in the order in which they commit.
        let now = transaction.tuple("SELECT {now}", []).await?.unwrap_or_else(Timestamp::now);
        let publish_at = at.map_or(now, |at| at.max(now));
        let id = ReleaseId::generate();
        let row = release::Model {
            id,
            template,
            revision,
            author: author.to_owned(),
            author_id: None,
            created_at: now,
            publish_at,
            ended_at: None,
        };
        transaction.insert_all::<release::ActiveModel>(vec![row.clone()]).await?;
        let (action, detail) = match publish_at > now {
            true => (AuditAction::Scheduled, format!("revision {revision} at {publish_at}")),
            false => (AuditAction::Published, format!("revision {revision}")),
        };
        transaction
            .audit_template(&crate::model::Actor::named(author), action, template, Some(detail))
            .await?;
        transaction.commit().await?;
        Ok(ReleaseRow { release: row, now, live: (publish_at <= now).then_some(id) }.into())
    }

    /// Cancels a scheduled release or withdraws one that was due. Withdrawing the live one ends
    /// them all, so that no older or scheduled release takes its place unasked.
    pub async fn end_release(
        &self,
        template: TemplateId,
        id: ReleaseId,
        actor: &str,
    ) -> Result<()> {
        let transaction = self.begin().await?;
        transaction.lock_existing(template).await?;
        let row: Option<ReleaseRow> = transaction
            .row(&format!("{SELECT_RELEASES} AND id = $2"), [template.into(), id.into()])
            .await?;
        let release = Release::from(row.ok_or_else(|| {
            Code::NotFound.because("This template has no such release. List its releases.")
        })?);
        let action = match release.state {
            ReleaseState::Cancelled | ReleaseState::Withdrawn => return Ok(()),
            ReleaseState::Scheduled => AuditAction::ReleaseCancelled,
            ReleaseState::Live | ReleaseState::Replaced => AuditAction::Withdrawn,
        };
        if release.state == ReleaseState::Live {
            transaction.end_releases(template).await?;
        } else {
            transaction
                .run("UPDATE releases SET ended_at = {now} WHERE id = $1", [id.into()])
                .await?;
        }
        transaction
            .audit_template(
                &crate::model::Actor::named(actor),
                action,
                template,
                Some(format!("revision {}", release.revision)),
            )
            .await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    /// Newest first.
    pub async fn releases(
        &self,
        template: TemplateId,
        page: &PageRequest,
    ) -> Result<Page<Release>> {
        let limit = page.limit()?;
        let before = page.cursor()?.unwrap_or(ReleaseId(uuid::Uuid::max()));
        let sql = format!("{SELECT_RELEASES} AND id < $2 ORDER BY id DESC LIMIT $3");
        let rows: Vec<ReleaseRow> = self
            .reader
            .rows(&sql, [template.into(), before.into(), (limit as i64 + 1).into()])
            .await?;
        Ok(Page::from_overfetch(rows.into_iter().map(Release::from).collect(), limit, |release| {
            release.id
        }))
    }

    pub async fn live_revision(&self, template: TemplateId) -> Result<Option<Revision>> {
        let sql = concat!("SELECT ", of_live_release!("revision", "$1"));
        Ok(self.reader.tuple::<Option<Revision>>(sql, [template.into()]).await?.flatten())
    }

    /// The file at `path` in a public release that has a file with the content `beside`.
    /// That is the file itself if there is one, or else its neighbour in the latest such release.
    pub async fn public_asset(
        &self,
        template: TemplateId,
        beside: Sha256,
        path: &AssetPath,
    ) -> Result<Option<Asset>> {
        let sql = "SELECT wanted.* FROM assets AS wanted JOIN releases ON releases.template = wanted.template
                AND wanted.since <= releases.revision AND wanted.until > releases.revision
            WHERE wanted.template = $1 AND wanted.path = $3 AND ended_at IS NULL AND publish_at <= {now}
                AND (wanted.sha256 = $2 OR EXISTS (
                    SELECT 1 FROM assets WHERE sha256 = $2 AND template = $1
                        AND since <= releases.revision AND until > releases.revision))
            ORDER BY wanted.sha256 = $2 DESC, publish_at DESC LIMIT 1";
        let row: Option<asset::Model> =
            self.reader.row(sql, [template.into(), beside.into(), path.clone().into()]).await?;
        Ok(row.map(|row| AssetSpan::from(row).asset))
    }
}

impl Transaction {
    pub(super) async fn end_releases(&self, template: TemplateId) -> Result<()> {
        let sql = "UPDATE releases SET ended_at = {now} WHERE template = $1 AND ended_at IS NULL";
        self.run(sql, [template.into()]).await.map(drop)
    }
}
