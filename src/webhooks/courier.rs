//! Makes one request to a receiver, within a time and a size.

use std::error::Error;
use std::iter::successors;
use std::sync::Arc;
use std::time::Duration;

use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, ClientBuilder, Response, StatusCode, redirect};
use tokio::sync::OnceCell;
use url::Url;

use super::address::{AddressRule, Unreachable};
use super::signature;
use crate::model::{DeliveryId, Sha256, Timestamp};
use crate::settings::Settings;

/// A body is read only so that its connection can be used again. None of it is kept.
const ANSWER_BYTES: usize = 16 << 10;
/// The status has settled the matter, so a slow body is not worth a place among the requests.
const ANSWER_TIME: Duration = Duration::from_millis(250);
/// Below the five seconds after which common servers close an idle connection.
const IDLE_TIMEOUT: Duration = Duration::from_secs(4);

pub(super) struct Answer {
    pub status: Option<u16>,
    /// `None` if the message was delivered. It never has the URL, or anything that the receiver said.
    pub error: Option<String>,
}

#[derive(Clone)]
pub(super) struct Courier {
    rule: AddressRule,
    timeout: Duration,
    /// Has no certificates, so that a machine without any can send to http.
    plain: Arc<OnceCell<Client>>,
    /// Made on first use, since reading the system's certificates is slow.
    secure: Arc<OnceCell<Client>>,
}

impl Courier {
    pub fn new(settings: &Settings) -> Self {
        let (rule, timeout) = (AddressRule::new(settings), settings.webhook_timeout);
        Self { rule, timeout, plain: Arc::default(), secure: Arc::default() }
    }

    pub async fn post(&self, url: &str, secret: Sha256, id: DeliveryId, body: String) -> Answer {
        match self.status_of(url, secret, id, body).await {
            Ok(status) => Answer { status: Some(status.as_u16()), error: refusal(status) },
            Err(why) => Answer { status: None, error: Some(why) },
        }
    }

    async fn status_of(
        &self,
        url: &str,
        secret: Sha256,
        id: DeliveryId,
        body: String,
    ) -> Result<StatusCode, String> {
        let url = Url::parse(url).map_err(|error| format!("The URL is damaged: {error}."))?;
        self.rule.check_literal(&url).map_err(|refused| refused.to_string())?;
        let client = self.client_for(&url).await.map_err(|it| self.explain(it))?;
        let mut request = client.post(url).header(CONTENT_TYPE, "application/json");
        let seconds = Timestamp::now().0 / 1000;
        for (name, value) in signature::headers(secret, id.to_string(), seconds, &body) {
            request = request.header(name, value);
        }
        let response = request.body(body).send().await.map_err(|it| self.explain(it))?;
        let status = response.status();
        tokio::time::timeout(ANSWER_TIME, skim(response)).await.ok();
        Ok(status)
    }

    async fn client_for(&self, url: &Url) -> reqwest::Result<&Client> {
        if url.scheme() == "https" {
            self.secure.get_or_try_init(async || self.builder().build()).await
        } else {
            self.plain.get_or_try_init(async || self.builder().tls_certs_only([]).build()).await
        }
    }

    fn builder(&self) -> ClientBuilder {
        crate::tls::install_provider();
        // A proxy or a redirect would choose an address that the rule has not seen.
        Client::builder()
            .no_proxy()
            .redirect(redirect::Policy::none())
            .dns_resolver(Arc::new(self.rule.clone()))
            .timeout(self.timeout)
            .pool_idle_timeout(IDLE_TIMEOUT)
            .user_agent(concat!("Themekeep/", env!("CARGO_PKG_VERSION")))
    }

    fn explain(&self, error: reqwest::Error) -> String {
        let error = error.without_url();
        let outermost: &(dyn Error + 'static) = &error;
        let cause = successors(Some(outermost), |&it| it.source()).last().unwrap_or(outermost);
        if cause.is::<Unreachable>() {
            cause.to_string()
        } else if error.is_timeout() {
            let timeout = humantime::format_duration(self.timeout);
            format!("There was no answer within {timeout} (`webhook_timeout`).")
        } else {
            format!("The request failed: {:.200}.", cause.to_string())
        }
    }
}

fn refusal(status: StatusCode) -> Option<String> {
    let hint = if status.is_redirection() { " Redirects are not followed." } else { "" };
    (!status.is_success()).then(|| format!("The receiver answered {}.{hint}", status.as_u16()))
}

async fn skim(mut response: Response) {
    let mut read = 0;
    while read <= ANSWER_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        read += chunk.len();
    }
}
