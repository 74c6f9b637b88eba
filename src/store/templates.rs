//! The catalog: making, finding, trashing and restoring templates.

use sea_orm::{FromQueryResult, Value};

use super::entities::{revision, template};
use super::releases::LIVE_REVISION;
use super::write_guard::{GUARD_COLUMNS, GuardRow};
use super::{KeyRecord, NewRevision, Store};
use crate::model::{
    AuditAction, Base, Config, HoldToken, Page, PageRequest, Problem, Result, Revision, TemplateId,
    TemplateSummary, Timestamp, WriteGuard, fold_case,
};

/// What an edit is decided against.
#[derive(Clone, Debug)]
pub struct StoredHead {
    pub guard: WriteGuard,
    pub name: String,
    pub schema: String,
    pub assets_revision: Revision,
    pub config: Config,
}

pub struct NewTemplate {
    pub id: TemplateId,
    pub name: String,
    pub schema: String,
    pub config: Config,
    pub first_revision: NewRevision,
    pub copy_files_of: Option<(TemplateId, Revision)>,
    pub key: Option<KeyRecord>,
}

#[derive(Default)]
pub struct TemplateFilter<'a> {
    pub name_contains: &'a str,
    pub trashed: bool,
}

#[derive(FromQueryResult)]
struct HeadRow {
    #[sea_orm(nested)]
    guard: GuardRow,
    name: String,
    schema: String,
    assets_revision: i64,
    config: String,
}

#[derive(FromQueryResult)]
struct SummaryRow {
    #[sea_orm(nested)]
    guard: GuardRow,
    name: String,
    schema: String,
    assets_revision: i64,
    created_at: Timestamp,
    updated_at: Timestamp,
    updated_by: String,
    live_revision: Option<i64>,
    uploading: bool,
    config: Option<String>,
}

fn select_summaries(config: &str, rest: &str) -> String {
    format!(
        "SELECT {GUARD_COLUMNS}, name, schema, assets_revision, created_at, updated_at, updated_by,
            {LIVE_REVISION} AS live_revision, {config} AS config,
            EXISTS (SELECT 1 FROM jobs WHERE template = templates.id AND state IN ('queued', 'running')) AS uploading
         FROM templates WHERE {rest}"
    )
}

const NO_CONFIG: &str = "CAST(NULL AS text)";

impl From<SummaryRow> for TemplateSummary {
    fn from(row: SummaryRow) -> Self {
        let trashed_at = row.guard.trashed_at;
        let guard = WriteGuard::from(row.guard);
        Self {
            id: guard.id,
            name: row.name,
            schema: row.schema,
            revision: guard.revision,
            assets_revision: row.assets_revision,
            created_at: row.created_at,
            updated_at: row.updated_at,
            updated_by: row.updated_by,
            trashed_at,
            hold: guard.hold.map(|granted| granted.hold),
            live_revision: row.live_revision,
            uploading: row.uploading,
        }
    }
}

impl Store {
    /// Of a template in the trash too.
    pub async fn head(&self, id: TemplateId) -> Result<StoredHead> {
        let sql = format!(
            "SELECT {GUARD_COLUMNS}, name, schema, assets_revision, config FROM templates WHERE id = $1"
        );
        let HeadRow { guard, name, schema, assets_revision, config } =
            self.reader.row(&sql, [id.into()]).await?.ok_or_else(|| Problem::no_template(id))?;
        let config = Config::from_stored(config);
        Ok(StoredHead { guard: guard.into(), name, schema, assets_revision, config })
    }

    pub async fn summary(&self, id: TemplateId) -> Result<TemplateSummary> {
        self.summary_row(id, NO_CONFIG).await.map(Into::into)
    }

    /// The summary and the config, from one read.
    pub async fn template(&self, id: TemplateId) -> Result<(TemplateSummary, Config)> {
        let mut row = self.summary_row(id, "config").await?;
        let config = Config::from_stored(row.config.take().unwrap_or_default());
        Ok((row.into(), config))
    }

    async fn summary_row(&self, id: TemplateId, config: &str) -> Result<SummaryRow> {
        let sql = select_summaries(config, "id = $1 AND trashed_at IS NULL");
        self.reader.row(&sql, [id.into()]).await?.ok_or_else(|| Problem::no_template(id))
    }

    /// Newest first.
    pub async fn templates(
        &self,
        filter: TemplateFilter<'_>,
        page: &PageRequest,
    ) -> Result<Page<TemplateSummary>> {
        let limit = page.limit()?;
        let before = page.cursor()?.unwrap_or(TemplateId(uuid::Uuid::max()));
        let position = if self.is_embedded() { "instr" } else { "strpos" };
        let trashed = if filter.trashed { "IS NOT NULL" } else { "IS NULL" };
        let rest = format!(
            "id < $1 AND trashed_at {trashed} AND {position}(folded_name, $2) > 0 ORDER BY id DESC LIMIT $3"
        );
        // PostgreSQL refuses NUL in text. No name has a line break either.
        let wanted = fold_case(filter.name_contains).replace('\0', "\n");
        let values: [Value; 3] = [before.into(), wanted.into(), (limit as i64 + 1).into()];
        let rows: Vec<SummaryRow> =
            self.reader.rows(&select_summaries(NO_CONFIG, &rest), values).await?;
        let items = rows.into_iter().map(TemplateSummary::from).collect();
        Ok(Page::from_overfetch(items, limit, |template| template.id))
    }

    /// A batch of ids after `after`, trashed ones included, for work that visits every template.
    pub async fn template_ids(
        &self,
        schema: Option<&str>,
        after: Option<TemplateId>,
    ) -> Result<Vec<TemplateId>> {
        let sql = "SELECT id FROM templates WHERE id > $1 AND schema = coalesce($2, schema) ORDER BY id LIMIT 1000";
        let after = after.unwrap_or(TemplateId(uuid::Uuid::nil()));
        self.reader.tuples(sql, [after.into(), schema.map(str::to_owned).into()]).await
    }

    /// Returns false, and makes nothing, if another request has just used the idempotency key.
    pub async fn create_template(&self, new: NewTemplate) -> Result<bool> {
        let transaction = self.begin().await?;
        if !transaction.record_keys(new.key.as_slice()).await? {
            return Ok(false);
        }
        let first = new.first_revision;
        let row = template::Model {
            id: new.id,
            folded_name: fold_case(&new.name),
            name: new.name,
            schema: new.schema,
            revision: first.revision,
            assets_revision: first.assets_revision,
            created_at: first.at,
            updated_at: first.at,
            updated_by: first.author.name.to_string(),
            updated_by_id: first.author.id,
            slug: None,
            stamp: first.stamp,
            first_floor: 0,
            hold_token: None,
            hold_holder: None,
            hold_holder_id: None,
            hold_note: None,
            hold_job: None,
            hold_seconds: None,
            hold_taken_at: None,
            hold_expires_at: None,
            trashed_at: None,
            config: new.config.as_str().to_owned(),
        };
        transaction.insert_all::<template::ActiveModel>(vec![row]).await?;
        transaction.insert_all::<revision::ActiveModel>(vec![first.into_row(new.id)?]).await?;
        if let Some((source, revision)) = new.copy_files_of {
            transaction.copy_assets(source, revision, new.id).await?;
        }
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| true)
    }

    /// Also ends the template's hold and releases.
    pub async fn trash(
        &self,
        id: TemplateId,
        base: Base,
        hold: Option<HoldToken>,
        actor: &crate::model::Actor,
    ) -> Result<()> {
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(id).await?;
        guard.admit(hold)?;
        // A deletion cannot be merged, so it never takes away a revision that its author had not seen.
        base.revision().map_or(Base::Latest, Base::Exactly).check(guard.revision)?;
        transaction
            .run("UPDATE templates SET trashed_at = {now} WHERE id = $1", [id.into()])
            .await?;
        transaction.clear_hold(id).await?;
        transaction.end_releases(id, actor).await?;
        transaction.audit_template(actor, AuditAction::Trashed, id, None).await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    pub async fn untrash(&self, id: TemplateId, actor: &str) -> Result<()> {
        let transaction = self.begin().await?;
        if transaction.lock_template(id).await?.trashed {
            transaction
                .run("UPDATE templates SET trashed_at = NULL WHERE id = $1", [id.into()])
                .await?;
            transaction
                .audit_template(&crate::model::Actor::named(actor), AuditAction::Restored, id, None)
                .await?;
        }
        transaction.commit().await.map_err(crate::model::Problem::from)
    }
}
