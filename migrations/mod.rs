//! The database's migrations, oldest first. One that has been released never changes.

mod m0001_tables;
mod m0002_identity;

use sea_orm_migration::{MigrationTrait, MigratorTrait};

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(m0001_tables::Migration), Box::new(m0002_identity::Migration)]
    }
}
