//! A route says what kind of thing it does by taking one of these extractors.

use std::ops::Deref;

use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::{FromRequest, HttpMessage, HttpRequest, web};
use futures_util::future::LocalBoxFuture;

use super::Services;
use super::origin::{check_same_origin, header_text};
use crate::accounts::{Action, Credential, Resource, authorize};
use crate::model::{Caller, Code, Problem, Result, Sha256};
use crate::shares::Who;

pub(super) const COOKIE: &str = "themekeep_session";

/// An enum cannot be a const parameter, so the extractors give their place in this list.
pub(super) const ACTIONS: [Action; 12] = [
    Action::Read,
    Action::Edit,
    Action::Publish,
    Action::Administer,
    Action::ReviewRooms,
    Action::ReadRoom,
    Action::DressRoom,
    Action::OwnRoom,
    Action::ReadEdition,
    Action::Claim,
    Action::ListClaims,
    Action::ListOwnClaims,
];

pub(super) type AsViewer = Authorized<0>;
pub(super) type AsEditor = Authorized<1>;
pub(super) type AsPublisher = Authorized<2>;
pub(super) type AsAdmin = Authorized<3>;
pub(super) type AsReviewer = Authorized<4>;
pub(super) type AsEditionReader = Authorized<8>;
pub(super) type AsClaimant = Authorized<9>;
pub(super) type AsClaimsReader = Authorized<10>;
pub(super) type AsOwnClaimsReader = Authorized<11>;

pub(super) struct Authorized<const ACTION: usize> {
    pub caller: Caller,
    pub credential: Credential,
}

impl<const ACTION: usize> Deref for Authorized<ACTION> {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl<const ACTION: usize> FromRequest for Authorized<ACTION> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let (caller, credential) = authenticate(&request).await?;
            authorize(&caller, ACTIONS[ACTION], resource(&request))?;
            if caller.pass.is_some() {
                services(&request)?.rooms.pass_requests.take(caller.id)?;
            }
            Ok(Self { caller, credential })
        })
    }
}

pub(super) fn services(request: &HttpRequest) -> Result<&Services> {
    let services = request.app_data::<web::Data<Services>>();
    services.map(web::Data::get_ref).ok_or_else(|| Problem::internal("no services"))
}

pub(super) async fn authenticate(request: &HttpRequest) -> Result<(Caller, Credential)> {
    let (services, (credential, _)) = (services(request)?, credential(request)?);
    if let Credential::SignIn(_) = credential {
        check_same_origin(request, &services.settings)?;
    }
    let caller = services.accounts.authenticate(credential).await?;
    request.extensions_mut().insert(Who::Caller(caller.id));
    Ok((caller, credential))
}

fn resource(request: &HttpRequest) -> Resource<'static> {
    let id = request.match_info().get("id");
    let template = id.filter(|_| request.path().starts_with("/api/v1/templates/"));
    template.and_then(|id| id.parse().ok()).map_or(Resource::Deployment, Resource::Template)
}

/// The credential, and the secret itself.
pub(super) fn credential(request: &HttpRequest) -> Result<(Credential, &[u8])> {
    // Another scheme may be a proxy's own, beside our cookie.
    let authorization =
        header_text(request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    if let Some((_, token)) =
        authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
    {
        let secret = token.trim().as_bytes();
        return Ok((Credential::bearer(secret), secret));
    }
    // Not `request.cookie`, which finds nothing if any other cookie for this host is malformed.
    let pairs = request
        .headers()
        .get_all(header::COOKIE)
        .flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    let mut secrets = pairs
        .filter_map(|pair| pair.trim_ascii().strip_prefix(COOKIE.as_bytes())?.strip_prefix(b"="));
    secrets.next().map(|secret| (Credential::SignIn(Sha256::of(secret)), secret)).ok_or_else(|| {
        Code::Unauthenticated.because("Send `Authorization: Bearer TOKEN`, or sign in. `themekeep token create` makes a token.")
    })
}
