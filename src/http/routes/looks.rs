//! Rooms' looks. Whoever has the address may fetch one, from any origin.

use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::room_pictures::get_room_picture;
use crate::delivery::{Format, Look};
use crate::http::capacity::who;
use crate::http::origin::public_origins;
use crate::http::{Services, cors, rendered};
use crate::model::{LookKey, Result};

pub(super) fn configure(app: &mut ServiceConfig) {
    let looks = scope("/looks")
        .service(get_look)
        .service(get_look_css)
        .service(get_room_picture)
        .map(|routes| routes.service(cors::preflights(cors::READS)));
    app.service(looks.wrap(cors::any_origin()));
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct LookPath {
    /// The end of a room's `url`.
    #[param(value_type = String, pattern = "^[0-9a-f]{64}$")]
    key: LookKey,
}

/// Fetch a room's look
///
/// This is the room's overrides, laid over the live release of its theme.
#[utoipa::path(tag = "Rooms", params(LookPath),
    responses((status = OK, description = "The look", body = Look), (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key:[^/.]+}")]
async fn get_look(
    services: Data<Services>,
    at: Path<LookPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    send(&services, at.key, Format::Json, &request).await
}

/// Fetch a room's look as CSS custom properties
#[utoipa::path(tag = "Rooms", params(LookPath),
    responses((status = OK, description = "The stylesheet", body = String, content_type = "text/css"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}.css")]
async fn get_look_css(
    services: Data<Services>,
    at: Path<LookPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    send(&services, at.key, Format::Css, &request).await
}

async fn send(
    services: &Services,
    key: LookKey,
    format: Format,
    request: &HttpRequest,
) -> Result<HttpResponse> {
    let who = || who(request, &services.settings);
    let origins = || public_origins(request, &services.settings);
    let load = || services.rooms.looks.get(key, format, origins(), &who);
    rendered::send(request, services, format.content_type(), load).await
}
