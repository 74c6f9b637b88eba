//! Answers `?w=` on an image's URL.

use actix_web::{HttpRequest, HttpResponse};
use serde::Deserialize;
use utoipa::IntoParams;

use super::download::{self, Offer, Reading};
use super::services::Services;
use crate::model::{Asset, Result, Width};

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct WidthQuery {
    /// 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide.
    #[param(value_type = Option<u32>)]
    pub w: Option<Width>,
}

impl WidthQuery {
    /// `None` if the file itself is the answer. `name` is what that would be saved as.
    pub async fn send(
        self,
        request: &HttpRequest,
        services: &Services,
        (asset, name): (&Asset, &str),
        cache_control: &'static str,
    ) -> Result<Option<HttpResponse>> {
        let (Some(width), bytes) = (self.w, &services.delivery.bytes) else { return Ok(None) };
        let Some(form) = bytes.rendition(asset, width).await? else { return Ok(None) };
        let name = &format!("{}.webp", name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let (sha256, size, content_type) = (form.sha256, form.size, "image/webp");
        let offer =
            Offer { sha256, size, content_type, name, cache_control, reading: Reading::Hot };
        let open = |range| bytes.open(asset, form, range);
        download::send(request, services, HttpResponse::Ok(), offer, open).await.map(Some)
    }
}
