//! The database's migrations, oldest first. One that has been released never changes.

mod dialect;
mod m0001_tables;
mod m0002_identity;
mod m0003_public_files;
mod m0004_removal;
mod m0005_rooms;
mod m0006_catalogue;
mod m0007_room_pictures;
mod m0008_extended_schemas;
mod m0009_variants;
mod m0010_campaigns;
mod m0011_editions;
mod m0012_webhooks;
mod m0013_collections;
mod m0014_review;
mod m0015_identities;
mod m0016_applied;
mod m0017_growth;
mod m0018_quick_compression;

use sea_orm_migration::{MigrationTrait, MigratorTrait};

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_tables::Migration),
            Box::new(m0002_identity::Migration),
            Box::new(m0003_public_files::Migration),
            Box::new(m0004_removal::Migration),
            Box::new(m0005_rooms::Migration),
            Box::new(m0006_catalogue::Migration),
            Box::new(m0007_room_pictures::Migration),
            Box::new(m0008_extended_schemas::Migration),
            Box::new(m0009_variants::Migration),
            Box::new(m0010_campaigns::Migration),
            Box::new(m0011_editions::Migration),
            Box::new(m0012_webhooks::Migration),
            Box::new(m0013_collections::Migration),
            Box::new(m0014_review::Migration),
            Box::new(m0015_identities::Migration),
            Box::new(m0016_applied::Migration),
            Box::new(m0017_growth::Migration),
            Box::new(m0018_quick_compression::Migration),
        ]
    }
}
