//! Lets a slug stand for a template's id in every route, by putting the id in its place before
//! the request is routed.
//!
//! An edition's routes look their own slugs up. They are open to more callers than the others, and
//! their preflights and refusals must answer CORS.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Uri;
use actix_web::middleware::Next;
use actix_web::{Error, FromRequest, HttpMessage, HttpRequest, web};
use uuid::Uuid;

use super::Services;
use super::auth::{AsAnyViewer, TEMPLATES as API, named};
use super::write::{BaseQuery, PathById};
use crate::accounts::Action;
use crate::editions;
use crate::model::{Caller, Problem, Result, Slug, TemplateId, TemplateRef};
use crate::templates::{self, Templates};

const THEMES: &str = "/themes/";

pub(super) async fn resolve(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    if let Some((prefix, slug)) = slug_in(request.path())
        && let Err(problem) = Box::pin(replace(&mut request, prefix, slug)).await
    {
        return Ok(request.error_response(problem));
    }
    next.call(request).await
}

fn slug_in(path: &str) -> Option<(&'static str, Slug)> {
    let (prefix, rest) =
        [API, THEMES].into_iter().find_map(|prefix| Some((prefix, path.strip_prefix(prefix)?)))?;
    if prefix == API && rest.split('/').nth(1) == Some("edition") {
        return None;
    }
    Some((prefix, rest.split(['/', '.']).next()?.parse().ok()?))
}

/// For an edition's route, once its caller has been let in.
pub(super) async fn template_of(
    request: &HttpRequest,
    caller: &Caller,
    services: &Services,
) -> Result<TemplateId> {
    let slug = match named(request)? {
        TemplateRef::Id(id) => return Ok(id),
        slug => slug,
    };
    let id = match Box::pin(services.templates.catalog.find(slug, None)).await {
        // As for a draft's slug, so that a pass cannot tell the two apart.
        Err(templates::Error::NoSlug(_)) if caller.pass.is_some() => {
            Err(editions::Error::NoEdition)?
        }
        found => found?,
    };
    let route = request.path().rfind("/edition").map_or("", |at| &request.path()[at..]);
    request.extensions_mut().insert(PathById(format!("{API}{id}{route}")));
    Ok(id)
}

/// Nobody who is not signed in learns whether a slug is in use, unless its theme is published.
async fn replace(request: &mut ServiceRequest, prefix: &str, slug: Slug) -> Result<()> {
    let services = request.app_data::<web::Data<Services>>();
    let Templates { catalog, gate, .. } =
        &services.ok_or_else(|| Problem::internal("no services"))?.templates;
    let uri = request.uri().path_and_query().map_or("", |uri| uri.as_str());
    let rest = &uri[prefix.len() + slug.as_str().len()..];
    let id = if prefix == API {
        let caller = AsAnyViewer::extract(request.request()).await?;
        // The route refuses a `base` that cannot be read.
        let query = web::Query::<BaseQuery>::from_query(request.query_string());
        let base = query.ok().and_then(|query| query.base);
        gate.find(&caller, Action::Read, TemplateRef::Slug(slug), base).await?
    } else {
        catalog.find_recent(&slug).await?.map_or(TemplateId(Uuid::nil()), |owner| owner.id)
    };
    let uri: Uri = format!("{prefix}{id}{rest}").parse().map_err(Problem::internal)?;
    request.match_info_mut().get_mut().update(&uri);
    request.head_mut().uri = uri;
    Ok(())
}
