//! Marks the schemas that extend `chat-room`. One from before has no mark, whatever keys it has, so
//! it means what it meant until it is stored again.

use sea_orm::DbErr;
use sea_orm_migration::{MigrationName, MigrationTrait, SchemaManager};

const SCRIPT: &str =
    "ALTER TABLE schemas ADD COLUMN extends_chat_room boolean NOT NULL DEFAULT false";

pub struct Migration;

impl MigrationName for Migration {
    fn name(&self) -> &str {
        "m0008_extended_schemas"
    }
}

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        super::dialect::run(manager, SCRIPT).await
    }
}
