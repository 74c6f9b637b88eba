//! Starts and stops the HTTP server.

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use actix_web::middleware::from_fn;
use actix_web::{App, HttpServer, web};
use tokio_util::sync::CancellationToken;
use utoipa_actix_web::AppExt;

use super::unmatched::unmatched;
use super::{Services, middleware, openapi, problem, routes};
use crate::metrics::Registry;

/// Longer than the idle timeouts of common proxies, which would otherwise reuse a closed connection.
const KEEP_ALIVE: Duration = Duration::from_secs(75);

/// Serves until `stopping` is cancelled, and then answers the requests that are under way.
pub async fn serve(
    listener: TcpListener,
    services: Services,
    mut registry: Registry,
    stopping: CancellationToken,
) -> io::Result<()> {
    // An edit may wait this long for its lock, and must then still be answered.
    let grace = services.settings.lock_wait + Duration::from_secs(10);
    let counters = web::Data::new(middleware::Counters::new(&mut registry));
    let (services, registry) = (web::Data::new(services), web::Data::new(registry));
    let app = move || {
        App::new()
            .into_utoipa_app()
            .configure(routes::configure)
            .into_app()
            .app_data(services.clone())
            .app_data(registry.clone())
            .app_data(counters.clone())
            .app_data(web::Data::new(openapi::document()))
            .configure(problem::for_extractors)
            .default_service(web::to(unmatched))
            .wrap(from_fn(middleware::around_request))
    };
    let server = HttpServer::new(app)
        .keep_alive(KEEP_ALIVE)
        .tcp_nodelay(true)
        .shutdown_timeout(grace.as_secs());
    server.shutdown_signal(stopping.cancelled_owned()).listen(listener)?.run().await
}
