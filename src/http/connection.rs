//! Decides, for each request, whether its connection is served, and whether it stays open.
//!
//! Actix keeps a connection's buffer as large as its largest request made it. So a request with a
//! large head is counted like a body until its connection ends, and only a quiet node keeps the
//! connection of a large request open.

use std::cell::RefCell;

use actix_web::HttpRequest;
use actix_web::dev::ServiceResponse;
use actix_web::http::header;

use super::capacity::{Capacity, who};
use super::head::NextHead;
use super::origin::header_text;
use super::services::Services;
use crate::shares::{Full, Share};

const LARGE_REQUEST_BYTES: usize = 32 << 10;
const GROWN_BUFFER_BYTES: usize = 256 << 10;
/// The connections that a quiet node has at most.
const FEW: usize = 64;

/// Lasts as long as its connection.
pub(super) struct Connection {
    /// One past the limit is kept only to say so.
    place: Result<Share, Full>,
    grown_buffer: RefCell<Option<Share>>,
    next_head: NextHead,
}

impl Connection {
    pub fn new(capacity: &Capacity, next_head: NextHead) -> Self {
        let place = capacity.connections.try_take(&next_head.who, 1);
        Self { place, grown_buffer: RefCell::default(), next_head }
    }
}

/// Returns whether the connection may stay open after the answer.
pub(super) fn admit(request: &HttpRequest, services: &Services) -> Result<bool, Full> {
    let Services { capacity, settings, .. } = services;
    let Some(connection) = request.conn_data::<Connection>() else { return Ok(false) };
    connection.next_head.has_ended();
    if let Err(full) = &connection.place {
        return if request.path() == "/healthz" { Ok(false) } else { Err(full.clone()) };
    }
    if head_bytes(request) > LARGE_REQUEST_BYTES {
        let share = capacity.body_bytes.try_take(&who(request, settings), GROWN_BUFFER_BYTES)?;
        connection.grown_buffer.replace(Some(share));
        return Ok(false);
    }
    let open = capacity.open_besides_streams();
    Ok(open <= capacity.kept_alive && (open <= FEW || !may_have_large_body(request)))
}

/// Call this for a connection that may stay open. Returns false if it must close after all: the
/// rest of a refused body could not be told from the next head.
pub(super) fn expect_another(answer: &ServiceResponse) -> bool {
    let request = answer.request();
    let is_read = answer.status().is_success() || !may_have_large_body(request);
    let connection = request.conn_data::<Connection>().filter(|_| is_read);
    connection.map(|connection| connection.next_head.is_expected()).is_some()
}

fn head_bytes(request: &HttpRequest) -> usize {
    let headers = request.headers().iter().map(|(name, value)| name.as_str().len() + value.len());
    request.path().len() + request.query_string().len() + headers.sum::<usize>()
}

fn may_have_large_body(request: &HttpRequest) -> bool {
    match header_text(request, header::CONTENT_LENGTH).map(str::parse::<usize>) {
        Some(length) => !length.is_ok_and(|bytes| bytes <= LARGE_REQUEST_BYTES),
        None => request.headers().contains_key(header::TRANSFER_ENCODING),
    }
}
