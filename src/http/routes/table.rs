//! Puts the routes in order.

use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    accounts, assets, client, collections, config, editions, events, history, holds, looks,
    operations, previewed, previews, release_groups, releases, removal, reviews, rooms, schemas,
    session, sign_on, templates, themes, uploads, variants, webhooks,
};

/// Actix tries routes in order, so the busiest come first.
pub fn configure(app: &mut ServiceConfig) {
    let api = scope("/api/v1")
        .configure(config::configure)
        .configure(editions::configure)
        .configure(rooms::configure)
        .configure(templates::configure)
        .configure(history::configure)
        .configure(holds::configure)
        .configure(assets::configure)
        .configure(uploads::configure)
        .configure(events::configure)
        .configure(variants::configure)
        .configure(releases::configure)
        .configure(release_groups::configure)
        .configure(reviews::configure)
        .configure(previews::configure)
        .configure(collections::configure)
        .configure(schemas::configure)
        .configure(session::configure)
        .configure(sign_on::configure)
        .configure(accounts::configure)
        .configure(webhooks::configure)
        .configure(removal::configure)
        .service(operations::openapi);
    app.service(api)
        .configure(looks::configure)
        .configure(themes::configure)
        .configure(previewed::configure)
        .configure(client::configure)
        .configure(operations::configure);
}
