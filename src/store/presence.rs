//! Who has a template open: a row for each event stream, which expires if its node dies.

use std::time::Duration;

use sea_orm::FromQueryResult;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Store;
use crate::model::{Caller, Result, TemplateId};

#[derive(Clone, Debug, PartialEq, FromQueryResult, Serialize, ToSchema)]
pub struct Person {
    /// The user's or token's id.
    pub id: Uuid,
    pub name: String,
    /// The field that they are in.
    #[schema(required)]
    pub path: Option<String>,
}

impl Store {
    pub async fn stay_present(
        &self,
        stream: Uuid,
        template: TemplateId,
        caller: &Caller,
        lasts: Duration,
    ) -> Result<()> {
        let sql = "INSERT INTO presence (stream, template, caller, name, expires_at) VALUES ($1, $2, $3, $4, {now} + $5)
            ON CONFLICT (stream) DO UPDATE SET expires_at = excluded.expires_at";
        let lasts = lasts.as_millis() as i64;
        let values = [
            stream.into(),
            template.into(),
            caller.id.into(),
            caller.name.as_ref().into(),
            lasts.into(),
        ];
        self.writer.run(sql, values).await.map(drop)
    }

    pub async fn move_presence(
        &self,
        template: TemplateId,
        caller: Uuid,
        path: Option<String>,
    ) -> Result<()> {
        let sql = "UPDATE presence SET path = $3 WHERE template = $1 AND caller = $2";
        self.writer.run(sql, [template.into(), caller.into(), path.into()]).await.map(drop)
    }

    pub async fn end_presence(&self, stream: Uuid) -> Result<()> {
        self.writer.run("DELETE FROM presence WHERE stream = $1", [stream.into()]).await.map(drop)
    }

    /// Somebody with several streams open is listed once.
    pub async fn people(&self, template: TemplateId) -> Result<Vec<Person>> {
        let sql = "SELECT caller AS id, name, max(path) AS path FROM presence WHERE template = $1 AND expires_at > {now}
            GROUP BY caller, name ORDER BY caller LIMIT 200";
        self.reader.rows(sql, [template.into()]).await
    }
}
