//! Health, readiness, metrics and the OpenAPI document.

use std::time::Duration;

use actix_web::web::{Data, Json};
use actix_web::{HttpResponse, get};
use serde::Serialize;
use tokio::time::timeout;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::cluster::lock::Health;
use crate::http::Services;
use crate::http::auth::AsViewer;
use crate::metrics::Registry;
use crate::model::{Code, Problem, Result};

const READINESS_WAIT: Duration = Duration::from_secs(3);
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) fn configure(app: &mut ServiceConfig) {
    app.service(health).service(readiness).service(metrics);
}

#[derive(Serialize, ToSchema)]
struct Readiness {
    /// `ready`, or `degraded` while Redis is down and work goes on under the SQL guards alone.
    status: &'static str,
    /// `up`, `down` or `unused`.
    redis: &'static str,
}

/// Ask whether the process is alive
#[utoipa::path(tag = "Operations", responses((status = OK, description = "It is", body = String, content_type = "text/plain")))]
#[get("/healthz")]
async fn health() -> &'static str {
    "ok\n"
}

/// Ask whether this node can serve
///
/// It can as long as it can write to the database, and sees its asset folder if it has one.
#[utoipa::path(tag = "Operations", responses((status = OK, description = "It can", body = Readiness)))]
#[get("/readyz")]
async fn readiness(services: Data<Services>) -> Result<Json<Readiness>> {
    let silent = |_| Code::Unavailable.because("The database does not answer.");
    if !timeout(READINESS_WAIT, services.store.takes_writes()).await.map_err(silent)?? {
        return Err(Code::Unavailable.because("The database is read-only."));
    }
    let hung = |_| Code::Unavailable.because("The asset folder does not answer.");
    timeout(READINESS_WAIT, services.blobs.confirm_mount()).await.map_err(hung)??;
    let (status, redis) = match services.locks.health() {
        Health::InProcess => ("ready", "unused"),
        Health::Up => ("ready", "up"),
        Health::Down => ("degraded", "down"),
    };
    Ok(Json(Readiness { status, redis }))
}

/// Read this node's metrics, for Prometheus
#[utoipa::path(tag = "Operations", security(("token" = ["viewer"])),
    responses((status = OK, description = "The metrics", body = String, content_type = "application/openmetrics-text")))]
#[get("/metrics")]
async fn metrics(_: AsViewer, registry: Data<Registry>) -> Result<HttpResponse> {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).map_err(Problem::internal)?;
    Ok(HttpResponse::Ok().content_type(OPEN_METRICS).body(text))
}

/// The document is made from the routes, so they are handed it.
pub type OpenApiJson = fn() -> &'static [u8];

/// Read this document
#[utoipa::path(tag = "Operations", responses((status = OK, description = "The OpenAPI document", body = serde_json::Value)))]
#[get("/openapi.json")]
pub(super) async fn openapi(document: Data<OpenApiJson>) -> HttpResponse {
    HttpResponse::Ok().content_type("application/json").body(document())
}
