//! The provider's addresses and keys.
//!
//! They are kept only for a moment. So nobody is sent to a provider that is down, a withdrawn key
//! stops working, and no number of sign-ons makes a node ask more often than that.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use openidconnect::IssuerUrl;
use openidconnect::core::CoreProviderMetadata;
use parking_lot::Mutex;

use super::error::{Error, explain};
use super::transport::Transport;

const KEPT_FOR: Duration = Duration::from_secs(2);

/// When it came, and `None` if it was a failure, which has been logged.
type Fetch = Shared<BoxFuture<'static, (Instant, Option<Arc<CoreProviderMetadata>>)>>;

pub(super) struct Discovery {
    issuer: IssuerUrl,
    transport: Transport,
    latest: Mutex<Option<Fetch>>,
}

impl Discovery {
    pub fn new(issuer: IssuerUrl, transport: Transport) -> Self {
        Self { issuer, transport, latest: Mutex::default() }
    }

    pub async fn recent(&self) -> Result<Arc<CoreProviderMetadata>, Error> {
        self.no_older_than(KEPT_FOR).await
    }

    /// Only for one who has a token from the provider, since nothing else limits it.
    pub async fn anew(&self) -> Result<Arc<CoreProviderMetadata>, Error> {
        self.no_older_than(Duration::ZERO).await
    }

    async fn no_older_than(&self, age: Duration) -> Result<Arc<CoreProviderMetadata>, Error> {
        let will_do = |fetch: &Fetch| fetch.peek().is_none_or(|(came, _)| came.elapsed() < age);
        let fetch = {
            let mut latest = self.latest.lock();
            let fetch = latest.take().filter(will_do).unwrap_or_else(|| self.fetch());
            latest.insert(fetch).clone()
        };
        fetch.await.1.ok_or(Error::Unavailable)
    }

    fn fetch(&self) -> Fetch {
        let (issuer, transport) = (self.issuer.clone(), self.transport.clone());
        let fetch = async move {
            let found = discover(issuer, &transport).await.inspect_err(|cause| {
                tracing::warn!(?cause, "cannot use the provider at `oidc_issuer`");
            });
            (Instant::now(), found.ok().map(Arc::new))
        };
        let fetch = fetch.boxed().shared();
        // It goes on if whoever asked first leaves.
        tokio::spawn(fetch.clone());
        fetch
    }
}

async fn discover(
    issuer: IssuerUrl,
    transport: &Transport,
) -> Result<CoreProviderMetadata, String> {
    let found = CoreProviderMetadata::discover_async(issuer, transport).await.map_err(explain)?;
    transport.check(found.authorization_endpoint().url()).map_err(explain)?;
    Ok(found)
}
