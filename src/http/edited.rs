//! The answer to every route that edits one template.

use actix_web::HttpResponse;
use actix_web::http::header::{self, HeaderName, HeaderValue};

use super::Services;
use super::idempotency::once_or;
use crate::editing::{self, Edited};
use crate::model::{Idempotency, Result, Revision, TemplateId};

pub(super) fn etag(revision: Revision) -> (HeaderName, String) {
    (header::ETAG, format!("\"{revision}\""))
}

/// Runs `edit`, or answers as the first request with this key was answered.
pub(super) async fn answer(
    services: &Services,
    (id, key): (TemplateId, Option<Idempotency>),
    edit: impl Future<Output = editing::Result<Edited>>,
) -> Result<HttpResponse> {
    let again = async |outcome| services.commands().answer_again(id, outcome).await;
    let edited = once_or(&services.store, key, edit, again).await?;
    Ok(HttpResponse::Ok()
        .insert_header(etag(edited.revision))
        .content_type(HeaderValue::from_static("application/json"))
        .body(edited.to_json()))
}
