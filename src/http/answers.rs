//! Large answers wait for their readers in counted memory, and on disk once that is taken.
//!
//! By now the work is done, and may have been a write. So there is no turn to wait for.

use std::io::{self, Seek, Write};

use actix_web::body::{BodySize, BoxBody, MessageBody, SizedStream};
use actix_web::dev::ServiceResponse;
use actix_web::{HttpResponse, ResponseError};
use bytes::Bytes;
use tokio_util::io::ReaderStream;

use super::capacity::{SMALL_ANSWER_BYTES, holding, who};
use super::services::Services;
use crate::cache::keeping;
use crate::model::{Code, Problem, Result};
use crate::shares::Who;

const CHUNK_BYTES: usize = 16 << 10;

/// A body that is streamed has been counted by its route.
pub(super) fn bounded(answer: ServiceResponse, services: &Services) -> ServiceResponse {
    let size = answer.response().body().size();
    if !matches!(size, BodySize::Sized(bytes) if bytes > SMALL_ANSWER_BYTES as u64) {
        return answer;
    }
    let (request, response) = answer.into_parts();
    let (head, body) = response.into_parts();
    let kept = match body.try_into_bytes() {
        Ok(bytes) => keep(bytes, &who(&request, &services.settings), services),
        Err(streamed) => Ok(streamed),
    };
    let has_written = !request.method().is_safe() && head.status().is_success();
    let response: HttpResponse = match kept {
        Ok(body) => head.set_body(body),
        Err(problem) if has_written => answer_lost(&problem).error_response(),
        Err(problem) => problem.error_response(),
    };
    ServiceResponse::new(request, response)
}

fn keep(bytes: Bytes, who: &Who, services: &Services) -> Result<BoxBody> {
    if let Ok(share) = services.capacity.answer_bytes.try_take(who, bytes.len()) {
        return Ok(keeping(bytes, share).boxed());
    }
    let share = services.capacity.answers_on_disk.try_take(who, 1)?;
    let file = write_away(&bytes, services).map_err(|error| {
        tracing::warn!(%error, "cannot keep an answer in the data directory");
        Code::Overloaded
            .because("This node has no room for more unread answers. Try again shortly.")
    })?;
    let chunks = ReaderStream::with_capacity(tokio::fs::File::from_std(file), CHUNK_BYTES);
    let chunks = holding(chunks, Some(share));
    Ok(SizedStream::new(bytes.len() as u64, chunks).boxed())
}

/// On this thread: it only copies into the page cache, and answers that waited for another
/// thread would pile up in memory.
fn write_away(bytes: &[u8], services: &Services) -> io::Result<std::fs::File> {
    let folder = &services.settings.data_dir;
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}

fn answer_lost(cause: &Problem) -> Problem {
    Code::OutcomeUnknown.because(format!(
        "The write was made, but its answer could not be kept; the same `Idempotency-Key` gets it. {cause}"
    ))
}
