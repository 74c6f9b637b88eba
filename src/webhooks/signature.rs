//! The secret and the signature, as Standard Webhooks writes them. This is pure.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::model::Sha256;

pub(super) fn written(secret: Sha256) -> String {
    format!("whsec_{}", STANDARD.encode(secret.0))
}

/// The headers of one attempt, which is made at `seconds` since the Unix epoch.
pub(super) fn headers(
    secret: Sha256,
    id: String,
    seconds: i64,
    body: &str,
) -> [(&'static str, String); 3] {
    let signature = Sha256::keyed(&secret.0, format!("{id}.{seconds}.{body}").as_bytes());
    [
        ("webhook-id", id),
        ("webhook-timestamp", seconds.to_string()),
        ("webhook-signature", format!("v1,{}", STANDARD.encode(signature.0))),
    ]
}
