//! The server-sent event stream, and presence.

use std::convert::Infallible;

use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get, put};
use futures_util::{FutureExt, StreamExt};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::{self, Credential};
use crate::events::{Access, Reader};
use crate::http::Services;
use crate::http::auth::AsViewer;
use crate::http::body::Body;
use crate::http::capacity::holding;
use crate::http::download::is_head;
use crate::http::origin::header_text;
use crate::model::{Code, Result, TemplateId, single_line};
use crate::shares::Who;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(stream_events).service(set_presence);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Resume {
    /// Starts with the revision after this one. `Last-Event-ID` does the same, and wins.
    after: Option<i64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Whereabouts {
    /// A JSON Pointer, or null for no field.
    path: Option<String>,
}

/// Follow a template
///
/// Events: `revision` (a `RevisionEntry`; the event's id is its number), `upload` (a `Job`), `hold`
/// (`{hold}`), `release` (`{live_revision}`), `presence` (`{people}`, a list of `Person`) and `moved` (`{}`).
/// It ends when you can no longer view the template.
#[utoipa::path(tag = "Events", security(("token" = ["viewer"])), params(TemplatePath, Resume),
    responses((status = OK, description = "Server-sent events", body = String, content_type = "text/event-stream")))]
#[get("/templates/{id}/events")]
async fn stream_events(
    reader: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<Resume>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let last_seen = header_text(&request, "last-event-id")
        .filter(|id| !id.is_empty())
        .map(str::parse)
        .transpose();
    let last_seen = last_seen
        .map_err(|_| Code::InvalidRequest.because("`Last-Event-ID` must be a revision number."))?;
    let mut response = HttpResponse::Ok();
    // The header keeps nginx from holding events back in its buffer.
    response.content_type("text/event-stream").insert_header(("x-accel-buffering", "no"));
    if is_head(&request) {
        services.store.existing(at.id).await?;
        return Ok(response.body(actix_web::body::None::new()));
    }
    let share = services.capacity.streams.try_take(&Who::Caller(reader.id), 1)?;
    let (asked, credential) = (services.clone(), reader.credential);
    let access = Box::new(move |id| access(asked.clone(), credential, id).boxed_local());
    let reader = Reader { caller: reader.caller, after: last_seen.or(query.after), access };
    let events = services.feed.open(at.id, reader).await?;
    Ok(response.streaming(holding(events, Some(share)).map(Ok::<_, Infallible>)))
}

async fn access(services: Data<Services>, credential: Credential, id: TemplateId) -> Access {
    match services.accounts.authenticate(credential).await {
        Ok(caller) => match services.templates.gate.shows(&caller, id).await {
            Ok(true) => Access::Granted,
            Ok(false) => Access::Ended,
            Err(_) => Access::Unknown,
        },
        Err(accounts::Error::Store(_)) => Access::Unknown,
        Err(_) => Access::Ended,
    }
}

/// Say which field you are in
///
/// It shows to others for as long as you have an event stream open.
#[utoipa::path(tag = "Events", security(("token" = ["viewer"])), params(TemplatePath), request_body = Whereabouts,
    responses((status = NO_CONTENT, description = "Noted")))]
#[put("/templates/{id}/presence")]
async fn set_presence(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    body: Body,
) -> Result<HttpResponse> {
    let Whereabouts { path } = body.fields().await?;
    let path = path.filter(|path| !path.is_empty());
    path.as_deref().map(|path| single_line("path", path, 1000)).transpose()?;
    services.feed.move_to(at.id, &caller, path).await?;
    Ok(HttpResponse::NoContent().finish())
}
