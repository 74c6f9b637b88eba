//! Listing and searching 100,000 templates.

use std::ops::Range;

use sea_orm::ConnectionTrait;
use serde_json::json;
use themekeep::model::fold_case;

use crate::editors::config;
use crate::report::{Report, Target, three_times};
use crate::stack::{Database, Stack};
use crate::support::client::Client;
use crate::timing::typical;

const TEMPLATES: usize = 100_000;
const TERMS: [(&str, &str); 5] = [
    ("a rare term", "No. 1234"),
    ("a common term", "winter"),
    ("an absent term", "zebra crossing"),
    ("one absent letter", "q"),
    ("a rare term in Chinese", "元宵"),
];

fn name(number: usize) -> String {
    let seasons = ["Spring", "Summer", "Autumn", "Winter", "Été", "春节", "Новый год"];
    let things = ["lanterns", "midnight garden", "neon arcade", "paper cranes", "红包雨"];
    let season = if number % 20_000 == 1 { "元宵" } else { seasons[number % seasons.len()] };
    format!("{season} {}, No. {number}", things[number % things.len()])
}

fn collection(number: usize) -> &'static str {
    ["default", "agency", "partner"][number % 3]
}

/// Only the catalog's rows are copied, in SQL: 100,000 flushes to disk would take minutes.
async fn add(stack: &Stack, database: Database, numbers: Range<usize>) {
    let connection = sea_orm::Database::connect(&stack.database_url).await.unwrap();
    // Rising, as real ids do.
    let new_id = match database {
        Database::SQLite => "unhex(printf('%032x', n))",
        Database::PostgreSQL => "CAST(lpad(to_hex(n), 32, '0') AS uuid)",
    };
    let row = |n| format!("({n}, '{}', '{}', '{}')", name(n), fold_case(&name(n)), collection(n));
    let copy = format!(
        "WITH new (n, shown, folded, place) AS (VALUES {})
         INSERT INTO templates (id, name, folded_name, collection, schema, revision, assets_revision, created_at, updated_at, updated_by, config)
         SELECT {new_id}, shown, folded, place, schema, 1, 1, created_at, updated_at, updated_by, config
         FROM new, (SELECT * FROM templates LIMIT 1) AS first",
        Vec::from_iter(numbers.map(row)).join(", ")
    );
    connection.execute_unprepared(&copy).await.unwrap();
    // PostgreSQL would soon do so by itself.
    if database == Database::PostgreSQL {
        connection.execute_unprepared("ANALYZE").await.unwrap();
    }
}

async fn search(client: &Client, term: &str, sees_default: bool) -> Vec<f64> {
    let path = format!("templates?q={term}");
    let visible = (1..TEMPLATES).rev().filter(|n| sees_default || collection(*n) != "default");
    let folded = fold_case(term);
    let expected = visible.map(name).filter(|name| fold_case(name).contains(&folded)).take(100);
    let page = client.get(&path).await.ok();
    let found = page["items"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    assert!(found.eq(expected), "{term}");
    three_times(async || typical(7, 200, |_| client.get(&path)).await).await
}

pub async fn many_templates(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let stack = Stack::start(database, 1, &[]).await;
        let admin = &stack.client;
        admin.create("chat-room", config(80)).await;
        for name in ["agency", "partner"] {
            admin.put(format!("collections/{name}")).await.expect(201);
        }
        let grants = json!({"agency": "viewer", "partner": "viewer"});
        let token = json!({"name": "member", "role": "none", "grants": grants});
        let token = admin.post("tokens").json(token).await.expect(201);
        let member = Client::new(stack.nodes[0].url(), token["token"].as_str().map(str::to_owned));

        let list = async || typical(20, 200, |_| admin.get("templates")).await;
        add(&stack, database, 1..TEMPLATES / 10).await;
        let small = three_times(list).await;
        add(&stack, database, TEMPLATES / 10..TEMPLATES).await;
        let pairs = Vec::from_iter(three_times(list).await.into_iter().zip(small).map(Into::into));
        let work = format!("List at 100,000 templates, {database:?}");
        report.times(&work, "that at 10,000", &pairs, Target::AtMost(10.0));

        let target = if database == Database::SQLite { Target::AtMost(20.0) } else { Target::None };
        for (client, who) in [(admin, ""), (&member, ", by grants on two thirds")] {
            for (kind, term) in TERMS {
                let work = format!("Search of 100,000 templates for {kind}{who}, {database:?}");
                report.ratio(&work, "ms", search(client, term, who.is_empty()).await, target);
            }
        }
        report.note_memory(&stack.nodes[0]);
    }
}
