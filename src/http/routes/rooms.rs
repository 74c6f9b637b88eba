//! Rooms and their passes. Pages on any origin may call these, with a token or a pass.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::{TemplatePath, UserQuery};
use super::room_pictures::upload_room_picture;
use crate::accounts::{CreatePass, CreatedPass, PassRecord, acting_user};
use crate::http::auth::{AsReviewer, AsViewer};
use crate::http::body::Body;
use crate::http::edited::etag;
use crate::http::idempotency::{once, once_or};
use crate::http::origin::own_origin;
use crate::http::room_auth::{AsHost, AsRoomOwner, AsRoomReader, AsRoomReviewer, RoomPath};
use crate::http::write::{self, BaseQuery, IdempotencyKey, IfMatch};
use crate::http::{Services, cors};
use crate::model::{
    Base, Idempotency, Page, PageRequest, PassScope, Result, Revision, RoomId, TemplateRef,
};
use crate::rooms::{
    self, Edited, EditedRoom, Keys, Room, RoomEdit, RoomPatch, RoomSummary, State, Target,
};
use crate::store::RoomFilter;

pub(super) fn configure(api: &mut ServiceConfig) {
    let rooms = scope("/rooms")
        .service(patch_room)
        .service(get_room)
        .service(create_pass)
        .service(upload_room_picture)
        .service(reset_room)
        .service(delete_room)
        .service(list_rooms)
        .map(|routes| routes.service(cors::preflights(cors::READS_AND_WRITES)));
    api.service(rooms.wrap(cors::any_origin())).service(get_usage);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct RoomQuery {
    /// Only the room with exactly this id.
    #[param(value_type = Option<String>)]
    room: Option<RoomId>,
    /// Only the rooms that have this theme: its id, or its slug.
    #[param(value_type = Option<String>)]
    theme: Option<TemplateRef>,
    /// Only the rooms whose overrides name a picture of their own.
    #[serde(default)]
    with_images: bool,
}

#[derive(Serialize, ToSchema)]
struct Usage {
    /// How many rooms have chosen it.
    rooms: i64,
}

/// Read a room
///
/// One that was never written is at revision 0.
#[utoipa::path(tag = "Rooms", security(("token" = ["publisher"]), ("token" = ["app"]), ("pass" = [])), params(RoomPath),
    responses((status = OK, description = "The room. The ETag is its revision.", body = Room)))]
#[get("/{room}")]
async fn get_room(
    room: AsRoomReader,
    services: Data<Services>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let state = services.rooms.read(&room.target).await?;
    let room = shown(&request, &services, (room.target, room.keys), state);
    Ok(HttpResponse::Ok().insert_header(etag(room.revision)).json(room))
}

/// Choose a room's theme, or change its overrides
///
/// With `base`, the patch is merged field by field with whatever came since. A field that the patch
/// sets or removes, and that somebody else has changed, is a conflict, and nothing is written.
///
/// A limited edition can be chosen only for a user who has claimed it: the pass's, or `user`.
#[utoipa::path(tag = "Rooms", security(("token" = ["admin"]), ("token" = ["app"]), ("pass" = [])),
    params(RoomPath, BaseQuery, UserQuery, IfMatch, IdempotencyKey),
    request_body(content((RoomPatch = "application/merge-patch+json"), (RoomPatch = "application/json"))),
    responses((status = OK, description = "The edit is durable", body = EditedRoom)))]
#[patch("/{room}")]
async fn patch_room(
    AsHost { caller, target, keys }: AsHost,
    services: Data<Services>,
    query: Query<BaseQuery>,
    Query(UserQuery { user }): Query<UserQuery>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (patch, key) = write::keyed_fields::<RoomPatch>(&request, &caller, body).await?;
    let base = base(&services, &target, &request, query.base).await?;
    let user = acting_user(&caller, user)?;
    let edit = services.rooms.edit_of((target.clone(), user), (base, key), patch);
    let edited = submit(&services, (&target, key), edit).await?;
    Ok(answer(&request, &services, (target, keys), edited))
}

/// Remove all of a room's overrides, and erase its pictures
///
/// It keeps its theme, its address and its passes. `base` is the revision that you reviewed: if
/// the room has changed since, nothing is written.
#[utoipa::path(tag = "Rooms", security(("token" = ["publisher"]), ("token" = ["app"])), params(RoomPath, BaseQuery, IfMatch, IdempotencyKey),
    responses((status = OK, description = "The room", body = EditedRoom)))]
#[post("/{room}/reset")]
async fn reset_room(
    AsRoomReviewer { caller, target, keys }: AsRoomReviewer,
    services: Data<Services>,
    query: Query<BaseQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let key = write::idempotency(&request, &caller, &[])?;
    let base = base(&services, &target, &request, query.base).await?;
    let edit = RoomEdit::reset(target.clone(), base.revision().map_or(base, Base::Exactly), key);
    let edited = submit(&services, (&target, key), async { Ok(edit) }).await?;
    services.pictures.collector.wake();
    Ok(answer(&request, &services, (target, keys), edited))
}

/// Give one of the app's users a pass for a room
#[utoipa::path(tag = "Rooms", security(("token" = ["admin"]), ("token" = ["app"])), params(RoomPath, IdempotencyKey), request_body = CreatePass,
    responses((status = CREATED, description = "The pass", body = CreatedPass)))]
#[post("/{room}/passes")]
async fn create_pass(
    AsRoomOwner { caller, target, .. }: AsRoomOwner,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (fields, sealed) = write::sealed_fields(&request, &caller, body).await?;
    let scope = PassScope { room: target.key, salt: services.rooms.read(&target).await?.salt };
    let attempt = services.accounts.passes.create(scope, fields, &caller, sealed);
    let again = async |record: PassRecord| Ok(record.answer(sealed));
    let pass = once_or(&services.store, sealed.map(|sealed| sealed.key), attempt, again).await?;
    Ok(HttpResponse::Created().json(pass))
}

/// Delete a room
///
/// This erases its theme, overrides and pictures, and ends its passes and its `url`.
#[utoipa::path(tag = "Rooms", security(("token" = ["admin"]), ("token" = ["app"])), params(RoomPath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It is erased")))]
#[delete("/{room}")]
async fn delete_room(
    AsRoomOwner { caller, target, .. }: AsRoomOwner,
    services: Data<Services>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let key = write::idempotency(&request, &caller, &[])?;
    once(&services.store, key, services.rooms.delete(&target, key)).await?;
    services.pictures.collector.wake();
    Ok(HttpResponse::NoContent().finish())
}

/// List rooms, most recently changed first
#[utoipa::path(tag = "Rooms", security(("token" = ["publisher"]), ("token" = ["app"])), params(RoomQuery, PageRequest),
    responses((status = OK, description = "The rooms", body = Page<RoomSummary>)))]
#[get("")]
async fn list_rooms(
    _: AsReviewer,
    services: Data<Services>,
    query: Query<RoomQuery>,
    page: Query<PageRequest>,
    request: HttpRequest,
) -> Result<Json<Page<RoomSummary>>> {
    let (RoomQuery { room, theme, with_images }, keys) =
        (query.into_inner(), services.rooms.keys().await?);
    let theme = match theme {
        Some(theme) => Some(services.templates.catalog.find(theme, None).await?),
        None => None,
    };
    let filter =
        RoomFilter { room: room.map(|id| keys.room(&id)), theme, with_pictures: with_images };
    let origin = own_origin(&request, &services.settings);
    Ok(Json(rooms::list(&services.store, filter, page.window()?, (keys, &origin)).await?))
}

/// Count the rooms that use a template
#[utoipa::path(tag = "Rooms", security(("token" = ["viewer"])), params(TemplatePath),
    responses((status = OK, description = "The count", body = Usage)))]
#[get("/templates/{id}/usage")]
async fn get_usage(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
) -> Result<Json<Usage>> {
    services.store.write_guard(at.id).await?;
    Ok(Json(Usage { rooms: services.store.rooms_with_theme(at.id).await? }))
}

async fn base(
    services: &Services,
    target: &Target,
    request: &HttpRequest,
    from_query: Option<Revision>,
) -> Result<Base> {
    let current = async || services.rooms.read(target).await.map(|state| state.revision);
    write::base(current, request, from_query).await
}

/// Makes the edit, or answers as the first request with this key was answered.
async fn submit(
    services: &Services,
    (target, key): (&Target, Option<Idempotency>),
    edit: impl Future<Output = Result<RoomEdit, rooms::Error>>,
) -> Result<Edited> {
    let attempt = async {
        let state = services.rooms.submit(edit.await?).await?;
        Ok::<_, rooms::Error>(Edited { state, is_later: false })
    };
    let again = async |outcome| services.rooms.answer_again(target, outcome).await;
    once_or(&services.store, key, attempt, again).await
}

fn answer(
    request: &HttpRequest,
    services: &Services,
    at: (Target, Keys),
    Edited { state, is_later }: Edited,
) -> HttpResponse {
    let room = shown(request, services, at, state);
    HttpResponse::Ok().insert_header(etag(room.revision)).json(EditedRoom { room, is_later })
}

fn shown(
    request: &HttpRequest,
    services: &Services,
    (target, keys): (Target, Keys),
    state: State,
) -> Room {
    let look = keys.look(target.key, state.salt);
    Room::new(target.id, state, look.url(&own_origin(request, &services.settings)))
}
