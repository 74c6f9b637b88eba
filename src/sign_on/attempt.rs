//! One browser's trip to the provider and back.

use openidconnect::{CsrfToken, Nonce, PkceCodeVerifier};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::model::Sha256;

/// The parameters with which the provider sent the browser back. Others are ignored.
#[derive(Deserialize, ToSchema)]
pub struct ProviderAnswer {
    pub state: Option<String>,
    pub code: Option<String>,
    pub error: Option<String>,
    pub error_description: Option<String>,
}

/// A secret that only the browser keeps. The state, the nonce and the PKCE verifier follow from it,
/// and none of them gives away another.
pub struct Attempt([u8; 32]);

impl Attempt {
    pub(super) fn generate() -> Self {
        Self(rand::random())
    }

    pub fn from_secret(secret: &[u8]) -> Option<Self> {
        hex::FromHex::from_hex(secret).ok().map(Self)
    }

    pub fn secret(&self) -> String {
        hex::encode(self.0)
    }

    /// Tells one tab's attempt from another's.
    pub fn label(&self) -> String {
        self.derive("label")[..12].to_owned()
    }

    pub fn led_to(&self, answer: &ProviderAnswer) -> bool {
        answer.state.as_ref() == Some(self.state().secret())
    }

    pub(super) fn state(&self) -> CsrfToken {
        CsrfToken::new(self.derive("state"))
    }

    pub(super) fn nonce(&self) -> Nonce {
        Nonce::new(self.derive("nonce"))
    }

    pub(super) fn verifier(&self) -> PkceCodeVerifier {
        PkceCodeVerifier::new(self.derive("verifier"))
    }

    fn derive(&self, purpose: &str) -> String {
        hex::encode(Sha256::keyed(&self.0, purpose.as_bytes()).0)
    }
}
