//! The events whose `data` is read from the transaction that causes them.

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use serde_json::json;

use super::entities::{asset, room_picture};
use super::{Result, Transaction};
use crate::model::{EventType, JobId, Sha256, TemplateId};

/// Of the templates, and of the rooms, that had bytes which are taken down.
const MOST_NAMED: usize = 100;

impl Transaction {
    /// For a job that this transaction has ended.
    pub(super) async fn record_upload_finished(&self, id: JobId) -> Result<()> {
        if !self.has_subscriber(EventType::UploadFinished).await? {
            return Ok(());
        }
        let data = self.job(id).await?.map(|job| {
            json!({
                "template": job.template,
                "job": job.id,
                "state": job.state,
                "revision": job.revision,
                "error": job.error.map(|problem| problem.code),
            })
        });
        self.record_events(EventType::UploadFinished, data).await
    }

    pub(super) async fn record_taken_down(&self, sha256: Sha256, reach: &[Sha256]) -> Result<()> {
        if !self.has_subscriber(EventType::BlobTakenDown).await? {
            return Ok(());
        }
        let files = asset::Entity::find().filter(asset::Column::Sha256.is_in(reach.to_vec()));
        let templates = files.select_only().column(asset::Column::Template).distinct();
        let templates = templates.order_by_desc(asset::Column::Template);
        let mut templates: Vec<TemplateId> =
            templates.limit(MOST_NAMED as u64 + 1).into_tuple().all(self).await?;

        use room_picture::Column;
        let of_it = Column::Sha256.is_in(reach.to_vec());
        let rooms = room_picture::Entity::find().filter(of_it).select_only().column(Column::RoomId);
        let mut rooms: Vec<String> =
            rooms.distinct().limit(MOST_NAMED as u64 + 1).into_tuple().all(self).await?;

        let has_more = templates.len() > MOST_NAMED || rooms.len() > MOST_NAMED;
        templates.truncate(MOST_NAMED);
        rooms.truncate(MOST_NAMED);
        let data =
            json!({"sha256": sha256, "templates": templates, "rooms": rooms, "has_more": has_more});
        self.record_events(EventType::BlobTakenDown, [data]).await
    }
}
