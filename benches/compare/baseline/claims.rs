//! The two usual designs for a flash sale, under `/sql` and `/lua`.
//!
//! One runs a conditional statement for each claim, and is durable when it answers. The other takes
//! stock in a Lua script, answers, and writes the orders later in batches.

use std::sync::LazyLock;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::web::{self, Data, Json, Path, ServiceConfig};
use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend};
use serde::Deserialize;
use serde_json::json;

use super::state::State;

pub const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS editions (id text PRIMARY KEY, stock bigint NOT NULL, claimed bigint NOT NULL);
    CREATE TABLE IF NOT EXISTS claims (edition text, buyer text, number bigint NOT NULL, PRIMARY KEY (edition, buyer))";
const TAKE_ON_POSTGRES: &str = "
    WITH taken AS (UPDATE editions SET claimed = claimed + 1 WHERE id = $1 AND claimed < stock RETURNING claimed)
    INSERT INTO claims SELECT $1, $2, claimed FROM taken RETURNING number";
/// SQLite cannot write inside `WITH`, so a trigger does the counting.
const TAKE_ON_SQLITE: &str = "
    INSERT INTO claims SELECT id, $2, claimed + 1 FROM editions WHERE id = $1 AND claimed < stock RETURNING number";
const COUNT_ON_SQLITE: &str = "
    CREATE TRIGGER count AFTER INSERT ON claims
    BEGIN UPDATE editions SET claimed = new.number WHERE id = new.edition; END";
/// Gives a new number, an earlier one as a negative, or 0.
const TAKE_IN_REDIS: &str = "
    local had = redis.call('HGET', KEYS[2], ARGV[1])
    if had then return -had end
    local number = redis.call('HLEN', KEYS[2]) + 1
    if number > tonumber(redis.call('GET', KEYS[1])) then return 0 end
    redis.call('HSET', KEYS[2], ARGV[1], number)
    redis.call('RPUSH', KEYS[3], ARGV[1] .. ' ' .. number)
    return number";
const ORDERS_PER_WRITE: usize = 1000;

static SCRIPT: LazyLock<redis::Script> = LazyLock::new(|| redis::Script::new(TAKE_IN_REDIS));

#[derive(Deserialize)]
struct Edition {
    stock: i64,
}

#[derive(Deserialize)]
struct Claim {
    user: String,
}

pub fn routes(app: &mut ServiceConfig) {
    app.route("/api/v1/sql/{id}/edition/claims", web::post().to(claim_in_sql))
        .route("/api/v1/lua/{id}/edition/claims", web::post().to(claim_in_redis))
        .route("/api/v1/sql/{id}/edition", web::put().to(stock_in_sql))
        .route("/api/v1/lua/{id}/edition", web::put().to(stock_in_redis))
        .route("/api/v1/{design}/{id}/edition/claims", web::get().to(list));
}

fn answer(user: &str, number: Option<i64>, is_new: bool) -> HttpResponse {
    let mut status = if is_new { HttpResponse::Created() } else { HttpResponse::Ok() };
    match number {
        Some(number) => status.json(json!({"user": user, "number": number})),
        None => HttpResponse::Conflict().json(json!({"code": "sold_out"})),
    }
}

async fn stock_in_sql(state: Data<State>, id: Path<String>, body: Json<Edition>) -> HttpResponse {
    if state.writer.get_database_backend() == DbBackend::Sqlite {
        state.writer.execute_unprepared(COUNT_ON_SQLITE).await.unwrap();
    }
    let values = [id.as_str().into(), body.stock.into()];
    let insert = state.sql("INSERT INTO editions VALUES ($1, $2, 0)", values);
    state.writer.execute_raw(insert).await.unwrap();
    HttpResponse::Created().json(json!({}))
}

async fn claim_in_sql(state: Data<State>, id: Path<String>, claim: Json<Claim>) -> HttpResponse {
    let number = async |database: &DatabaseConnection, sql| {
        let statement = state.sql(sql, [id.as_str().into(), claim.user.as_str().into()]);
        let row = database.query_one_raw(statement).await.ok()??;
        row.try_get_by_index::<i64>(0).ok()
    };
    let take = match state.writer.get_database_backend() {
        DbBackend::Sqlite => TAKE_ON_SQLITE,
        _ => TAKE_ON_POSTGRES,
    };
    if let Some(new) = number(&state.writer, take).await {
        return answer(&claim.user, Some(new), true);
    }
    let earlier = "SELECT number FROM claims WHERE edition = $1 AND buyer = $2";
    answer(&claim.user, number(&state.reader, earlier).await, false)
}

async fn stock_in_redis(state: Data<State>, id: Path<String>, body: Json<Edition>) -> HttpResponse {
    let mut set = redis::cmd("SET");
    state.redis.query::<()>(set.arg(format!("stock:{id}")).arg(body.stock)).await.unwrap();
    tokio::spawn(write_orders(state, id.into_inner()));
    HttpResponse::Created().json(json!({}))
}

async fn claim_in_redis(state: Data<State>, id: Path<String>, claim: Json<Claim>) -> HttpResponse {
    let mut take = redis::cmd("EVALSHA");
    let keys = ["stock", "buyers", "orders"].map(|key| format!("{key}:{id}"));
    take.arg(SCRIPT.get_hash()).arg(keys.len()).arg(&keys).arg(&claim.user);
    match state.redis.query::<i64>(&take).await {
        Ok(number) => answer(&claim.user, (number != 0).then_some(number.abs()), number > 0),
        Err(_) => {
            // A new primary has no scripts.
            let mut load = redis::cmd("SCRIPT");
            let _ = state.redis.query::<String>(load.arg("LOAD").arg(TAKE_IN_REDIS)).await;
            HttpResponse::ServiceUnavailable().body("busy")
        }
    }
}

async fn write_orders(state: Data<State>, id: String) {
    let mut pop = redis::cmd("LPOP");
    pop.arg(format!("orders:{id}")).arg(ORDERS_PER_WRITE);
    loop {
        let orders: Vec<String> = state.redis.query(&pop).await.unwrap_or_default();
        let row = |order: &String| {
            let (user, number) = order.split_once(' ').unwrap();
            format!("('{id}', '{}', {number})", user.replace('\'', "''"))
        };
        if !orders.is_empty() {
            let rows = Vec::from_iter(orders.iter().map(row)).join(",");
            let insert = format!("INSERT INTO claims VALUES {rows} ON CONFLICT DO NOTHING");
            state.writer.execute_unprepared(&insert).await.unwrap();
        }
        if orders.len() < ORDERS_PER_WRITE {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }
}

/// What is in SQL, once the queue is written.
async fn list(state: Data<State>, at: Path<(String, String)>) -> HttpResponse {
    let (id, mut queued) = (at.into_inner().1, redis::cmd("LLEN"));
    queued.arg(format!("orders:{id}"));
    while !matches!(state.redis.query(&queued).await, Ok(0_usize)) {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    // For the last batch, which has left the queue.
    tokio::time::sleep(Duration::from_secs(1)).await;
    let select = state.sql("SELECT buyer, number FROM claims WHERE edition = $1", [id.into()]);
    let rows = state.reader.query_all_raw(select).await.unwrap();
    let items = Vec::from_iter(rows.iter().map(|row| {
        let (user, number): (String, i64) = row.try_get_many_by_index().unwrap();
        json!({"user": user, "number": number})
    }));
    HttpResponse::Ok().json(json!({"items": items}))
}
