//! Uploading a room's picture, and fetching it at the address of the room's look.

use actix_web::http::header;
use actix_web::web::{Data, Path, Payload, Query};
use actix_web::{HttpRequest, HttpResponse, get, post};
use futures_util::TryStreamExt;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::http::Services;
use crate::http::body::cut_off;
use crate::http::capacity::who;
use crate::http::download::{self, Binary, Reading};
use crate::http::idempotency::once_or;
use crate::http::origin::header_text;
use crate::http::rendition::WidthQuery;
use crate::http::room_auth::{AsHost, RoomPath};
use crate::http::write::{self, IdempotencyKey};
use crate::model::{LookKey, PictureId, Result};
use crate::rooms::pictures::{NewPicture, Original};

/// No shared cache keeps a picture, and a browser soon learns that it has been removed.
const BRIEFLY: &str = "private, max-age=300";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct PicturePath {
    /// The end of a room's `url`.
    #[param(value_type = String, pattern = "^[0-9a-f]{64}$")]
    key: LookKey,
    #[param(value_type = String)]
    id: PictureId,
}

/// Upload a picture for a room's overrides
///
/// It is kept as an upright, still WebP with no metadata, at most 2,560 pixels on a side.
#[utoipa::path(tag = "Rooms", security(("token" = ["admin"]), ("token" = ["app"]), ("pass" = [])), params(RoomPath, IdempotencyKey),
    request_body(description = "A JPEG, PNG, WebP, GIF, BMP or TIFF of up to 20 MiB", content = Binary, content_type = "image/*"),
    responses((status = CREATED, description = "The picture is durable", body = NewPicture)))]
#[post("/{room}/images")]
pub(super) async fn upload_room_picture(
    AsHost { caller, target, .. }: AsHost,
    services: Data<Services>,
    request: HttpRequest,
    body: Payload,
) -> Result<HttpResponse> {
    let (pictures, key) = (&services.pictures, write::idempotency(&request, &caller, &[])?);
    let declared = header_text(&request, header::CONTENT_LENGTH).and_then(|it| it.parse().ok());
    Original::check_size(declared.unwrap_or(0))?;
    let (places, who) = (&services.capacity.pictures, who(&request, &services.settings));
    let share = places.try_take(&who, 1)?;
    if caller.pass.is_some() {
        pictures.admit_host(caller.id, places.held_by(&who))?;
    }
    let received = pictures.receive(&target, body.map_err(cut_off)).await?;
    let key = key.map(|key| key.and(&received.original.sha256.0));
    let room = target.key;
    let repeat = async |first| pictures.repeat(room, first).await;
    let picture =
        once_or(&services.store, key, pictures.add(target, received, key, share), repeat).await?;
    Ok(HttpResponse::Created().json(picture))
}

/// Fetch a room's picture
///
/// It is here only while the room's overrides name it.
#[utoipa::path(tag = "Rooms", params(PicturePath, WidthQuery),
    responses((status = OK, description = "The picture", body = Binary, content_type = "image/webp"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "image/webp"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}/pictures/{id}.webp")]
pub(super) async fn get_room_picture(
    services: Data<Services>,
    at: Path<PicturePath>,
    width: Query<WidthQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let picture = services.pictures.shown(services.rooms.keys().await?, at.key, at.id).await?;
    // It is a rendition already, and would only lose by being encoded again.
    let width = WidthQuery { w: width.w.filter(|width| Some(width.pixels()) < picture.width) };
    match width.send(&request, &services, (&picture, picture.path.file_name()), BRIEFLY).await? {
        Some(rendition) => Ok(rendition),
        None => download::file(&request, &services, &picture, BRIEFLY, Reading::Hot).await,
    }
}
