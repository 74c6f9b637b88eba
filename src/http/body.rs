//! Reads a JSON body, within a size and a time, and only once the caller has been let in.

use std::time::Duration;

use actix_web::http::header;
use actix_web::{FromRequest, HttpRequest, dev, web};
use bytes::Bytes;
use futures_util::StreamExt;
use futures_util::future::{Ready, ready};
use serde::de::DeserializeOwned;

use super::Services;
use super::origin::header_text;
use crate::model::{Code, Problem, Result, json};

pub(super) const THE_BODY: &str = "The body";
const SMALL_BYTES: usize = 64 << 10;

/// A body that has not been read yet.
pub(super) struct Body {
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
        ready(services.map(|services| Self { payload: payload.take(), declared_bytes, services }))
    }
}

impl Body {
    /// For a body that may hold a whole config.
    pub async fn config_sized(self) -> Result<Bytes> {
        let limits = self.services.templates.limits;
        self.read(limits.body_bytes(), || limits.too_large()).await
    }

    /// For a few short fields.
    pub async fn fields<T: DeserializeOwned>(self) -> Result<T> {
        self.fields_and_bytes().await.map(|(fields, _)| fields)
    }

    pub async fn fields_and_bytes<T: DeserializeOwned>(self) -> Result<(T, Bytes)> {
        let bytes = self
            .read(SMALL_BYTES, || {
                Code::TooLarge.because("The body is over this route's limit of 64 KiB.")
            })
            .await?;
        Ok((json::parse_as(THE_BODY, if bytes.is_empty() { b"{}" } else { &bytes })?, bytes))
    }

    async fn read(mut self, limit: usize, too_large: impl Fn() -> Problem) -> Result<Bytes> {
        if self.declared_bytes.is_some_and(|declared| declared > limit) {
            return Err(too_large());
        }
        let patience = self.services.settings.stall_timeout;
        let read_all = async {
            let mut bytes = Vec::new();
            while let Some(chunk) = self.payload.next().await {
                let chunk = chunk.map_err(cut_off)?;
                if bytes.len() + chunk.len() > limit {
                    return Err(too_large());
                }
                bytes.extend_from_slice(&chunk);
            }
            Ok(bytes.into())
        };
        tokio::time::timeout(patience, read_all).await.unwrap_or_else(|_| Err(too_slow(patience)))
    }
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
