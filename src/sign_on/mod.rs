//! Single sign-on: OpenID Connect's authorization code flow, with PKCE.
//!
//! Nothing is stored until the provider has vouched for somebody, so any node can finish what
//! another began. The provider is asked only during a sign-on, and none of its tokens is kept.

mod attempt;
mod claims;
mod client;
mod discovery;
mod error;
mod provider;
mod rules;
mod service;
mod transport;

pub use attempt::{Attempt, ProviderAnswer};
pub use error::Error;
pub use service::SignOn;
