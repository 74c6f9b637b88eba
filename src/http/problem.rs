//! Every error leaves as `application/problem+json`.

use std::time::Duration;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError, web};

use crate::model::{Code, Problem};

pub(super) const CONTENT_TYPE: &str = "application/problem+json";

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if let Some(wait) =
            self.details.retry_after.or(self.is_passing().then_some(Duration::from_secs(1)))
        {
            response.insert_header((header::RETRY_AFTER, wait.as_secs_f64().ceil() as u64));
        }
        if self.code == Code::Unauthenticated {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.content_type(CONTENT_TYPE).json(self)
    }
}

pub(super) fn for_extractors(config: &mut web::ServiceConfig) {
    config
        .app_data(web::PathConfig::default().error_handler(|error, _| {
            Code::NotFound.because(format!("Nothing can be at this address. {error}.")).into()
        }))
        .app_data(web::QueryConfig::default().error_handler(|error, request| {
            let detail = format!("The query {:?} cannot be read. {error}.", request.query_string());
            Code::InvalidRequest.because(detail).into()
        }));
}
