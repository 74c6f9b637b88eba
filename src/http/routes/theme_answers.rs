//! Sends a theme and its files, in the same way whether they are published or previewed.

use actix_web::http::header::{self, ContentEncoding, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

use crate::assets::derived::has_gzip;
use crate::delivery::{self, Address, Format, asset_url, image_name};
use crate::http::Services;
use crate::http::capacity::who;
use crate::http::download::{self, Offer, Reading};
use crate::http::origin::{asset_origin, own_origin};
use crate::http::rendered::{self, REVALIDATE};
use crate::http::rendition::WidthQuery;
use crate::model::{Asset, Result, Sha256, TemplateId};

const FOR_GOOD: &str = "public, max-age=31536000, immutable";

/// What the URLs of its files start with. A preview's stay away from the CDN.
pub(super) fn file_origin(request: &HttpRequest, services: &Services, address: Address) -> String {
    match address {
        Address::Preview(key) => key.url(&own_origin(request, &services.settings)),
        Address::Live(_) | Address::Released(..) => asset_origin(request, &services.settings),
    }
}

pub(super) async fn text(
    request: &HttpRequest,
    services: &Services,
    address: Address,
    format: Format,
) -> Result<HttpResponse> {
    let who = || who(request, &services.settings);
    let origin = || file_origin(request, services, address);
    let load = || services.delivery.theme(address, format, origin(), &who);
    rendered::send(request, services, format.content_type(), load).await
}

pub(super) async fn zip(
    request: &HttpRequest,
    services: &Services,
    address: Address,
) -> Result<HttpResponse> {
    let version = services.delivery.versions.at(address).await?;
    let (archives, who) = (&services.delivery.archives, || who(request, &services.settings));
    let zip = archives.get(version, &who).await?;
    let offer = Offer {
        sha256: zip.key.sha256,
        size: zip.size,
        content_type: "application/zip",
        name: &format!("{}.zip", version.id),
        cache_control: REVALIDATE,
        reading: Reading::Hot,
    };
    let open = |range| archives.open((version, zip), range, &who);
    download::send(request, services, HttpResponse::Ok(), offer, open).await
}

pub(super) async fn image(
    request: &HttpRequest,
    services: &Services,
    (asset, extension): (&Asset, &str),
    width: WidthQuery,
) -> Result<HttpResponse> {
    // Not the template's name for it, since the URL is every template's.
    let name = image_name(asset)
        .filter(|name| name.rsplit('.').next() == Some(extension))
        .ok_or(delivery::Error::NoFile)?;
    bytes(request, services, asset, &name, width).await
}

/// One that was `asked` for beside another hash is sent on to its own URL, under `origin`.
pub(super) async fn file(
    request: &HttpRequest,
    services: &Services,
    asset: &Asset,
    (origin, id, asked): (impl FnOnce() -> String, TemplateId, Sha256),
    width: WidthQuery,
) -> Result<HttpResponse> {
    if asset.sha256 != asked {
        let url = asset_url(&origin(), id, asset);
        let query = width.w.map(|width| format!("?w={}", width.pixels())).unwrap_or_default();
        return Ok(HttpResponse::Found().insert_header((header::LOCATION, url + &query)).finish());
    }
    bytes(request, services, asset, asset.path.file_name(), width).await
}

async fn bytes(
    request: &HttpRequest,
    services: &Services,
    asset: &Asset,
    name: &str,
    width: WidthQuery,
) -> Result<HttpResponse> {
    if let Some(rendition) = width.send(request, services, (asset, name), FOR_GOOD).await? {
        return Ok(rendition);
    }
    let (bytes, mut response) = (&services.delivery.bytes, HttpResponse::Ok());
    // A range is of the plain bytes, which is what a client that resumes a download has kept.
    let is_gzipped = has_gzip(asset)
        && !request.headers().contains_key(header::RANGE)
        && download::takes_gzip(request);
    if has_gzip(asset) {
        response.insert_header((header::VARY, HeaderValue::from_static("Accept-Encoding")));
    }
    if is_gzipped {
        response.insert_header(ContentEncoding::Gzip);
    }
    let form = bytes.form(asset, is_gzipped).await?;
    let (sha256, size, content_type) = (form.sha256, form.size, &asset.content_type);
    let offer =
        Offer { sha256, size, content_type, name, cache_control: FOR_GOOD, reading: Reading::Hot };
    download::send(request, services, response, offer, |range| bytes.open(asset, form, range)).await
}
