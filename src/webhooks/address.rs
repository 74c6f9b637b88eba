//! Resolves a receiver's name to the addresses that may be reached.
//!
//! The HTTP client connects only to what this gives it, so a name cannot pass the check with one
//! address and then be used with another.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use super::reach::is_allowed;
use crate::settings::{Networks, Settings};

#[derive(Debug, thiserror::Error)]
pub enum Unreachable {
    #[error("{0} is not a public address. To allow it, list its range in `webhook_networks`.")]
    NotPublic(IpAddr),
    #[error("The name {0} has no address. Check its spelling, and the server's DNS.")]
    NoAddress(String),
}

#[derive(Clone)]
pub(super) struct AddressRule {
    listed: Option<Networks>,
    timeout: Duration,
}

impl AddressRule {
    pub fn new(settings: &Settings) -> Self {
        Self { listed: settings.webhook_networks.clone(), timeout: settings.webhook_timeout }
    }

    pub async fn check(&self, url: &Url) -> Result<(), Unreachable> {
        match url.domain() {
            Some(name) => self.look_up(name).await.map(drop),
            None => self.check_literal(url),
        }
    }

    /// The HTTP client asks no resolver about a host that is an IP address.
    pub fn check_literal(&self, url: &Url) -> Result<(), Unreachable> {
        let address = match url.host() {
            Some(Host::Ipv4(address)) => address.into(),
            Some(Host::Ipv6(address)) => address.into(),
            Some(Host::Domain(_)) | None => return Ok(()),
        };
        self.allows(address).then_some(()).ok_or(Unreachable::NotPublic(address))
    }

    /// At least one.
    async fn look_up(&self, name: &str) -> Result<Vec<SocketAddr>, Unreachable> {
        let found = tokio::time::timeout(self.timeout, tokio::net::lookup_host((name, 0))).await;
        let found = found.into_iter().flatten().flatten();
        let (allowed, refused): (Vec<_>, Vec<_>) = found.partition(|it| self.allows(it.ip()));
        match (allowed.is_empty(), refused.first()) {
            (false, _) => Ok(allowed),
            (true, Some(refused)) => Err(Unreachable::NotPublic(refused.ip())),
            (true, None) => Err(Unreachable::NoAddress(name.to_owned())),
        }
    }

    fn allows(&self, address: IpAddr) -> bool {
        is_allowed(address, self.listed.as_ref())
    }
}

impl Resolve for AddressRule {
    fn resolve(&self, name: Name) -> Resolving {
        let rule = self.clone();
        Box::pin(
            async move { Ok(Box::new(rule.look_up(name.as_str()).await?.into_iter()) as Addrs) },
        )
    }
}
