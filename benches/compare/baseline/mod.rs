//! The textbook server, on the same libraries, database settings and durability as Themekeep.
//!
//! It is spared sign-in, validation and bases.

mod claims;
mod edits;
mod state;

use std::process::Command;
use std::time::Duration;

use actix_web::web::Data;
use actix_web::{App, HttpServer};
use sea_orm::ConnectionTrait;
use state::State;

use crate::support::client::Client;
use crate::support::port::Port;
use crate::support::process::{Folder, Process};

pub const COMMAND: &str = "serve-baseline";

pub struct Baseline {
    pub process: Process,
    pub port: Port,
    pub client: Client,
    _folder: Folder,
}

impl Baseline {
    /// On SQLite unless `database_url` is given.
    pub async fn start(database_url: Option<&str>, redis_url: &str) -> Self {
        let (port, folder) = (Port::reserve(), Folder::create());
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([
            COMMAND,
            &port.address().to_string(),
            database_url.unwrap_or("sqlite://data.db?mode=rwc"),
            redis_url,
        ]);
        let mut process = Process::spawn(command.current_dir(folder.path()), &folder.join("log"));
        let client = Client::new(format!("http://{}", port.address()), None);
        process
            .wait_until("the baseline serves", async || client.get("/").try_send().await.is_ok())
            .await;
        Self { process, port, client, _folder: folder }
    }
}

#[tokio::main]
pub async fn serve(arguments: &[String]) {
    let [address, database_url, redis_url] = arguments else {
        panic!("expected an address and two URLs")
    };
    let state = Data::new(State::open(database_url, redis_url).await);
    for tables in [edits::TABLES, claims::TABLES] {
        state.writer.execute_unprepared(tables).await.unwrap();
    }
    let app = move || {
        App::new().app_data(state.clone()).configure(edits::routes).configure(claims::routes)
    };
    HttpServer::new(app)
        .tcp_nodelay(true)
        .keep_alive(Duration::from_secs(75))
        .bind(address)
        .unwrap()
        .run()
        .await
        .unwrap();
}
