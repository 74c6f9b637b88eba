//! Reads `multipart/form-data` as a plain stream of names and bytes.

use std::fmt::Display;

use actix_multipart::{Field, Multipart};
use actix_web::http::header::{CONTENT_DISPOSITION, ContentDisposition, HeaderValue};
use actix_web::{HttpRequest, web};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use crate::model::{AssetPath, Code, Problem, Result};
use crate::uploads::Part;

pub(super) fn parts(
    request: &HttpRequest,
    body: web::Payload,
) -> impl Stream<Item = Result<Part>> + use<> {
    let fields = Multipart::new(request.headers(), body).map_err(unreadable);
    let parts_of = |field: Field| match file_name(&field).transpose() {
        Some(name) => {
            let start = stream::iter([name.map(Part::File)]);
            start.chain(field.map_ok(Part::Data).map_err(unreadable)).left_stream()
        }
        None => stream::once(removal(field)).right_stream(),
    };
    fields.map_ok(parts_of).try_flatten()
}

fn file_name(field: &Field) -> Result<Option<String>> {
    let Some(header) = field.headers().get(CONTENT_DISPOSITION) else { return Ok(None) };
    let header =
        HeaderValue::from_bytes(&escape_backslashes(header.as_bytes())).map_err(unreadable)?;
    let disposition = ContentDisposition::from_raw(&header).map_err(unreadable)?;
    match disposition.get_filename_ext() {
        Some(name) => String::from_utf8(name.value.clone()).map(Some).map_err(unreadable),
        // Browsers and curl write a quotation mark so.
        None => Ok(disposition.get_filename().map(|name| name.replace("%22", "\""))),
    }
}

/// Browsers and curl send `icons\send.png` as it is, and the parser would drop the backslash.
fn escape_backslashes(mut header: &[u8]) -> Vec<u8> {
    let mut escaped = Vec::with_capacity(header.len());
    loop {
        let (bytes, used): (&[u8], _) = match header {
            [] => return escaped,
            [b'\\', b'\\' | b'"', ..] => (&header[..2], 2),
            [b'\\', ..] => (br"\\", 1),
            _ => (&header[..1], 1),
        };
        escaped.extend_from_slice(bytes);
        header = &header[used..];
    }
}

async fn removal(mut field: Field) -> Result<Part> {
    let name = field.name().unwrap_or_default();
    if name != "remove" {
        return Err(Code::MalformedBody.because(format!(
            "The part {name:?} has no `filename`. Give each file its path there; with curl, write `-F files=@PATH`."
        )));
    }
    let too_long = |_| {
        Code::InvalidRequest.because("`remove` is longer than any path. Give one path in each.")
    };
    let path =
        field.bytes(4 * AssetPath::MAX_BYTES).await.map_err(too_long)?.map_err(unreadable)?;
    String::from_utf8(path.into()).map(Part::Remove).map_err(unreadable)
}

fn unreadable(error: impl Display) -> Problem {
    Code::MalformedBody.because(format!(
        "The form cannot be read: {error}. Send it whole, with its boundary in `Content-Type` and its file names in UTF-8."
    ))
}
