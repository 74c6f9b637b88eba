//! The API and the command line, tested from outside against the real binary.

/// Runs each `async fn(Backend)` once on SQLite, and once on PostgreSQL with Redis and two nodes.
macro_rules! on_both {
    ($($test:ident),+ $(,)?) => {
        $(mod $test {
            use crate::support::site::Backend;

            #[tokio::test]
            async fn sqlite() {
                super::$test(Backend::Sqlite).await;
            }

            #[tokio::test]
            async fn postgres() {
                super::$test(Backend::Postgres).await;
            }
        })+
    };
}

#[path = "../support/mod.rs"]
mod support;

mod access;
mod accounts;
mod backup;
mod bad_input;
mod bounds;
mod campaigns;
mod catalogue;
mod checks;
mod collections;
mod colors;
mod commands;
mod docs;
mod editing;
mod editions;
mod events;
mod extended_schemas;
mod growth;
mod history;
mod history_filters;
mod holds;
mod idempotency;
mod intermediaries;
mod lifecycle;
mod monitoring;
mod numbers;
mod pipes;
mod proxy;
mod public;
mod publishing;
mod references;
mod releases;
mod removal;
mod review;
mod rooms;
mod schemas;
mod sign_on;
mod slugs;
mod templates;
mod upgrades;
mod uploads;
mod variants;
mod webhooks;
