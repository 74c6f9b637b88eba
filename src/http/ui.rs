//! The admin UI, which `build.rs` builds and the binary embeds.

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse};

use super::download::{is_unchanged, not_modified};

/// The component library sets styles from script, which is what `unsafe-inline` is for.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
    object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

#[derive(rust_embed::Embed)]
#[folder = "$OUT_DIR/ui"]
struct Files;

/// Any path that is not a built file's is one of the page's own routes.
pub(super) fn respond(request: &HttpRequest) -> Option<HttpResponse> {
    let path = request.path().trim_start_matches('/');
    // Vite puts a hash of the content in these names.
    let is_hashed = path.starts_with("assets/");
    let file = Files::get(path).or_else(|| Files::get("index.html").filter(|_| !is_hashed))?;
    let etag = format!("\"{}\"", hex::encode(file.metadata.sha256_hash()));
    let mut response = HttpResponse::Ok();
    response
        .insert_header((
            header::CACHE_CONTROL,
            if is_hashed { "public, max-age=31536000, immutable" } else { "no-cache" },
        ))
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::REFERRER_POLICY, "same-origin"))
        .insert_header((header::ETAG, etag.as_str()));
    if is_unchanged(request, etag.as_bytes()) {
        return Some(not_modified(response));
    }
    Some(response.content_type(file.metadata.mimetype()).body(file.data))
}
