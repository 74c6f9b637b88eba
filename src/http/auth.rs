//! A route says what kind of thing it does by taking one of these extractors.
//!
//! Under `/templates/{id}`, [`Authorized`] decides on that template's collection. Anywhere else it needs
//! the global role, so a caller with only grants gets into no route that has not opted in with [`Across`].

use std::ops::Deref;

use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::{FromRequest, HttpMessage, HttpRequest, web};
use futures_util::future::LocalBoxFuture;

use super::origin::{check_same_origin, header_text};
use super::{Services, cookies};
use crate::accounts::{Action, Credential, Resource, authorize, visible};
use crate::model::{Caller, Code, Problem, Result, Role, Sha256, TemplateRef, Visible};
use crate::shares::Who;

pub(super) const COOKIE: &str = "themekeep_session";
pub(super) const TEMPLATES: &str = "/api/v1/templates/";

/// An enum cannot be a const parameter, so the extractors give their place in this list.
pub(super) const ACTIONS: [Action; 13] = [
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
    Action::Browse,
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
pub(super) type AsAnybody = Authorized<12>;

/// Has a role in some collection.
pub(super) type AsMember = Across<0>;
pub(super) type AsAnyEditor = Across<1>;
pub(super) type AsAnyPublisher = Across<2>;
/// May have no role anywhere, and then gets empty lists.
pub(super) type AsAnyViewer = Across<12>;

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
            let action = ACTIONS[ACTION];
            match authorize(&caller, action, Resource::Deployment) {
                Err(_) if caller.role != Role::App && request.path().starts_with(TEMPLATES) => {
                    let (gate, named) = (&services(&request)?.templates.gate, named(&request)?);
                    Box::pin(gate.find(&caller, action, named, None)).await?;
                }
                verdict => verdict?,
            }
            if caller.pass.is_some() {
                services(&request)?.rooms.pass_requests.take(caller.id)?;
            }
            Ok(Self { caller, credential })
        })
    }
}

/// A caller who may act in at least one collection. The route must pass `visible` to its query, or ask
/// the [`Gate`](crate::templates::Gate) about each template that it touches.
pub(super) struct Across<const ACTION: usize> {
    pub caller: Caller,
    pub visible: Visible,
}

impl<const ACTION: usize> Deref for Across<ACTION> {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl<const ACTION: usize> FromRequest for Across<ACTION> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let (caller, _) = authenticate(&request).await?;
            authorize(&caller, ACTIONS[ACTION], Resource::AnyCollection)?;
            Ok(Self { visible: visible(&caller), caller })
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

/// The template in a path under [`TEMPLATES`].
pub(super) fn named(request: &HttpRequest) -> Result<TemplateRef> {
    let named = request.match_info().query("id");
    let id = named.parse().map(TemplateRef::Id);
    id.or_else(|_| named.parse().map(TemplateRef::Slug))
        .map_err(|_| Code::NotFound.because("That is neither a template's id nor a slug."))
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
    let ours = cookies::sent(request).find(|(name, _)| *name == COOKIE.as_bytes());
    ours.map(|(_, secret)| (Credential::SignIn(Sha256::of(secret)), secret)).ok_or_else(|| {
        Code::Unauthenticated.because("Send `Authorization: Bearer TOKEN`, or sign in. `themekeep token create` makes a token.")
    })
}
