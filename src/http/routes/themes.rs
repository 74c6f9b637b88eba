//! Published themes. These routes are open, to any origin.

use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use super::public_files::{get_image, get_theme_file};
use super::theme_answers;
use crate::delivery::{Address, CatalogueEntry, Format, Theme};
use crate::http::capacity::who;
use crate::http::download::Binary;
use crate::http::origin::asset_origin;
use crate::http::{Services, cors, rendered};
use crate::model::{Page, PageRequest, Result, Revision, TemplateId};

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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReleasedQuery {
    /// In place of the live revision: any that has been live, and was not withdrawn.
    #[param(value_type = Option<i64>)]
    revision: Option<Revision>,
}

impl ReleasedQuery {
    fn address(&self, id: TemplateId) -> Address {
        self.revision.map_or(Address::Live(id), |revision| Address::Released(id, revision))
    }
}

/// List the catalogue
///
/// The live themes that have a `listing` and have not ended, by its `order`.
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
#[utoipa::path(tag = "Themes", params(TemplatePath, ReleasedQuery),
    responses((status = OK, description = "The theme", body = Theme), (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id:[^/.]+}")]
async fn get_theme(
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<ReleasedQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::text(&request, &services, query.address(at.id), Format::Json).await
}

/// Fetch the live theme as CSS custom properties
#[utoipa::path(tag = "Themes", params(TemplatePath, ReleasedQuery),
    responses((status = OK, description = "The stylesheet", body = String, content_type = "text/css"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.css")]
async fn get_theme_css(
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<ReleasedQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::text(&request, &services, query.address(at.id), Format::Css).await
}

/// Fetch the live theme in the Design Tokens format
#[utoipa::path(tag = "Themes", params(TemplatePath, ReleasedQuery),
    responses((status = OK, description = "Its colours, sizes and fonts", body = Object, content_type = "application/json"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.tokens.json")]
async fn get_theme_tokens(
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<ReleasedQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::text(&request, &services, query.address(at.id), Format::Tokens).await
}

/// Fetch the live theme and its public files as a ZIP
#[utoipa::path(tag = "Themes", params(TemplatePath, ReleasedQuery),
    responses((status = OK, description = "`theme.json` and the files", body = Binary, content_type = "application/zip"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "application/zip"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.zip")]
async fn get_theme_zip(
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<ReleasedQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::zip(&request, &services, query.address(at.id)).await
}
