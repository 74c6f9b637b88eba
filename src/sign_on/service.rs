//! Begins a sign-on, and turns the provider's answer into a sign-in.

use anyhow::Context;
use tokio::sync::Semaphore;
use url::Url;

use super::attempt::{Attempt, ProviderAnswer};
use super::error::{Error, Result};
use super::provider::Provider;
use super::rules::Rules;
use crate::accounts::{Admission, Identities, SignedIn, Vouched};
use crate::model::{Grants, Sha256};
use crate::rate_limit::Rates;
use crate::settings::Settings;

/// Anybody can make up a code, and each costs the provider a request.
const CODES_PER_ADDRESS_AND_MINUTE: usize = 120;
const CODES_AT_ONCE: usize = 64;

pub struct SignOn {
    provider: Provider,
    rules: Rules,
    groups_claim: String,
    name_claim: String,
    rates: Rates,
    under_way: Semaphore,
}

impl SignOn {
    /// `None` if it is not set up. It writes nothing, and does not need the provider.
    pub fn from_settings(settings: &Settings) -> anyhow::Result<Option<Self>> {
        let Some(registration) = settings.registration()? else { return Ok(None) };
        let rules = settings.oidc_rules.as_deref().unwrap_or_default();
        Ok(Some(Self {
            rules: rules.parse().context("the setting `oidc_rules` is not valid")?,
            provider: Provider::new(registration, &settings.oidc_scopes)?,
            groups_claim: settings.oidc_groups_claim.clone(),
            name_claim: settings.oidc_name_claim.clone(),
            rates: Rates::per_minute(CODES_PER_ADDRESS_AND_MINUTE),
            under_way: Semaphore::new(CODES_AT_ONCE),
        }))
    }

    /// Only warns, since it takes a running server to make a collection.
    pub async fn check_rules(&self, identities: &Identities) -> Result<()> {
        if self.rules.is_empty() {
            tracing::warn!("`oidc_rules` is empty, so single sign-on turns everybody away");
        }
        warn_of_unknown(identities, &self.rules.all_grants()).await
    }

    /// Where to send the browser, which must keep the attempt.
    pub async fn start(&self, back: Url, afresh: bool) -> Result<(Attempt, Url)> {
        let attempt = Attempt::generate();
        let url = self.provider.address_for(&attempt, back, afresh).await?;
        Ok((attempt, url))
    }

    /// `attempt` must have led to `answer`.
    pub async fn finish(
        &self,
        identities: &Identities,
        (attempt, answer): (&Attempt, ProviderAnswer),
        back: Url,
        address: &str,
    ) -> Result<SignedIn> {
        self.rates.take(Sha256::of(address.as_bytes()).first_half()).map_err(Error::TooMany)?;
        let _place = self.under_way.try_acquire().map_err(|_| Error::Busy)?;
        let ProviderAnswer { code: Some(code), error: None, .. } = answer else {
            let said = [answer.error, answer.error_description].map(Option::unwrap_or_default);
            return Err(Error::Declined.because(said.join(": ")));
        };
        let wanted = [&*self.groups_claim, &self.name_claim];
        let (identity, claims) = self.provider.redeem((attempt, code), back, wanted).await?;

        let (name, groups) = (claims.name(&self.name_claim), claims.groups(&self.groups_claim));
        let (role, grants) = self.rules.rights_of(&groups);
        warn_of_unknown(identities, &grants).await?;
        let person = Vouched { identity, name, role, grants };
        match identities.admit(person, address).await? {
            Admission::Granted(signed_in) => Ok(signed_in),
            Admission::Disabled => Err(Error::Disabled),
            Admission::NoRights => Err(Error::NoAccess.because(format!(
                "`oidc_rules` gives nothing to {name}, whose claim `{}` has [{}]",
                self.groups_claim,
                groups.join("; ")
            ))),
        }
    }
}

async fn warn_of_unknown(identities: &Identities, grants: &Grants) -> Result<()> {
    for collection in identities.unknown_collections(grants).await? {
        tracing::warn!(
            "`oidc_rules` names the collection `{collection}`, which does not exist; that grant gives nothing until it does"
        );
    }
    Ok(())
}
