//! The server-sent event stream, and presence.

use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get, put};
use bytes::Bytes;
use futures_util::stream;
use serde::Deserialize;
use serde_json::json;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::events::Event;
use crate::http::Services;
use crate::http::auth::AsViewer;
use crate::http::body::Body;
use crate::http::origin::header_text;
use crate::model::{Code, Result};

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
/// (`{hold}`), `release` (`{live_revision}`) and `presence` (`{people}`, a list of `Person`).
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
    let (accounts, credential) = (services.accounts.clone(), reader.credential);
    let still_allowed = Box::new(move || {
        let accounts = accounts.clone();
        Box::pin(async move { Ok(accounts.authenticate(credential).await.map(drop)?) }) as _
    });
    let mut events =
        services.feed.open(at.id, last_seen.or(query.after), reader.caller, still_allowed).await?;
    let frames =
        stream::poll_fn(move |context| events.poll_recv(context).map(|event| event.map(frame)));
    // The header keeps nginx from holding events back in its buffer.
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header(("x-accel-buffering", "no"))
        .streaming(frames))
}

/// Compact JSON has no line breaks, so users' text cannot end an event.
fn frame(event: Event) -> serde_json::Result<Bytes> {
    let text = match event {
        Event::Revision(entry) => format!(
            "event: revision\nid: {}\ndata: {}",
            entry.revision,
            serde_json::to_string(&entry)?
        ),
        Event::Upload(job) => format!("event: upload\ndata: {}", String::from_utf8_lossy(&job)),
        Event::Hold(hold) => format!("event: hold\ndata: {}", json!({"hold": hold})),
        Event::Release(revision) => {
            format!("event: release\ndata: {}", json!({"live_revision": revision}))
        }
        Event::Presence(people) => format!("event: presence\ndata: {}", json!({"people": people})),
        Event::Pulse => ":".to_owned(),
    };
    Ok((text + "\n\n").into())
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
    services.feed.move_to(at.id, &caller, path).await?;
    Ok(HttpResponse::NoContent().finish())
}
