//! Adds what `m0013_collections.sql` lists: collections, and the grants on them.

use sea_orm::DbErr;
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};

pub struct Migration;

impl MigrationName for Migration {
    fn name(&self) -> &str {
        "m0013_collections"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let now = chrono::Utc::now().timestamp_millis().to_string();
        let script = include_str!("m0013_collections.sql").replace("{now}", &now);
        super::dialect::run(manager, &script).await?;
        super::dialect::put_config_last(manager).await
    }
}
