//! The JavaScript client and its types, open to any origin.
//!
//! Its files are joined here, and not by a bundler, so that a build needs no Node.js. So an import
//! takes one line and renames nothing, and no two files have a top-level name in common.

use std::io::Read;
use std::sync::LazyLock;

use actix_web::http::header::{self, ContentEncoding};
use actix_web::{HttpRequest, HttpResponse, get};
use flate2::Compression;
use flate2::read::GzEncoder;
use sha2::{Digest, Sha256};
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::cors::{READS, any_origin, preflights};
use crate::http::download::{not_modified, takes_gzip};
use crate::http::etag::is_unchanged;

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

static MODULE: LazyLock<Script> = LazyLock::new(|| Script::new(joined(PARTS)));
static TYPES: LazyLock<Script> =
    LazyLock::new(|| Script::new(client_files!["themekeep.d.ts"].concat()));

pub(super) fn configure(app: &mut ServiceConfig) {
    let routes = scope("/client").service(get_client).service(get_client_types);
    app.service(routes.map(|it| it.service(preflights(READS))).wrap(any_origin()));
}

/// Fetch the JavaScript client
#[utoipa::path(tag = "Themes",
    responses((status = OK, description = "One ES module, with no dependencies", body = String, content_type = "text/javascript"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/themekeep.js")]
async fn get_client(request: HttpRequest) -> HttpResponse {
    MODULE.respond(&request, "text/javascript; charset=utf-8")
}

/// Fetch the JavaScript client's types
#[utoipa::path(tag = "Themes",
    responses((status = OK, description = "TypeScript declarations", body = String, content_type = "text/plain"),
        (status = NOT_MODIFIED, description = "They have not changed")))]
#[get("/themekeep.d.ts")]
async fn get_client_types(request: HttpRequest) -> HttpResponse {
    TYPES.respond(&request, "text/plain; charset=utf-8")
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

struct Script {
    text: String,
    gzipped: Option<Vec<u8>>,
    etag: String,
}

impl Script {
    fn new(text: String) -> Self {
        let mut bytes = Vec::new();
        let read = GzEncoder::new(text.as_bytes(), Compression::default()).read_to_end(&mut bytes);
        let etag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&text)[..16]));
        Self { text, gzipped: read.ok().map(|_| bytes), etag }
    }

    fn respond(&'static self, request: &HttpRequest, content_type: &str) -> HttpResponse {
        let mut response = HttpResponse::Ok();
        response
            .insert_header((header::CACHE_CONTROL, "public, no-cache"))
            .insert_header((header::VARY, "Accept-Encoding"))
            .insert_header((header::ETAG, self.etag.as_str()));
        if is_unchanged(request, self.etag.as_bytes()) {
            return not_modified(response);
        }
        response.content_type(content_type);
        match self.gzipped.as_deref().filter(|_| takes_gzip(request)) {
            Some(gzipped) => response.insert_header(ContentEncoding::Gzip).body(gzipped),
            None => response.body(self.text.as_str()),
        }
    }
}
