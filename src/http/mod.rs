//! All of actix: the server, authentication, errors, the OpenAPI document, the UI and the routes.

mod answers;
mod auth;
mod body;
mod capacity;
mod connection;
mod cookies;
mod cors;
mod download;
mod edited;
mod etag;
mod head;
mod idempotency;
mod middleware;
mod multipart;
mod openapi;
mod origin;
mod problem;
mod rendered;
mod rendition;
mod room_auth;
mod routes;
mod server;
mod services;
mod slugs;
mod socket;
#[cfg(feature = "ui")]
mod ui;
mod unmatched;
mod write;

pub use capacity::Capacity;
pub use openapi::document as openapi_document;
pub use server::serve;
pub use services::Services;
