//! Every route. A handler reads the request, calls one service, and shapes the answer.

mod accounts;
mod assets;
mod config;
mod events;
mod history;
mod holds;
mod operations;
mod releases;
mod schemas;
mod session;
mod templates;
mod themes;
mod uploads;

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::model::{Code, Revision, TemplateId};

/// Actix tries routes in order, so the busiest come first.
pub(super) fn configure(app: &mut ServiceConfig) {
    let api = scope("/api/v1")
        .configure(config::configure)
        .configure(templates::configure)
        .configure(history::configure)
        .configure(holds::configure)
        .configure(assets::configure)
        .configure(uploads::configure)
        .configure(events::configure)
        .configure(releases::configure)
        .configure(schemas::configure)
        .configure(session::configure)
        .configure(accounts::configure)
        .service(operations::openapi);
    app.service(api).configure(themes::configure).configure(operations::configure);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct TemplatePath {
    /// The template's id.
    id: TemplateId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct RevisionQuery {
    /// The current revision, unless given.
    #[param(value_type = Option<i64>)]
    revision: Option<Revision>,
}

pub(super) async fn unmatched(request: HttpRequest) -> HttpResponse {
    let path = request.path();
    let methods = super::openapi::methods_at(path);
    if !methods.is_empty() && !methods.contains(request.method()) {
        let allowed = methods.iter().map(Method::as_str).collect::<Vec<_>>().join(", ");
        let mut response =
            Code::MethodNotAllowed.because(format!("This route takes {allowed}.")).error_response();
        if let Ok(allowed) = allowed.try_into() {
            response.headers_mut().insert(header::ALLOW, allowed);
        }
        return response;
    }
    #[cfg(feature = "ui")]
    if request.method() == Method::GET
        && !["/api/", "/themes/"].iter().any(|prefix| path.starts_with(prefix))
        && let Some(page) = super::ui::respond(&request)
    {
        return page;
    }
    Code::NotFound
        .because("There is no such route. /api/v1/openapi.json lists them all.")
        .error_response()
}
