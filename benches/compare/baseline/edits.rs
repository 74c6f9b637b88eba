//! For each edit: lock, read, merge, write with a history row, release.

use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::web::{self, Data, Json, Path, ServiceConfig};
use sea_orm::{ConnectionTrait, TransactionTrait};
use serde_json::{Value, json};

use super::state::State;

pub const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS templates (id text PRIMARY KEY, revision bigint NOT NULL, config text NOT NULL);
    CREATE TABLE IF NOT EXISTS history (template text, revision bigint, patch text NOT NULL, PRIMARY KEY (template, revision))";

pub fn routes(app: &mut ServiceConfig) {
    app.route("/api/v1/templates/{id}/config", web::patch().to(edit))
        .route("/api/v1/templates/{id}", web::get().to(read))
        .route("/api/v1/templates", web::post().to(create));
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
