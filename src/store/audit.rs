//! The audit log. An entry is written in the transaction of the act that it records.

use std::collections::{BTreeSet, HashMap};

use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};
use uuid::Uuid;

use super::connection::padded;
use super::entities::{audit, template};
use super::text::ways_to_call;
use super::{Result, Store, Transaction};
use crate::model::{
    Actor, AuditAction, AuditEntry, AuditFilter, AuditSubject, Page, TemplateId, Timestamp, Window,
};

impl Store {
    /// Newest first.
    pub async fn audit_log(
        &self,
        AuditFilter { action, actor, subject }: AuditFilter,
        Window { limit, cursor }: Window<Uuid>,
    ) -> Result<Page<AuditEntry>> {
        use audit::Column;
        let ways = |name: Column, id: Column, wanted: Option<&str>| -> Vec<Option<Expr>> {
            wanted
                .map_or(vec![None], |it| ways_to_call(name, id, it).into_iter().map(Some).collect())
        };
        let wanted = audit::Entity::find()
            .apply_if(action.map(|action| Column::Action.eq(action)), QueryFilter::filter)
            .apply_if(cursor.map(|id| Column::Id.lt(id)), QueryFilter::filter)
            .order_by_desc(Column::Id)
            .limit(limit + 1);
        // One query for each index, since an `OR` would read every match and sort them.
        let mut rows = Vec::new();
        for actor in ways(Column::Actor, Column::ActorId, actor.as_deref()) {
            for subject in ways(Column::Subject, Column::SubjectId, subject.as_deref()) {
                let these = wanted.clone().apply_if(actor.clone(), QueryFilter::filter);
                rows.extend(these.apply_if(subject, QueryFilter::filter).all(&self.reader).await?);
            }
        }
        rows.sort_by_key(|row| std::cmp::Reverse(row.id));
        rows.dedup_by_key(|row| row.id);
        let entry =
            |audit::Model { id, at, actor, actor_id, action, subject, subject_id, detail }| {
                AuditEntry { id, at, actor, actor_id, action, subject, subject_id, detail }
            };
        Ok(Page::from_overfetch(rows.into_iter().map(entry).collect(), limit, |entry| entry.id))
    }
}

impl Transaction {
    pub async fn audit(
        &self,
        actor: &Actor,
        action: AuditAction,
        subject: impl Into<AuditSubject>,
        detail: Option<String>,
    ) -> Result<()> {
        let row = row(actor, action, subject.into(), detail);
        Ok(self.insert_all::<audit::ActiveModel>(vec![row]).await?)
    }

    /// The detail starts with the template's name at the time.
    pub async fn audit_template(
        &self,
        actor: &Actor,
        action: AuditAction,
        id: TemplateId,
        detail: Option<String>,
    ) -> Result<()> {
        self.audit_template_acts(actor, vec![(id, action, detail)]).await
    }

    /// Many entries in few statements, since other writers wait meanwhile.
    pub(super) async fn audit_template_acts(
        &self,
        actor: &Actor,
        acts: Vec<(TemplateId, AuditAction, Option<String>)>,
    ) -> Result<()> {
        use template::Column::{Id, Name};
        let ids = Vec::from_iter(BTreeSet::from_iter(acts.iter().map(|(id, ..)| *id)));
        let names = template::Entity::find().filter(Id.is_in(padded(&ids)));
        let names = names.select_only().columns([Id, Name]).into_tuple().all(self).await?;
        let names: HashMap<TemplateId, String> = names.into_iter().collect();
        let rows = acts.into_iter().map(|(id, action, detail)| {
            let detail: Vec<String> = names.get(&id).cloned().into_iter().chain(detail).collect();
            row(actor, action, id.to_string().as_str().into(), Some(detail.join(": ")))
        });
        Ok(self.insert_all::<audit::ActiveModel>(rows.collect()).await?)
    }
}

fn row(
    actor: &Actor,
    action: AuditAction,
    subject: AuditSubject,
    detail: Option<String>,
) -> audit::Model {
    audit::Model {
        id: Uuid::now_v7(),
        at: Timestamp::now(),
        actor: actor.name.to_string(),
        actor_id: actor.id,
        action,
        subject: subject.name,
        subject_id: subject.id,
        detail,
    }
}
