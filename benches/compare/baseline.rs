//! The textbook server, on the same libraries, database settings and durability as Themekeep.
//!
//! For each edit: lock, read, merge, write with a history row, release. It is spared sign-in,
//! validation and bases.

use std::process::Command;
use std::time::Duration;

use actix_web::web::{self, Data, Json, Path};
use actix_web::{App, HttpResponse, HttpServer};
use sea_orm::sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sea_orm::{
    ConnectOptions, ConnectionTrait, Database, DatabaseConnection, Statement, TransactionTrait,
};
use serde_json::{Value, json};
use themekeep::store::SQLITE_WRITER;

use crate::support::client::Client;
use crate::support::port::Port;
use crate::support::process::{Folder, Process};
use crate::textbook::Textbook;

pub const COMMAND: &str = "serve-baseline";
const TABLES: &str = "CREATE TABLE templates (id text PRIMARY KEY, revision bigint NOT NULL, config text NOT NULL);
    CREATE TABLE history (template text, revision bigint, patch text NOT NULL, PRIMARY KEY (template, revision))";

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

struct State {
    reader: DatabaseConnection,
    writer: DatabaseConnection,
    lock: Textbook,
}

impl State {
    fn sql<const N: usize>(&self, sql: &str, values: [sea_orm::Value; N]) -> Statement {
        Statement::from_sql_and_values(self.reader.get_database_backend(), sql, values)
    }
}

#[tokio::main]
pub async fn serve(arguments: &[String]) {
    let [address, database_url, redis_url] = arguments else {
        panic!("expected an address and two URLs")
    };
    let reader = connect(database_url, 10).await;
    let writer = if database_url.starts_with("sqlite") {
        connect(database_url, 1).await
    } else {
        reader.clone()
    };
    writer.execute_unprepared(TABLES).await.unwrap();
    let state =
        Data::new(State { reader, writer, lock: Textbook::new(redis_url, Duration::from_secs(5)) });
    let app = move || {
        App::new()
            .app_data(state.clone())
            .route("/api/v1/templates/{id}/config", web::patch().to(edit))
            .route("/api/v1/templates/{id}", web::get().to(read))
            .route("/api/v1/templates", web::post().to(create))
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

async fn connect(url: &str, connections: u32) -> DatabaseConnection {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).sqlx_logging(false).test_before_acquire(false);
    options.map_sqlx_sqlite_opts(|sqlite| {
        let sqlite =
            SQLITE_WRITER.iter().fold(sqlite, |sqlite, (name, value)| sqlite.pragma(*name, *value));
        sqlite.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full)
    });
    Database::connect(options).await.unwrap()
}

async fn create(state: Data<State>, Json(template): Json<Value>) -> HttpResponse {
    let id = uuid::Uuid::now_v7().to_string();
    let values = [id.as_str().into(), template["config"].to_string().into()];
    state
        .writer
        .execute_raw(state.sql("INSERT INTO templates VALUES ($1, 1, $2)", values))
        .await
        .unwrap();
    HttpResponse::Created().json(json!({"id": id}))
}

async fn load(state: &State, id: &str) -> (i64, Value) {
    let row = state
        .reader
        .query_one_raw(
            state.sql("SELECT revision, config FROM templates WHERE id = $1", [id.into()]),
        )
        .await;
    let (revision, config): (i64, String) = row.unwrap().unwrap().try_get_many_by_index().unwrap();
    (revision, serde_json::from_str(&config).unwrap())
}

async fn read(state: Data<State>, id: Path<String>) -> HttpResponse {
    let (revision, config) = load(&state, &id).await;
    HttpResponse::Ok().json(json!({"revision": revision, "config": config}))
}

async fn edit(state: Data<State>, id: Path<String>, Json(patch): Json<Value>) -> HttpResponse {
    let Some(owner) = state.lock.acquire(&id, Duration::from_secs(10)).await else {
        return HttpResponse::ServiceUnavailable().body("busy");
    };
    let (revision, mut config) = load(&state, &id).await;
    json_patch::merge(&mut config, &patch);
    let (revision, config) = (revision + 1, config.to_string());
    let transaction = state.writer.begin().await.unwrap();
    for (sql, text) in [
        ("UPDATE templates SET revision = $2, config = $3 WHERE id = $1", config.clone()),
        ("INSERT INTO history VALUES ($1, $2, $3)", patch.to_string()),
    ] {
        transaction
            .execute_raw(state.sql(sql, [id.as_str().into(), revision.into(), text.into()]))
            .await
            .unwrap();
    }
    transaction.commit().await.unwrap();
    state.lock.release(&id, &owner).await;
    HttpResponse::Ok()
        .content_type("application/json")
        .body(format!(r#"{{"revision":{revision},"config":{config}}}"#))
}
