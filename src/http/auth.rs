//! A route says which role it needs by taking one of these extractors.

use std::ops::Deref;

use actix_web::dev::Payload;
use actix_web::http::header;
use actix_web::{FromRequest, HttpRequest, web};
use futures_util::future::LocalBoxFuture;

use super::Services;
use super::origin::{check_same_origin, header_text};
use crate::accounts::Credential;
use crate::model::{Caller, Code, Problem, Result, Role, Sha256};

pub(super) const COOKIE: &str = "themekeep_session";

pub(super) type AsViewer = Authorized<{ Role::Viewer as usize }>;
pub(super) type AsEditor = Authorized<{ Role::Editor as usize }>;
pub(super) type AsPublisher = Authorized<{ Role::Publisher as usize }>;
pub(super) type AsAdmin = Authorized<{ Role::Admin as usize }>;

pub(super) struct Authorized<const ROLE: usize> {
    pub caller: Caller,
    pub credential: Credential,
}

impl<const ROLE: usize> Deref for Authorized<ROLE> {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl<const ROLE: usize> FromRequest for Authorized<ROLE> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let services = request
                .app_data::<web::Data<Services>>()
                .ok_or_else(|| Problem::internal("no services"))?;
            let credential = credential(&request)?;
            if let Credential::SignIn(_) = credential {
                check_same_origin(&request, &services.settings)?;
            }
            let caller = services.accounts.authenticate(credential).await?;
            require(&caller, Role::ALL[ROLE])?;
            Ok(Self { caller, credential })
        })
    }
}

pub(super) fn require(caller: &Caller, role: Role) -> Result<()> {
    match caller.role >= role {
        true => Ok(()),
        false => Err(Code::Forbidden.because(format!(
            "This needs the {role} role, and you have {}. Ask an admin.",
            caller.role
        ))),
    }
}

fn credential(request: &HttpRequest) -> Result<Credential> {
    // Another scheme may be a proxy's own, beside our cookie.
    let authorization =
        header_text(request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    if let Some((_, token)) =
        authorization.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
    {
        return Ok(Credential::Token(Sha256::of(token.trim().as_bytes())));
    }
    // Not `request.cookie`, which finds nothing if any other cookie for this host is malformed.
    let pairs = request
        .headers()
        .get_all(header::COOKIE)
        .flat_map(|line| line.as_bytes().split(|byte| *byte == b';'));
    let mut secrets = pairs
        .filter_map(|pair| pair.trim_ascii().strip_prefix(COOKIE.as_bytes())?.strip_prefix(b"="));
    secrets.next().map(|secret| Credential::SignIn(Sha256::of(secret))).ok_or_else(|| {
        Code::Unauthenticated.because("Send `Authorization: Bearer TOKEN`, or sign in. `themekeep token create` makes a token.")
    })
}
