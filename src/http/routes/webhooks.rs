//! Webhooks and their deliveries, for admins.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::Services;
use crate::http::auth::AsAdmin;
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::write::{IdempotencyKey, idempotency, sealed_fields};
use crate::model::{
    DeliveryId, DeliveryState, Page, PageRequest, Result, Webhook, WebhookDelivery, WebhookId,
};
use crate::webhooks::{CreateWebhook, CreatedWebhook};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_webhooks)
        .service(create_webhook)
        .service(get_webhook)
        .service(delete_webhook)
        .service(list_deliveries)
        .service(resend_delivery);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct WebhookPath {
    id: WebhookId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct DeliveryPath {
    id: WebhookId,
    delivery: DeliveryId,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StateQuery {
    #[param(inline)]
    state: Option<DeliveryState>,
}

/// List webhooks, newest first
#[utoipa::path(tag = "Webhooks", security(("token" = ["admin"])), params(PageRequest),
    responses((status = OK, description = "The webhooks, without their secrets", body = Page<Webhook>)))]
#[get("/webhooks")]
async fn list_webhooks(
    _: AsAdmin,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Webhook>>> {
    Ok(Json(services.webhooks.subscriptions.list(page.window()?).await?))
}

/// Create a webhook
///
/// The answer takes a second. No event that is caused after it, on any node, is missed.
#[utoipa::path(tag = "Webhooks", security(("token" = ["admin"])), params(IdempotencyKey), request_body = CreateWebhook,
    responses((status = CREATED, description = "The webhook, with its secret", body = CreatedWebhook)))]
#[post("/webhooks")]
async fn create_webhook(
    admin: AsAdmin,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let ((fields, sealed), actor) = (sealed_fields(&request, &admin, body).await?, admin.actor());
    let subscriptions = &services.webhooks.subscriptions;
    let attempt = subscriptions.create(fields, &actor, sealed);
    let record = once(&services.store, sealed.map(|sealed| sealed.key), attempt).await?;
    // For a repeat too, which may come while the first request is still waiting.
    subscriptions.until_every_node_knows().await;
    Ok(HttpResponse::Created().json(record.answer(sealed)))
}

/// Read a webhook
#[utoipa::path(tag = "Webhooks", security(("token" = ["admin"])), params(WebhookPath),
    responses((status = OK, description = "The webhook, without its secret", body = Webhook)))]
#[get("/webhooks/{id}")]
async fn get_webhook(
    _: AsAdmin,
    services: Data<Services>,
    at: Path<WebhookPath>,
) -> Result<Json<Webhook>> {
    Ok(Json(services.webhooks.subscriptions.get(at.id).await?))
}

/// Delete a webhook and its deliveries
#[utoipa::path(tag = "Webhooks", security(("token" = ["admin"])), params(WebhookPath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "No further request to it starts")))]
#[delete("/webhooks/{id}")]
async fn delete_webhook(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<WebhookPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &admin, &[])?, admin.actor());
    let subscriptions = &services.webhooks.subscriptions;
    once(&services.store, key, subscriptions.delete(at.id, &actor, key)).await?;
    subscriptions.until_every_node_knows().await;
    Ok(HttpResponse::NoContent().finish())
}

/// List a webhook's deliveries, newest first
#[utoipa::path(tag = "Webhooks", security(("token" = ["admin"])), params(WebhookPath, StateQuery, PageRequest),
    responses((status = OK, description = "The deliveries", body = Page<WebhookDelivery>)))]
#[get("/webhooks/{id}/deliveries")]
async fn list_deliveries(
    _: AsAdmin,
    services: Data<Services>,
    at: Path<WebhookPath>,
    filter: Query<StateQuery>,
    page: Query<PageRequest>,
) -> Result<Json<Page<WebhookDelivery>>> {
    Ok(Json(services.webhooks.subscriptions.deliveries(at.id, filter.state, page.window()?).await?))
}

/// Send a delivery again
///
/// It keeps its `webhook-id` and its body, and is retried as a new one is.
#[utoipa::path(tag = "Webhooks", security(("token" = ["admin"])), params(DeliveryPath, IdempotencyKey),
    responses((status = ACCEPTED, description = "The delivery, which is pending", body = WebhookDelivery)))]
#[post("/webhooks/{id}/deliveries/{delivery}/resend")]
async fn resend_delivery(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<DeliveryPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &admin, &[])?, admin.actor());
    let attempt = services.webhooks.subscriptions.resend((at.id, at.delivery), &actor, key);
    Ok(HttpResponse::Accepted().json(once(&services.store, key, attempt).await?))
}
