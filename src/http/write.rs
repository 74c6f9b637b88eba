//! What a write says about itself: its base, its hold token and its idempotency key.

use actix_web::http::header;
use actix_web::{HttpMessage, HttpRequest};
use serde::Deserialize;
use utoipa::IntoParams;

use super::auth::credential;
use super::body::Body;
use super::etag::Tags;
use crate::accounts::SealedKey;
use crate::editing::Writer;
use crate::model::{
    Base, Caller, Code, Denied, HoldToken, Idempotency, Problem, Result, Revision, TemplateId,
};
use crate::store::Store;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct BaseQuery {
    /// The revision that you read. Your change is merged with whatever came since.
    #[param(value_type = Option<i64>)]
    pub base: Option<Revision>,
}

macro_rules! documented_header {
    ($name:ident, $header:literal, $help:literal) => {
        #[derive(IntoParams)]
        #[into_params(parameter_in = Header)]
        #[allow(dead_code, reason = "it only describes the header in the OpenAPI document")]
        pub(super) struct $name {
            #[doc = $help]
            #[param(rename = $header, nullable = false)]
            value: Option<String>,
        }
    };
}

documented_header!(
    IfMatch,
    "If-Match",
    "In place of `base`: `\"N\"` writes only if it is at revision N, and `*` writes to whatever is there."
);
documented_header!(HoldTokenHeader, "Hold-Token", "The token of your hold on the template.");
documented_header!(
    IdempotencyKey,
    "Idempotency-Key",
    "Once the request has succeeded, repeating it with this key gets the same answer for 24 hours."
);

pub(super) async fn writer(
    (store, id): (&Store, TemplateId),
    request: &HttpRequest,
    caller: &Caller,
    base: Option<Revision>,
    body: &[u8],
) -> Result<Writer> {
    let current = async || store.write_guard(id).await.map(|guard| guard.revision);
    writer_on(self::base(current, request, base).await?, request, caller, body)
}

pub(super) fn writer_on(
    base: Base,
    request: &HttpRequest,
    caller: &Caller,
    body: &[u8],
) -> Result<Writer> {
    Ok(Writer {
        author: caller.actor(),
        base,
        hold: hold_token(request)?,
        key: idempotency(request, caller, body)?,
    })
}

/// `current` gives the revision that the template or room is at, and is seldom called.
pub(super) async fn base<E: Into<Problem>>(
    current: impl AsyncFnOnce() -> Result<Revision, E>,
    request: &HttpRequest,
    from_query: Option<Revision>,
) -> Result<Base> {
    match (from_query, Tags::if_match(request)) {
        (Some(base), None) => Ok(Base::Merge(base)),
        (None, Some(Tags::Any)) => Ok(Base::Latest),
        (None, Some(Tags::Listed(tags))) => revision_among(&tags, current).await.map(Base::Exactly),
        (Some(_), Some(_)) => Err(Code::InvalidRequest.because("Send either `base` or `If-Match`, not both.")),
        (None, None) => Err(Code::BaseRequired.because(
            "Say what this write is based on: `?base=N` with the revision that you read, `If-Match: \"N\"`, or `If-Match: *`.",
        )),
    }
}

/// Of several, the current one, or else the highest. The write checks it again.
async fn revision_among<E: Into<Problem>>(
    tags: &[String],
    current: impl AsyncFnOnce() -> Result<Revision, E>,
) -> Result<Revision> {
    let listed = || tags.iter().filter_map(|tag| tag.parse::<Revision>().ok());
    if listed().count() > 1 {
        let current = Box::pin(current()).await.map_err(E::into)?;
        if listed().any(|revision| revision == current) {
            return Ok(current);
        }
    }
    listed().max().ok_or_else(|| {
        Code::InvalidRequest
            .because("`If-Match` takes a revision, as in \"7\", a list of them, or `*`.")
    })
}

/// An edit to several templates may bring several, with commas between them.
pub(super) fn hold_tokens(request: &HttpRequest) -> Result<Vec<HoldToken>> {
    let sent = request
        .headers()
        .get_all("hold-token")
        .flat_map(|line| line.as_bytes().split(|byte| *byte == b','));
    sent.map(|token| {
        uuid::Uuid::try_parse_ascii(token.trim_ascii())
            .map(HoldToken)
            .map_err(|_| Denied::HoldLost.into())
    })
    .collect()
}

pub(super) fn hold_token(request: &HttpRequest) -> Result<Option<HoldToken>> {
    match hold_tokens(request)?[..] {
        [] => Ok(None),
        [token] => Ok(Some(token)),
        _ => Err(Code::InvalidRequest.because("Send one `Hold-Token`.")),
    }
}

/// A streamed body is added later, with [`Idempotency::and`].
pub(super) fn idempotency(
    request: &HttpRequest,
    caller: &Caller,
    body: &[u8],
) -> Result<Option<Idempotency>> {
    let Some(key) = request.headers().get("idempotency-key") else { return Ok(None) };
    let extensions = request.extensions();
    let path = extensions.get::<PathById>().map_or(request.path(), |path| &path.0);
    let parts = [
        request.method().as_str().as_bytes(),
        path.as_bytes(),
        request.query_string().as_bytes(),
        request.headers().get(header::IF_MATCH).map_or(&[][..], |tag| tag.as_bytes()),
        &[u8::from(is_json_patch(request))],
        body,
    ];
    Idempotency::new(caller.id, key.as_bytes(), &parts).map(Some)
}

/// The path of a request that still has a slug, with the id in its place. A key covers this,
/// since a purge frees the slug for another template.
pub(super) struct PathById(pub String);

/// A body of a few short fields, and the key that covers it.
pub(super) async fn keyed_fields<T: serde::de::DeserializeOwned>(
    request: &HttpRequest,
    caller: &Caller,
    body: Body,
) -> Result<(T, Option<Idempotency>)> {
    let (fields, bytes) = body.fields_and_bytes().await?;
    Ok((fields, idempotency(request, caller, &bytes)?))
}

/// As [`keyed_fields`], for a request that holds a password or is answered with a secret.
pub(super) async fn sealed_fields<T: serde::de::DeserializeOwned>(
    request: &HttpRequest,
    caller: &Caller,
    body: Body,
) -> Result<(T, Option<SealedKey>)> {
    let (fields, key) = keyed_fields(request, caller, body).await?;
    let (_, secret) = credential(request)?;
    let sent = key.zip(request.headers().get("idempotency-key"));
    Ok((fields, sent.map(|(key, header)| SealedKey::new(key, header.as_bytes(), secret))))
}

pub(super) fn is_json_patch(request: &HttpRequest) -> bool {
    request.content_type().eq_ignore_ascii_case("application/json-patch+json")
}
