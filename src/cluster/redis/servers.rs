//! The servers that `redis_url` names.

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::runtime::Handle;

use super::address;
use super::listen::{Heard, Listener};
use super::server::Server;
use crate::settings::Settings;

/// One server (which may be a Sentinel group or a Cluster), or the members of a quorum.
#[derive(Clone)]
pub struct Redis {
    servers: Arc<[Server]>,
}

impl Redis {
    /// Connects to nothing yet. Connections will live on the runtime that calls this.
    pub fn from_settings(settings: &Settings) -> Result<Option<Self>> {
        let Some(urls) = &settings.redis_url else { return Ok(None) };
        let addresses =
            address::parse(urls.expose()).context("the setting `redis_url` is not valid")?;
        let runtime = Handle::try_current()?;
        let server = |address| Server::new(address, settings.redis_timeout, runtime.clone());
        Ok(Some(Self { servers: addresses.into_iter().map(server).collect() }))
    }

    pub fn servers(&self) -> &[Server] {
        &self.servers
    }

    /// Passes on what any of the servers publishes on `channel`, until the listener is dropped.
    pub fn listen(&self, channel: &str, hear: impl Fn(Heard) + Send + Sync + 'static) -> Listener {
        Listener::start(&self.servers, channel, Arc::new(hear))
    }
}
