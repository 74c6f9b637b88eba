//! Reads a JSON body, within a size and a time, and only once the caller has been let in.
//!
//! A large body takes its turn before it is read, and is counted until it is dropped. A small one
//! is counted only while it is slow.

use std::future::pending;
use std::time::Duration;

use actix_web::http::header;
use actix_web::{FromRequest, HttpRequest, dev, web};
use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::future::{Ready, ready};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::capacity::{BYTES_PER_BODY_PLACE, who};
use super::origin::header_text;
use super::services::Services;
use crate::cache::keeping;
use crate::model::{Code, Problem, Result, json};
use crate::shares::{PATIENCE, places_for_body};

pub(super) const THE_BODY: &str = "The body";
const FIELDS_BYTES: usize = 64 << 10;
/// A body up to this size is like the rest of its request, which the limit on connections bounds.
const SMALL_BYTES: usize = 16 << 10;
/// Many clients send a body apart from its head. Until then, it holds no more than an idle connection.
const SLOW_AFTER: Duration = Duration::from_secs(3);

/// A body that has not been read yet.
pub(super) struct Body {
    request: HttpRequest,
    payload: dev::Payload,
    declared_bytes: Option<usize>,
    services: web::Data<Services>,
}

impl FromRequest for Body {
    type Error = Problem;
    type Future = Ready<Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        let declared_bytes =
            header_text(request, header::CONTENT_LENGTH).and_then(|length| length.parse().ok());
        let services = request
            .app_data::<web::Data<Services>>()
            .cloned()
            .ok_or_else(|| Problem::internal("no services"));
        let (request, payload) = (request.clone(), payload.take());
        ready(services.map(|services| Self { request, payload, declared_bytes, services }))
    }
}

impl Body {
    /// For a body that may hold a whole config. A handler keeps it until it answers, so that
    /// further large bodies wait, unread, for their turn.
    pub async fn config_sized(self) -> Result<Bytes> {
        let limits = self.services.templates.limits;
        self.read(limits.body_bytes(), || limits.too_large()).await
    }

    /// For a few short fields.
    pub async fn fields<T: DeserializeOwned>(self) -> Result<T> {
        self.fields_and_bytes().await.map(|(fields, _)| fields)
    }

    pub async fn fields_and_bytes<T: DeserializeOwned>(self) -> Result<(T, Bytes)> {
        self.fields_within(FIELDS_BYTES).await
    }

    /// For a list of short items, in at most `limit` bytes.
    pub async fn fields_within<T: DeserializeOwned>(self, limit: usize) -> Result<(T, Bytes)> {
        let bytes = self.read(limit, || too_many_fields(limit)).await?;
        Ok((parse_fields(&bytes)?, bytes))
    }

    /// The same, for a `T` that has only strings and denies unknown fields. Nothing in such a body
    /// can be rounded or dropped, so it needs a tree only to say what is wrong.
    pub async fn flat_fields_and_bytes<T: DeserializeOwned>(self) -> Result<(T, Bytes)> {
        let bytes = self.read(FIELDS_BYTES, || too_many_fields(FIELDS_BYTES)).await?;
        match serde_json::from_slice(&bytes) {
            Ok(fields) if bytes.starts_with(b"{") => Ok((fields, bytes)),
            _ => Ok((parse_fields(&bytes)?, bytes)),
        }
    }

    async fn read(mut self, limit: usize, too_large: impl Fn() -> Problem) -> Result<Bytes> {
        if self.declared_bytes.is_some_and(|declared| declared > limit) {
            return Err(too_large());
        }
        let services = self.services.clone();
        let Services { capacity, settings, .. } = services.get_ref();
        let who = who(&self.request, settings);
        let mut bytes = Vec::new();
        // One of unknown length is small until it proves otherwise.
        if self.declared_bytes.is_none_or(|declared| declared <= SMALL_BYTES) {
            let count_if_slow = async {
                tokio::time::sleep(SLOW_AFTER).await;
                let _share = capacity.slow_bodies.try_take(&who, 1)?;
                pending::<Result<bool>>().await
            };
            let has_ended = tokio::select! {
                biased;
                has_ended = self.read_into(&mut bytes, SMALL_BYTES) => has_ended?,
                refused = count_if_slow => refused?,
            };
            if has_ended {
                return Ok(bytes.into());
            }
        }
        let room = self.declared_bytes.unwrap_or(limit).max(FIELDS_BYTES);
        let places = places_for_body(self.declared_bytes.map(|it| it as u64), BYTES_PER_BODY_PLACE);
        let share = capacity.body_bytes.take_with_places(&who, room, places, PATIENCE).await?;
        bytes.reserve_exact(self.declared_bytes.unwrap_or(0));
        match bytes.len() <= limit && self.read_into(&mut bytes, limit).await? {
            true => Ok(keeping(bytes, share)),
            false => Err(too_large()),
        }
    }

    /// Returns whether the body ended within `most` bytes.
    async fn read_into(&mut self, bytes: &mut Vec<u8>, most: usize) -> Result<bool> {
        let patience = self.services.settings.stall_timeout;
        let read = async {
            while let Some(chunk) = self.payload.next().await {
                bytes.extend_from_slice(&chunk.map_err(cut_off)?);
                if bytes.len() > most {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        tokio::time::timeout(patience, read).await.unwrap_or_else(|_| Err(too_slow(patience)))
    }
}

fn parse_fields<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match json::parse(THE_BODY, if bytes.is_empty() { b"{}" } else { bytes })? {
        // serde would take its items for the fields, in order.
        Value::Array(_) => Err(json::wrong_shape(THE_BODY, "expected an object, not a list")),
        fields => json::shaped(THE_BODY, fields),
    }
}

fn too_many_fields(limit: usize) -> Problem {
    Code::TooLarge.because(format!("The body is over this route's limit of {} KiB.", limit >> 10))
}

pub(super) fn cut_off(error: actix_web::error::PayloadError) -> Problem {
    Code::MalformedBody.because(format!("The body did not arrive whole: {error}. Send it again."))
}

fn too_slow(patience: Duration) -> Problem {
    let patience = humantime::format_duration(patience);
    Code::RequestTimeout.because(format!(
        "The body did not arrive within {patience} (stall_timeout). Send it again."
    ))
}
