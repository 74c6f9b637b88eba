//! Published themes. These routes are open, to any origin.

use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use super::public_files::{get_image, get_theme_file};
use crate::delivery::{CatalogueEntry, Format, Theme};
use crate::http::capacity::who;
use crate::http::download::{self, Binary, Offer};
use crate::http::origin::asset_origin;
use crate::http::rendered::{self, REVALIDATE};
use crate::http::{Services, cors};
use crate::model::{Page, PageRequest, Result, TemplateId};

pub(super) fn configure(app: &mut ServiceConfig) {
    let themes = scope("/themes")
        .service(get_theme)
        .service(get_theme_css)
        .service(get_theme_tokens)
        .service(get_theme_zip)
        .service(get_theme_file)
        .service(list_themes);
    for routes in [themes, scope("/files").service(get_image)] {
        app.service(
            routes.map(|it| it.service(cors::preflights(cors::READS))).wrap(cors::any_origin()),
        );
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct TagQuery {
    /// Only the themes that have exactly this tag.
    tag: Option<String>,
}

/// List the catalogue
///
/// The live themes that have a `listing`, by its `order`.
#[utoipa::path(tag = "Themes", params(TagQuery, PageRequest),
    responses((status = OK, description = "A page", body = Page<CatalogueEntry>), (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("")]
async fn list_themes(
    services: Data<Services>,
    query: Query<TagQuery>,
    page: Query<PageRequest>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (window, who) = (page.window()?, || who(&request, &services.settings));
    let origin = || asset_origin(&request, &services.settings);
    let load = || services.delivery.catalogue.page(query.tag.as_deref(), window, origin(), &who);
    rendered::send(&request, &services, Format::Json.content_type(), load).await
}

/// Fetch the live theme
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "The theme", body = Theme), (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id:[^/.]+}")]
async fn get_theme(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    rendered(&services, at.id, Format::Json, &request).await
}

/// Fetch the live theme as CSS custom properties
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "The stylesheet", body = String, content_type = "text/css"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.css")]
async fn get_theme_css(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    rendered(&services, at.id, Format::Css, &request).await
}

/// Fetch the live theme in the Design Tokens format
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "Its colours, sizes and fonts", body = Object, content_type = "application/json"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.tokens.json")]
async fn get_theme_tokens(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    rendered(&services, at.id, Format::Tokens, &request).await
}

/// Fetch the live theme and its public files as a ZIP
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "`theme.json` and the files", body = Binary, content_type = "application/zip"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "application/zip"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.zip")]
async fn get_theme_zip(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (version, who) =
        (services.delivery.live(at.id).await?, || who(&request, &services.settings));
    let archives = &services.delivery.archives;
    let zip = archives.get(version, &who).await?;
    let offer = Offer {
        sha256: zip.key.sha256,
        size: zip.size,
        content_type: "application/zip",
        name: &format!("{}.zip", at.id),
        cache_control: REVALIDATE,
    };
    let open = |range| archives.open((version, zip), range, &who);
    download::send(&request, &services, HttpResponse::Ok(), offer, open).await
}

async fn rendered(
    services: &Services,
    id: TemplateId,
    format: Format,
    request: &HttpRequest,
) -> Result<HttpResponse> {
    let who = || who(request, &services.settings);
    let load =
        || services.delivery.theme(id, format, asset_origin(request, &services.settings), &who);
    rendered::send(request, services, format.content_type(), load).await
}
