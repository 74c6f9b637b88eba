//! The settings of single sign-on, which make sense only together.

use anyhow::{Result, bail, ensure};
use url::{Host, Url};

use super::value::Secret;

/// What the provider knows this server by.
#[derive(Clone, Copy)]
pub struct Registration<'a> {
    /// As it was typed: it is compared letter for letter, and a parsed URL may gain a slash.
    pub issuer: &'a str,
    pub client_id: &'a str,
    pub client_secret: &'a Secret,
}

impl<'a> Registration<'a> {
    pub(super) fn from_parts(
        issuer: Option<&'a str>,
        client_id: Option<&'a str>,
        client_secret: Option<&'a Secret>,
    ) -> Result<Option<Self>> {
        let (Some(issuer), Some(client_id), Some(client_secret)) =
            (issuer, client_id, client_secret)
        else {
            let parts = [
                ("`oidc_issuer`", issuer.is_none()),
                ("`oidc_client_id`", client_id.is_none()),
                ("`oidc_client_secret`", client_secret.is_none()),
            ];
            let missing = Vec::from_iter(parts.iter().filter(|it| it.1).map(|it| it.0));
            if missing.len() == parts.len() {
                return Ok(None);
            }
            bail!("single sign-on is only half set up: also set {}", missing.join(" and "));
        };
        ensure!(
            Url::parse(issuer).is_ok_and(|url| is_issuer(&url)) && issuer.trim() == issuer,
            "`oidc_issuer` must be an https:// address with no query or password; http:// is only for loopback"
        );
        ensure!(
            !issuer.contains("/.well-known/"),
            "`oidc_issuer` is the provider's own address: leave out /.well-known/ and what follows"
        );
        Ok(Some(Self { issuer, client_id, client_secret }))
    }
}

fn is_issuer(url: &Url) -> bool {
    let is_private = url.scheme() == "https" || url.scheme() == "http" && is_loopback(url);
    let extras = [url.query(), url.fragment(), url.password()];
    is_private && url.username().is_empty() && extras.iter().all(Option::is_none)
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
