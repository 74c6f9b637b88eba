//! Makes the library's requests, each within a time and a size.

use std::time::Duration;

use futures_util::future::BoxFuture;
use openidconnect::{AsyncHttpClient, HttpRequest, HttpResponse};
use reqwest::{Client, StatusCode, redirect};
use url::Url;

use crate::settings::is_loopback;

/// A sign-on makes up to four requests in a row, and the admin UI waits 30 seconds.
const TIME_LIMIT: Duration = Duration::from_secs(7);
const SIZE_LIMIT: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Request(#[from] reqwest::Error),
    #[error("the provider answered {0}")]
    Status(StatusCode),
    #[error("the answer is over {SIZE_LIMIT} bytes")]
    TooLarge,
    #[error("the provider names the address {0}, which is not https")]
    Insecure(String),
}

#[derive(Clone)]
pub(super) struct Transport {
    client: Client,
    is_local: bool,
}

impl Transport {
    pub fn new(issuer: &Url) -> reqwest::Result<Self> {
        crate::tls::install_provider();
        let is_local = is_loopback(issuer);
        // Sign-ons are far apart, and a code cannot be sent again if an old connection fails.
        let builder = Client::builder()
            .pool_max_idle_per_host(0)
            .redirect(redirect::Policy::none())
            .timeout(TIME_LIMIT)
            .user_agent(concat!("Themekeep/", env!("CARGO_PKG_VERSION")));
        let builder = if is_local { builder.no_proxy() } else { builder };
        // Only https needs the system's certificates, which a machine may lack.
        let client = if issuer.scheme() == "https" { builder } else { builder.tls_certs_only([]) }
            .build()?;
        Ok(Self { client, is_local })
    }

    /// For every address that the provider names, the one for the browser too.
    pub fn check(&self, url: &Url) -> Result<(), Failure> {
        match url.scheme() {
            "https" => Ok(()),
            "http" if self.is_local && is_loopback(url) => Ok(()),
            _ => Err(Failure::Insecure(url.to_string())),
        }
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Failure> {
        let request = reqwest::Request::try_from(request)?;
        self.check(request.url())?;
        let mut response = self.client.execute(request).await?;
        let status = response.status();
        if status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS {
            return Err(Failure::Status(status));
        }
        let mut answer = HttpResponse::default();
        *answer.status_mut() = status;
        *answer.headers_mut() = response.headers().clone();
        while let Some(chunk) = response.chunk().await? {
            if answer.body().len() + chunk.len() > SIZE_LIMIT {
                return Err(Failure::TooLarge);
            }
            answer.body_mut().extend_from_slice(&chunk);
        }
        Ok(answer)
    }
}

impl<'c> AsyncHttpClient<'c> for Transport {
    type Error = Failure;
    type Future = BoxFuture<'c, Result<HttpResponse, Failure>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(self.send(request))
    }
}
