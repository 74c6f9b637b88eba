//! The admin UI, which `build.rs` builds and the binary embeds.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use actix_web::http::header::{self, ContentEncoding};
use actix_web::{HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::read::GzEncoder;
use uuid::Uuid;

use super::download::{not_modified, takes_gzip};
use super::etag::is_unchanged;

const PAGE: &str = "index.html";
/// What `web/vite.config.ts` writes in the page where the nonce belongs.
const NONCE_PLACEHOLDER: &str = "CSP_NONCE";

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/ui"]
struct Files;

/// The scripts and stylesheets, which shrink to under a third.
static GZIPPED: LazyLock<HashMap<String, Vec<u8>>> = LazyLock::new(|| {
    let code = Files::iter().filter(|path| path.ends_with(".js") || path.ends_with(".css"));
    HashMap::from_iter(code.filter_map(|path| {
        let (file, mut gzipped) = (Files::get(&path)?, Vec::new());
        GzEncoder::new(&file.data[..], Compression::default()).read_to_end(&mut gzipped).ok()?;
        Some((path.into_owned(), gzipped))
    }))
});

/// Any path that is not a built file's is one of the page's own routes.
pub(super) fn respond(request: &HttpRequest) -> Option<HttpResponse> {
    let path = request.path().trim_start_matches('/');
    // Vite puts a hash of the content in these names.
    let is_hashed = path.starts_with("assets/");
    let Some(file) = Files::get(path).filter(|_| path != PAGE) else {
        return if is_hashed { None } else { page() };
    };
    let gzipped = GZIPPED.get(path).filter(|_| takes_gzip(request));
    let coding = if gzipped.is_some() { "-gzip" } else { "" };
    let etag = format!("\"{}{coding}\"", hex::encode(file.metadata.sha256_hash()));
    let caching = if is_hashed { "public, max-age=31536000, immutable" } else { "no-cache" };
    let mut response = HttpResponse::Ok();
    response
        .insert_header((header::CACHE_CONTROL, caching))
        .insert_header((header::VARY, "Accept-Encoding"))
        .insert_header((header::ETAG, etag.as_str()));
    if is_unchanged(request, etag.as_bytes()) {
        return Some(not_modified(response));
    }
    response.content_type(file.metadata.mimetype());
    Some(match gzipped {
        Some(gzipped) => response.insert_header(ContentEncoding::Gzip).body(&gzipped[..]),
        None => response.body(file.data),
    })
}

/// The UI's libraries add `<style>` elements, and a nonce lets in those alone. It is new each
/// time, so the page has no ETag: a 304 would pair a new policy with the old page.
fn page() -> Option<HttpResponse> {
    let nonce = Uuid::new_v4().simple().to_string();
    let policy = format!(
        "default-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data:; \
         object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    );
    let html = String::from_utf8_lossy(&Files::get(PAGE)?.data).replace(NONCE_PLACEHOLDER, &nonce);
    let response = HttpResponse::Ok()
        .insert_header(header::ContentType::html())
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .insert_header((header::CONTENT_SECURITY_POLICY, policy))
        .insert_header((header::REFERRER_POLICY, "same-origin"))
        .body(html);
    Some(response)
}
