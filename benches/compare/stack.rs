//! Themekeep nodes with their database, started afresh for each run.

use std::net::SocketAddr;

use futures_util::{StreamExt, stream};

use crate::editors::{HOT, Work, check_history};
use crate::load::{self, Measured, seconds};
use crate::report::{Run, peak_mib};
use crate::support::client::Client;
use crate::support::node::Node;
use crate::support::postgres::Postgres;
use crate::support::process::Folder;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Database {
    SQLite,
    PostgreSQL,
}

pub struct Stack {
    pub nodes: Vec<Node>,
    pub client: Client,
    pub database_url: String,
    _rest: (Option<Postgres>, Folder),
}

pub async fn postgres_for(database: Database) -> Option<Postgres> {
    match database {
        Database::SQLite => None,
        Database::PostgreSQL => Some(Postgres::start().await),
    }
}

impl Stack {
    pub async fn start(database: Database, nodes: usize, settings: &[(&str, &str)]) -> Self {
        let (postgres, assets) = (postgres_for(database).await, Folder::create());
        let urls = postgres
            .as_ref()
            .map(|postgres| (postgres.url(), format!("file://{}", assets.path().display())));
        let shared = urls.iter().flat_map(|(database, storage)| {
            [("database_url", database.as_str()), ("storage_url", storage)]
        });
        let settings: Vec<_> = shared.chain(settings.iter().copied()).collect();
        let nodes: Vec<Node> =
            stream::iter(0..nodes).then(|_| Node::start(&settings)).collect().await;
        let embedded = format!("sqlite://{}", nodes[0].folder.join("data/themekeep.db").display());
        let database_url = postgres.as_ref().map_or(embedded, Postgres::url);
        Self {
            database_url,
            client: nodes[0].client("bench", "admin").await,
            nodes,
            _rest: (postgres, assets),
        }
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.nodes.iter().map(|node| node.port.address()).collect()
    }

    pub fn run(&self, measured: Measured) -> Run {
        Run {
            measured,
            peak_mib: self.nodes.iter().map(|node| peak_mib(node.process.id())).fold(0.0, f64::max),
        }
    }

    /// What the HTTP stack alone can answer to as many clients.
    pub async fn healthz(&self) -> Run {
        let request = "GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n".to_owned();
        let addresses = self.addresses().into_iter().cycle().take(HOT.clients);
        let clients = addresses.map(|address| (address, request.clone())).collect();
        self.run(load::run(clients, seconds(5)).await.0)
    }

    pub async fn edit(&self, work: Work) -> Run {
        let (measured, editors) =
            load::run(work.prepare(&self.client, &self.addresses()).await, seconds(5)).await;
        let run = self.run(measured);
        check_history(&self.client, &editors).await;
        run
    }
}
