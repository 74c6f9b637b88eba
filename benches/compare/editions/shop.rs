//! Fresh servers of one design, with one edition on sale.

use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use serde_json::json;

use super::buyers::{Buyer, Harm, Heard};
use crate::baseline::Baseline;
use crate::load;
use crate::report::{Run, peak_mib};
use crate::stack::{Database, Stack, postgres_for};
use crate::support::client::Client;
use crate::support::postgres::Postgres;

pub const CLIENTS: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Design {
    Themekeep,
    Statement,
    Script,
}

impl Design {
    pub const ALL: [Self; 3] = [Self::Themekeep, Self::Statement, Self::Script];

    pub fn name(self) -> &'static str {
        match self {
            Self::Themekeep => "Themekeep",
            Self::Statement => "SQL statement",
            Self::Script => "Lua script",
        }
    }
}

enum Servers {
    Ours(Stack),
    Textbook { nodes: Vec<Baseline>, _postgres: Option<Postgres> },
}

pub struct Shop {
    servers: Servers,
    client: Client,
    claims: String,
    stock: usize,
    pub heard: Arc<Heard>,
    buyers: Vec<Buyer>,
}

impl Shop {
    pub async fn open(
        design: Design,
        (database, nodes): (Database, usize),
        redis_url: &str,
        stock: usize,
    ) -> Self {
        let (servers, admin, client, theme) = if design == Design::Themekeep {
            let stack = Stack::start(database, nodes, &[("redis_url", redis_url)]).await;
            let (admin, app) = (stack.client.clone(), stack.nodes[0].client("shop", "app").await);
            let theme = format!("templates/{}", admin.live_theme(json!({})).await);
            (Servers::Ours(stack), admin, app, theme)
        } else {
            let postgres = postgres_for(database).await;
            let url = postgres.as_ref().map(Postgres::url);
            let start = |_| Baseline::start(url.as_deref(), redis_url);
            let nodes: Vec<Baseline> = stream::iter(0..nodes).then(start).collect().await;
            let folder = if design == Design::Statement { "sql" } else { "lua" };
            let (client, theme) = (nodes[0].client.clone(), uuid::Uuid::now_v7());
            let servers = Servers::Textbook { nodes, _postgres: postgres };
            (servers, client.clone(), client, format!("{folder}/{theme}"))
        };
        admin.put(format!("{theme}/edition")).json(json!({"stock": stock})).await.expect(201);
        let (claims, heard) = (format!("{theme}/edition/claims"), Arc::<Heard>::default());
        let token = client.token.as_deref().unwrap_or("none");
        let buyers = (0..CLIENTS).map(|_| Buyer::new(&claims, token, heard.clone())).collect();
        Self { servers, client, claims, stock, heard, buyers }
    }

    fn nodes(&self) -> Vec<(SocketAddr, u32)> {
        match &self.servers {
            Servers::Ours(stack) => {
                stack.nodes.iter().map(|node| (node.port.address(), node.process.id())).collect()
            }
            Servers::Textbook { nodes, .. } => {
                nodes.iter().map(|node| (node.port.address(), node.process.id())).collect()
            }
        }
    }

    pub async fn sell(&mut self, until: impl Future<Output = ()>) -> Run {
        let nodes = self.nodes();
        let addresses = nodes.iter().map(|(address, _)| *address).cycle();
        let (measured, buyers) =
            load::run(addresses.zip(self.buyers.drain(..)).collect(), until).await;
        self.buyers = buyers;
        let peak_mib = nodes.iter().map(|(_, process)| peak_mib(*process)).fold(0.0, f64::max);
        Run { measured, peak_mib }
    }

    pub async fn healthz(&self) -> Run {
        let Servers::Ours(stack) = &self.servers else { panic!("a baseline has no /healthz") };
        stack.healthz().await
    }

    pub async fn harm(&self) -> Harm {
        Harm::to(&self.buyers, self.stock, &self.client.every(&self.claims).await)
    }
}
