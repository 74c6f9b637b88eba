//! A route under `/rooms/{room}` says what it does to the room by taking one of these extractors.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use percent_encoding::percent_decode_str;
use utoipa::IntoParams;

use super::auth::{ACTIONS, authenticate, services};
use crate::accounts::{Resource, authorize};
use crate::model::{BadRoomId, Caller, Problem, Result, RoomId};
use crate::rooms::{Keys, Target};

pub(super) type AsRoomReviewer = InRoom<4>;
pub(super) type AsRoomReader = InRoom<5>;
pub(super) type AsHost = InRoom<6>;
pub(super) type AsRoomOwner = InRoom<7>;

pub(super) struct InRoom<const ACTION: usize> {
    pub caller: Caller,
    pub target: Target,
    pub keys: Keys,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Path)]
#[allow(dead_code, reason = "it only describes the path in the OpenAPI document")]
pub(super) struct RoomPath {
    /// The app's own id for the room, percent-encoded.
    #[param(min_length = 1, max_length = 200)]
    room: String,
}

impl<const ACTION: usize> FromRequest for InRoom<ACTION> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let (rooms, (caller, _)) = (&services(&request)?.rooms, authenticate(&request).await?);
            if caller.pass.is_some() {
                rooms.pass_requests.take(caller.id)?;
            }
            let (id, keys) = (room_id(&request)?, rooms.keys().await?);
            let key = keys.room(&id);
            authorize(&caller, ACTIONS[ACTION], Resource::Room(key))?;
            let pass_salt = caller.pass.map(|pass| pass.salt);
            Ok(Self { target: Target { id, key, actor: caller.actor(), pass_salt }, caller, keys })
        })
    }
}

/// Not from the router, which replaces bytes that are not UTF-8, and so makes two ids one.
fn room_id(request: &HttpRequest) -> Result<RoomId, BadRoomId> {
    const SLASHES_BEFORE: usize = 4;
    let escaped = request.path().split('/').nth(SLASHES_BEFORE).unwrap_or_default();
    percent_decode_str(escaped).decode_utf8().map_err(|_| BadRoomId)?.into_owned().try_into()
}
