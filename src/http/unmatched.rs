//! Answers what no route takes: with the admin UI, 405 or 404.

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse, ResponseError};

use crate::model::Code;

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
        && !["/api/", "/client/", "/themes/", "/looks/", "/files/", "/previews/"]
            .iter()
            .any(|prefix| path.starts_with(prefix))
        && let Some(page) = super::ui::respond(&request)
    {
        return page;
    }
    Code::NotFound
        .because("There is no such route. /api/v1/openapi.json lists them all.")
        .error_response()
}
