//! What every request gets: an id, a span, a count, safe default headers, `HEAD` for `GET`, and
//! the bounds on connections and on unread answers.

use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::http::{ConnectionType, Method};
use actix_web::middleware::Next;
use actix_web::{Error, HttpMessage, ResponseError, web};
use prometheus_client::metrics::counter::Counter;
use tracing::Instrument;

use super::services::Services;
use super::{answers, connection};
use crate::metrics::{self, Registry, register};
use crate::model::Problem;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// One for each class of status.
pub(super) struct Counters([Counter; 4]);

impl Counters {
    pub fn new(registry: &mut Registry) -> Self {
        let family = register(
            registry,
            "http_responses",
            "HTTP responses, by class of status",
            metrics::Counters::default(),
        );
        Self(
            ["2xx", "3xx", "4xx", "5xx"]
                .map(|class| family.get_or_create_owned(&[("status", class)])),
        )
    }
}

pub(super) async fn around_request(
    services: web::Data<Services>,
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let id = request_id(&request);
    // The query and the headers stay out of the log, since they can hold secrets and users' text.
    let span = tracing::info_span!("request", id = id.to_str().unwrap_or_default(), method = %request.method(), path = ?loggable(request.path()));
    let is_head = request.method() == Method::HEAD;
    if is_head {
        request.head_mut().method = Method::GET;
        request.extensions_mut().insert(Method::HEAD);
    }

    let admitted = connection::admit(request.request(), &services);
    let stays_open = matches!(admitted, Ok(true));
    let mut response = match admitted {
        Ok(_) => next.call(request).instrument(span.clone()).await?,
        Err(full) => request.into_response(Problem::from(full).error_response()),
    };
    if !is_head {
        response = answers::bounded(response, &services);
    }
    if !(stays_open && connection::expect_another(&response)) {
        response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    }
    let status = response.status().as_u16();
    tracing::debug!(parent: &span, status, "answered");
    if let Some(counters) = response.request().app_data::<web::Data<Counters>>() {
        counters.0[usize::from(status / 100).clamp(2, 5) - 2].inc();
    }
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if !headers.contains_key(header::CACHE_CONTROL) {
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    // Actix would run an endless or costly stream only to throw it away.
    if is_head && response.response().body().size() == BodySize::Stream {
        response = response.map_body(|_, _| BoxBody::new(actix_web::body::None::new()));
    }
    Ok(response)
}

/// Whoever has the address of a room's look can see the room's pictures, and a preview's shows a draft.
fn loggable(path: &str) -> &str {
    match path {
        _ if path.starts_with("/looks/") => "/looks/…",
        _ if path.starts_with("/previews/") => "/previews/…",
        _ => path,
    }
}

/// A proxy's id is kept, if it is one that is safe to log.
fn request_id(request: &ServiceRequest) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
    };
    request
        .headers()
        .get(REQUEST_ID)
        .filter(is_plain)
        .cloned()
        .unwrap_or_else(|| rand::random::<u64>().into())
}
