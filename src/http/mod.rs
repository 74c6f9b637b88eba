//! All of actix: the server, authentication, errors, the OpenAPI document, the UI and the routes.

mod auth;
mod body;
mod download;
mod etag;
#[allow(dead_code)]
mod idempotency;
mod middleware;
mod multipart;
mod openapi;
mod origin;
mod problem;
mod routes;
mod server;
mod services;
#[cfg(feature = "ui")]
mod ui;
mod unmatched;
mod write;

pub use openapi::document as openapi_document;
pub use server::serve;
pub use services::Services;
