//! Starts and stops the HTTP server.
//!
//! It is put together from actix's parts, since `HttpServer` cannot serve on a [`Socket`].

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use actix_http::error::DispatchError;
use actix_http::{HttpService, Protocol};
use actix_server::Server;
use actix_service::{IntoServiceFactory, ServiceFactoryExt, fn_service, map_config};
use actix_web::dev::AppConfig;
use actix_web::middleware::from_fn;
use actix_web::{App, web};
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;
use utoipa_actix_web::AppExt;

use super::connection::Connection;
use super::head::NextHead;
use super::services::Services;
use super::socket::Socket;
use super::unmatched::unmatched;
use super::{middleware, openapi, problem, routes};
use crate::memory;
use crate::metrics::Registry;

/// Longer than the idle timeouts of common proxies, which would otherwise reuse a closed connection.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
const HEADERS_WITHIN: Duration = Duration::from_secs(5);
const CLOSE_WITHIN: Duration = Duration::from_secs(1);
/// A body of this size goes to the socket as it is, and not through a buffer that the connection keeps.
const UNCOPIED_BYTES: usize = 8 << 10;

/// Serves until `stopping` is cancelled, and then answers the requests that are under way.
pub async fn serve(
    listener: TcpListener,
    services: Services,
    mut registry: Registry,
    stopping: CancellationToken,
) -> io::Result<()> {
    // An edit may wait this long for its lock, and must then still be answered.
    let grace = services.settings.lock_wait + Duration::from_secs(10);
    let workers = std::thread::available_parallelism().map_or(2, usize::from);
    let server = Server::build()
        .workers(workers)
        .max_concurrent_connections(services.capacity.sockets.div_ceil(workers))
        .shutdown_timeout(grace.as_secs())
        .shutdown_signal(stopping.cancelled_owned());
    let (address, closing) = (listener.local_addr()?, server.graceful_shutdown_signal());
    let counters = web::Data::new(middleware::Counters::new(&mut registry));
    let (services, registry) = (web::Data::new(services), web::Data::new(registry));

    let for_each_worker = move || {
        tokio::spawn(memory::keep_giving_back());
        let app = App::new()
            .into_utoipa_app()
            .configure(routes::configure)
            .into_app()
            .app_data(services.clone())
            .app_data(registry.clone())
            .app_data(counters.clone())
            .app_data(web::Data::new(openapi::json as routes::OpenApiJson))
            .configure(problem::for_extractors)
            .default_service(web::to(unmatched))
            .wrap(from_fn(super::slugs::resolve))
            .wrap(from_fn(middleware::around_request))
            .into_factory()
            .map_err(|error| error.error_response());
        let (closing, services, accepting) = (closing.clone(), services.clone(), services.clone());
        let http = HttpService::build()
            .keep_alive(KEEP_ALIVE)
            .client_request_timeout(HEADERS_WITHIN)
            .client_disconnect_timeout(CLOSE_WITHIN)
            .h1_write_buffer_size(UNCOPIED_BYTES)
            .local_addr(address)
            .graceful_shutdown_signal(move || {
                let closing = closing.clone();
                async move { closing.notified().await }
            })
            .on_connect_ext(move |socket: &Socket, data| {
                data.insert(Connection::new(&services.capacity, socket.next_head.clone()));
            })
            .finish(map_config(app, move |()| AppConfig::new(address)));
        let accept = fn_service(move |stream: TcpStream| {
            let (capacity, peer) = (&accepting.capacity, stream.peer_addr().ok());
            let next_head = NextHead::new(capacity.large_heads.clone(), capacity.caller_at(peer));
            let socket = Socket::new(stream, accepting.settings.stall_timeout, next_head);
            std::future::ready(Ok::<_, DispatchError>((socket, Protocol::Http1, peer)))
        });
        accept.and_then(http)
    };
    server.listen("http", listener, for_each_worker)?.run().await
}
