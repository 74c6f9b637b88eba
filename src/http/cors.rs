//! Opens routes to pages on any origin. No cookie is ever allowed along, only a bearer token.

use actix_web::http::header;
use actix_web::middleware::DefaultHeaders;
use actix_web::{HttpResponse, Resource, guard, web};

pub(super) const READS: &str = "GET, HEAD, OPTIONS";
pub(super) const READS_AND_POSTS: &str = "GET, HEAD, OPTIONS, POST";
pub(super) const READS_AND_WRITES: &str = "GET, HEAD, OPTIONS, PATCH, POST, DELETE";

pub(super) fn any_origin() -> DefaultHeaders {
    DefaultHeaders::new()
        .add((header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
        .add((header::ACCESS_CONTROL_EXPOSE_HEADERS, "ETag, Content-Range, Retry-After"))
}

/// A script that sets a header of its own, even `If-None-Match`, makes the browser ask first.
pub(super) fn preflights(methods: &'static str) -> Resource {
    web::resource(["", "/{any:.*}"]).guard(guard::Options()).to(move || async move {
        HttpResponse::NoContent()
            .insert_header((header::ALLOW, methods))
            .insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, methods))
            // The wildcard does not cover `Authorization`.
            .insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, "*, Authorization"))
            .insert_header((header::ACCESS_CONTROL_MAX_AGE, "86400"))
            .finish()
    })
}
