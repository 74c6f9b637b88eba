//! The JavaScript client and its types, open to any origin.
//!
//! Its files are joined here, and not by a bundler, so that a build needs no Node.js. So an import
//! takes one line and renames nothing, and no two files have a top-level name in common.

use std::sync::Arc;

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};
use tokio::sync::OnceCell;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::delivery::{self, Rendered};
use crate::http::cors::{READS, any_origin, preflights};
use crate::http::{Services, rendered};
use crate::model::Result;

macro_rules! client_files {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../web/client/", $name))),*] };
}

/// Each comes after those that it imports. Only the last keeps its exports.
const PARTS: &[&str] = &client_files![
    "request.js",
    "shelf.js",
    "follower.js",
    "images.js",
    "locales.js",
    "catalogue.js",
    "dress.js",
    "look.js",
    "room-api.js",
    "changes.js",
    "outbox.js",
    "room.js",
    "index.js"
];

static MODULE: OnceCell<Arc<Rendered>> = OnceCell::const_new();
static TYPES: OnceCell<Arc<Rendered>> = OnceCell::const_new();

pub(super) fn configure(app: &mut ServiceConfig) {
    let routes = scope("/client").service(get_client).service(get_client_types);
    app.service(routes.map(|it| it.service(preflights(READS))).wrap(any_origin()));
}

/// Fetch the JavaScript client
#[utoipa::path(tag = "Themes",
    responses((status = OK, description = "One ES module, with no dependencies", body = String, content_type = "text/javascript"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/themekeep.js")]
async fn get_client(services: Data<Services>, request: HttpRequest) -> Result<HttpResponse> {
    let load = || kept(&MODULE, || joined(PARTS));
    rendered::send(&request, &services, "text/javascript; charset=utf-8", load).await
}

/// Fetch the JavaScript client's types
#[utoipa::path(tag = "Themes",
    responses((status = OK, description = "TypeScript declarations", body = String, content_type = "text/plain"),
        (status = NOT_MODIFIED, description = "They have not changed")))]
#[get("/themekeep.d.ts")]
async fn get_client_types(services: Data<Services>, request: HttpRequest) -> Result<HttpResponse> {
    let load = || kept(&TYPES, || client_files!["themekeep.d.ts"].concat());
    rendered::send(&request, &services, "text/plain; charset=utf-8", load).await
}

async fn kept(
    cell: &OnceCell<Arc<Rendered>>,
    text: fn() -> String,
) -> Result<Arc<Rendered>, delivery::Error> {
    let render = async || Rendered::from(|out| out.write_all(text().as_bytes())).map(Arc::new);
    Ok(cell.get_or_try_init(render).await?.clone())
}

fn joined(parts: &[&str]) -> String {
    let mut module = format!("// Themekeep {}\n", env!("CARGO_PKG_VERSION"));
    for (index, part) in parts.iter().enumerate() {
        let is_last = index + 1 == parts.len();
        module.push('\n');
        for line in part.lines().filter(|line| !line.starts_with("import ")) {
            module
                .extend([line.strip_prefix("export ").filter(|_| !is_last).unwrap_or(line), "\n"]);
        }
    }
    module
}
