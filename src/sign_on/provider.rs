//! The conversation with the provider: where to send a browser, and whom a code stands for.

use anyhow::Context;
use openidconnect::core::{
    CoreAuthPrompt, CoreAuthenticationFlow, CoreClientAuthMethod, CoreGenderClaim,
    CoreProviderMetadata,
};
use openidconnect::{
    AuthType, AuthorizationCode, ClaimsVerificationError, ClientId, ClientSecret, IdTokenClaims,
    IssuerUrl, OAuth2TokenResponse, PkceCodeChallenge, RedirectUrl, RequestTokenError, Scope,
    SubjectIdentifier, TokenResponse, UserInfoError,
};
use url::Url;

use super::attempt::Attempt;
use super::claims::Claims;
use super::client::{Client, Tokens};
use super::discovery::Discovery;
use super::error::{Error, Result};
use super::transport::Transport;
use crate::model::Identity;
use crate::settings::Registration;

type Verified = IdTokenClaims<Claims, CoreGenderClaim>;

pub(super) struct Provider {
    client_id: ClientId,
    client_secret: ClientSecret,
    scopes: Vec<Scope>,
    transport: Transport,
    discovery: Discovery,
}

impl Provider {
    pub fn new(registration: Registration<'_>, scopes: &str) -> anyhow::Result<Self> {
        let issuer = IssuerUrl::new(registration.issuer.to_owned())?;
        let transport = Transport::new(issuer.url())
            .context("an https `oidc_issuer` needs the system's certificates")?;
        // The library asks for `openid` itself.
        let scopes = scopes.split([' ', ',']).filter(|scope| !matches!(*scope, "" | "openid"));
        Ok(Self {
            client_id: ClientId::new(registration.client_id.to_owned()),
            client_secret: ClientSecret::new(registration.client_secret.expose().to_owned()),
            scopes: scopes.map(|scope| Scope::new(scope.to_owned())).collect(),
            discovery: Discovery::new(issuer, transport.clone()),
            transport,
        })
    }

    pub async fn address_for(&self, attempt: &Attempt, back: Url, afresh: bool) -> Result<Url> {
        let client = self.client(&*self.discovery.recent().await?, &back);
        let (state, nonce) = (attempt.state(), attempt.nonce());
        let request = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, || state, || nonce)
            .set_pkce_challenge(PkceCodeChallenge::from_code_verifier_sha256(&attempt.verifier()))
            .add_scopes(self.scopes.clone());
        Ok(if afresh { request.add_prompt(CoreAuthPrompt::Login) } else { request }.url().0)
    }

    /// Asks the userinfo endpoint too, if the ID token lacks one of the `wanted` claims.
    pub async fn redeem(
        &self,
        (attempt, code): (&Attempt, String),
        back: Url,
        wanted: [&str; 2],
    ) -> Result<(Identity, Claims)> {
        let mut client = self.client(&*self.discovery.recent().await?, &back);
        let exchange = client.exchange_code(AuthorizationCode::new(code));
        let exchange = exchange.map_err(|cause| Error::Unavailable.because(cause))?;
        let tokens = exchange.set_pkce_verifier(attempt.verifier()).request_async(&self.transport);
        let tokens = tokens.await.map_err(|cause| match cause {
            RequestTokenError::Request(_) => Error::Unavailable.because(cause),
            _ => Error::Unverified.because(cause),
        })?;

        let mut verified = self.verify(&client, &tokens, attempt);
        if let Err(ClaimsVerificationError::SignatureVerification(_)) = verified {
            client = self.client(&*self.discovery.anew().await?, &back);
            verified = self.verify(&client, &tokens, attempt);
        }
        let verified = verified.map_err(|cause| Error::Unverified.because(cause))?;
        let identity = Identity::new(verified.issuer(), verified.subject())
            .map_err(|cause| Error::Unverified.because(cause))?;

        let mut claims = Claims::of(verified);
        if wanted.iter().any(|claim| claims.get(claim).is_none()) {
            claims.fill_from(self.user_info(&client, &tokens, verified.subject()).await?);
        }
        Ok((identity, claims))
    }

    fn verify<'a>(
        &self,
        client: &Client,
        tokens: &'a Tokens,
        attempt: &Attempt,
    ) -> Result<&'a Verified, ClaimsVerificationError> {
        let refusal = |why: &str| ClaimsVerificationError::Other(why.to_owned());
        let token = tokens.id_token().ok_or_else(|| refusal("there is no ID token"))?;
        // Some providers add audiences of their own. The token must then say that it is for us.
        let verifier = client.id_token_verifier().set_other_audience_verifier_fn(|_| true);
        let verified = token.claims(&verifier, &attempt.nonce())?;
        let is_ours = match verified.authorized_party() {
            Some(party) => *party == self.client_id,
            None => verified.audiences().len() == 1,
        };
        is_ours.then_some(verified).ok_or_else(|| refusal("the ID token is for another client"))
    }

    /// A failure must not pass for having no groups, which would end the person's sign-ins.
    async fn user_info(
        &self,
        client: &Client,
        tokens: &Tokens,
        subject: &SubjectIdentifier,
    ) -> Result<Claims> {
        let Ok(request) = client.user_info(tokens.access_token().clone(), Some(subject.clone()))
        else {
            return Ok(Claims::default());
        };
        match request.request_async::<Claims, _, CoreGenderClaim>(&self.transport).await {
            Ok(info) => Ok(Claims::of(&info)),
            Err(cause @ UserInfoError::Request(_)) => Err(Error::Unavailable.because(cause)),
            Err(cause) => Err(Error::Unverified.because(cause)),
        }
    }

    fn client(&self, metadata: &CoreProviderMetadata, back: &Url) -> Client {
        use CoreClientAuthMethod::{ClientSecretBasic, ClientSecretPost};
        let methods = metadata.token_endpoint_auth_methods_supported();
        let only_posts = methods.is_some_and(|all| {
            all.contains(&ClientSecretPost) && !all.contains(&ClientSecretBasic)
        });
        let (id, secret) = (self.client_id.clone(), self.client_secret.clone());
        Client::from_provider_metadata(metadata.clone(), id, Some(secret))
            .set_auth_type(if only_posts { AuthType::RequestBody } else { AuthType::BasicAuth })
            .set_redirect_uri(RedirectUrl::from_url(back.clone()))
    }
}
