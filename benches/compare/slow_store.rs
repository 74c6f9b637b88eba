//! Just enough of S3, in memory, with a fixed delay. A full S3 server on the same two cores would
//! add more time of its own than the delay does.

use std::collections::HashMap;
use std::time::Duration;

use actix_web::dev::ServerHandle;
use actix_web::http::Method;
use actix_web::web::{self, Bytes, Data};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer};
use parking_lot::Mutex;

pub struct SlowStore {
    pub url: String,
    server: ServerHandle,
}

type Objects = Mutex<HashMap<String, Bytes>>;

impl SlowStore {
    pub fn start(delay: Duration) -> Self {
        let objects = Data::new(Objects::default());
        let app = move || {
            let any_size = web::PayloadConfig::new(64 << 20);
            App::new()
                .app_data(objects.clone())
                .app_data(Data::new(delay))
                .app_data(any_size)
                .default_service(web::to(answer))
        };
        let server = HttpServer::new(app)
            .workers(1)
            .tcp_nodelay(true)
            .disable_signals()
            .bind("127.0.0.1:0")
            .unwrap();
        let url = format!("http://{}", server.addrs()[0]);
        let server = server.run();
        let handle = server.handle();
        tokio::spawn(server);
        Self { url, server: handle }
    }
}

impl Drop for SlowStore {
    fn drop(&mut self) {
        drop(self.server.stop(false));
    }
}

async fn answer(
    request: HttpRequest,
    body: Bytes,
    objects: Data<Objects>,
    delay: Data<Duration>,
) -> HttpResponse {
    tokio::time::sleep(**delay).await;
    let mut found = HttpResponse::Ok();
    found
        .insert_header(("ETag", "\"0\""))
        .insert_header(("Last-Modified", "Thu, 01 Jan 2026 00:00:00 GMT"));
    if request.method() == Method::PUT {
        objects.lock().insert(request.path().to_owned(), body);
        return found.finish();
    }
    match objects.lock().get(request.path()) {
        Some(object) => found.body(object.clone()),
        None => HttpResponse::NotFound().finish(),
    }
}
