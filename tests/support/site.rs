//! The two deployments that the API suite runs on.

use std::path::PathBuf;

use futures_util::future::join_all;

use super::client::Client;
use super::node::Node;
use super::postgres::fresh_database;
use super::process::Folder;
use super::redis::Redis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backend {
    /// One node with default settings.
    Sqlite,
    /// Two nodes that share PostgreSQL, Redis and an asset folder, and start at the same moment.
    Postgres,
}

pub struct Site {
    /// `ops-a`, an admin, on the first node.
    pub a: Client,
    /// `ops-b`, an editor, on the last node.
    pub b: Client,
    pub nodes: Vec<Node>,
    pub redis: Option<Redis>,
    /// The shared object store, on PostgreSQL.
    pub assets: Option<Folder>,
}

impl Site {
    pub async fn start(backend: Backend) -> Self {
        Self::start_with(backend, &[]).await
    }

    /// `settings` win over the site's own.
    pub async fn start_with(backend: Backend, settings: &[(&str, &str)]) -> Self {
        let (nodes, redis, assets) = match backend {
            Backend::Sqlite => (vec![Node::start(settings).await], None, None),
            Backend::Postgres => {
                let (database, redis, assets) =
                    (fresh_database().await, Redis::start().await, Folder::create());
                let (redis_url, storage_url) =
                    (redis.url(), format!("file://{}", assets.path().display()));
                let shared = [
                    ("database_url", &*database),
                    ("redis_url", &redis_url),
                    // A slow machine is no outage.
                    ("redis_timeout", "10s"),
                    ("storage_url", &storage_url),
                ];
                let settings = [&shared, settings].concat();
                (
                    join_all([Node::start(&settings), Node::start(&settings)]).await,
                    Some(redis),
                    Some(assets),
                )
            }
        };
        let (a, b) = tokio::join!(
            nodes[0].client("ops-a", "admin"),
            nodes[nodes.len() - 1].client("ops-b", "editor")
        );
        Self { a, b, nodes, redis, assets }
    }

    /// The object store, unless the settings put it elsewhere.
    pub fn store_folder(&self) -> PathBuf {
        let shared = self.assets.as_ref().map(|folder| folder.path().to_owned());
        shared.unwrap_or_else(|| self.nodes[0].folder.join("data/assets"))
    }

    /// Nobody, on the last node.
    pub fn anonymous(&self) -> Client {
        Client::new(self.b.url.clone(), None)
    }
}
