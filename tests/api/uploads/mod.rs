//! Uploads, assets, collection, and the commands that move a template to and from a folder.

/// Runs each `async fn(Rig)` on SQLite and on PostgreSQL with a folder, and on PostgreSQL with S3.
macro_rules! on_every_store {
    ($settings:expr => $($test:ident),+ $(,)?) => {
        $(mod $test {
            use crate::support::site::Backend;
            use crate::uploads::rig::Rig;

            #[tokio::test]
            async fn sqlite() {
                super::$test(Rig::with_folder(Backend::Sqlite, $settings).await).await;
            }

            #[tokio::test]
            async fn postgres() {
                super::$test(Rig::with_folder(Backend::Postgres, $settings).await).await;
            }

            #[tokio::test]
            async fn s3() {
                super::$test(Rig::with_s3(Backend::Postgres, $settings).await).await;
            }
        })+
    };
}

mod applying;
mod archives;
mod assets;
mod binding;
mod bounds;
mod collection;
pub mod desk;
mod endings;
mod folders;
mod holds;
mod intake;
mod jobs;
mod merging;
mod namesakes;
mod recipe;
mod refusals;
mod repeats;
mod restored;
pub mod rig;
mod round_trips;
mod skipping;
mod takeover;
mod tokens;
