//! A million rooms, each with an accent of its own: edits, looks, disk, and publishing to them all.

mod clients;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use clients::{CLIENTS, Host, Task, accent_patch, room_id};
use sea_orm::{ConnectionTrait, Statement};
use serde_json::json;

use crate::baseline::Baseline;
use crate::editors::config;
use crate::edits::rate;
use crate::load::{self, Script, json_request, seconds};
use crate::report::{Report, Run, Target, median, peak_mib, three_times};
use crate::stack::{Database, Stack, postgres_for};
use crate::support::client::Client;
use crate::support::process::Folder;
use crate::support::redis::Redis;

const FEW: usize = 100_000;
const MANY: usize = 1_000_000;
const BUSY: usize = 5_000;

struct App {
    stack: Stack,
    server: Client,
    theme: String,
    hosts: Vec<Host>,
    rooms: usize,
}

pub async fn a_million(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let mut app = App::start(database).await;
        let publishing_to_none = three_times(async || app.publish().await).await;
        app.fill(FEW).await;
        let few = three_times(async || [app.run(Task::Edit).await, app.run(Task::Look(FEW)).await]);
        let (few, bytes_before) = (few.await, app.bytes().await);
        app.fill(MANY).await;
        let bytes_per_room = (app.bytes().await - bytes_before) / (MANY - FEW) as f64;
        let many = three_times(async || {
            let (edits, looks) = (app.run(Task::Edit).await, app.run(Task::Look(MANY)).await);
            [edits, looks, app.run(Task::Look(BUSY)).await, app.stack.healthz().await]
        })
        .await;
        app.check().await;
        let publishing = three_times(async || app.publish().await).await;
        drop(app);
        let textbook = textbook(database).await;

        let name = |work| format!("{work}, {database:?}");
        let (edits, looks) = (name("Edits of 1,000,000 rooms"), name("Looks of 1,000,000 rooms"));
        let busy = name("Looks of 5,000 busy rooms among them");
        for (index, work, least) in [(0, &edits, 0.12), (1, &looks, 0.1), (2, &busy, 0.3)] {
            let runs = Vec::from_iter(many.iter().map(|run| [run[index], run[3]]));
            report.runs(work, ["Themekeep", "Themekeep's /healthz"], &runs);
            report.ratio(
                work,
                "rate ÷ `/healthz`'s",
                runs.iter().map(rate),
                Target::AtLeast(least),
            );
        }
        for (index, work) in [(0, &edits), (1, &looks)] {
            let slowing = few.iter().zip(&many).map(|(few, many)| rate(&[few[index], many[index]]));
            report.ratio(work, "rate at 100,000 ÷ this", slowing, Target::AtMost(1.5));
        }
        let runs = Vec::from_iter(many.iter().zip(textbook).map(|(ours, other)| [ours[0], other]));
        report.runs(&edits, ["Themekeep", "baseline"], &runs);
        report.ratio(&edits, "rate ÷ baseline's", runs.iter().map(rate), Target::AtLeast(5.0));
        let room = name("A room with one edit");
        report.worst(&room, "bytes on disk", [bytes_per_room], Target::AtMost(600.0));
        let times = Vec::from_iter(publishing.into_iter().zip(publishing_to_none).map(Into::into));
        let work = name("Publishing to 1,000,000 rooms");
        report.times(&work, "that to none", &times, Target::AtMost(1.5));
    }
}

impl App {
    async fn start(database: Database) -> Self {
        let stack = Stack::start(database, 1, &[]).await;
        let server = stack.nodes[0].client("chat", "app").await;
        let theme = stack.client.create("chat-room", config(0)).await;
        Self { hosts: Host::all(&server, &theme), stack, server, theme, rooms: 0 }
    }

    /// The median time of a release, in milliseconds.
    async fn publish(&self) -> f64 {
        let (client, id, mut times) = (&self.stack.client, &self.theme, Vec::new());
        for _ in 0..50 {
            let base = client.read(id).await.0;
            client.edit(id, base, json!({"extensions": {"release": base}})).await.ok();
            let (release, began) =
                (client.post(format!("templates/{id}/releases")), Instant::now());
            release.json(json!({"revision": base + 1})).await.expect(201);
            times.push(began.elapsed().as_secs_f64() * 1000.0);
        }
        median(times)
    }

    async fn fill(&mut self, rooms: usize) {
        let left = Arc::new(AtomicUsize::new(rooms - std::mem::replace(&mut self.rooms, rooms)));
        let filled = load::until(|| left.load(Ordering::Relaxed) == 0);
        self.run_until(Task::Fill(rooms, left.clone()), filled).await;
    }

    async fn run(&mut self, task: Task) -> Run {
        self.run_until(task, seconds(5)).await
    }

    async fn run_until(&mut self, task: Task, end: impl Future<Output = ()>) -> Run {
        let address = self.stack.addresses()[0];
        self.hosts.iter_mut().for_each(|host| host.task = task.clone());
        let clients = self.hosts.drain(..).map(|host| (address, host)).collect();
        let (measured, hosts) = load::run(clients, end).await;
        self.hosts = hosts;
        self.stack.run(measured)
    }

    /// Of the whole database, without its log.
    async fn bytes(&self) -> f64 {
        let database = sea_orm::Database::connect(&self.stack.database_url).await.unwrap();
        let sql = match self.stack.database_url.starts_with("sqlite") {
            true => "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
            false => "SELECT pg_database_size(current_database())",
        };
        let size = Statement::from_string(database.get_database_backend(), sql);
        let row = database.query_one_raw(size).await.unwrap().unwrap();
        row.try_get_by_index::<i64>(0).unwrap() as f64
    }

    async fn check(&self) {
        let usage = self.stack.client.get(format!("templates/{}/usage", self.theme)).await.ok();
        assert_eq!(usage["rooms"], self.rooms);
        for host in &self.hosts {
            host.check(&self.server).await;
        }
    }
}

/// Edits any of the baseline's rooms.
#[derive(Clone)]
struct Anybody;

impl Script for Anybody {
    fn request(&mut self) -> String {
        let path = format!("templates/{}/config", room_id(rand::random_range(0..MANY)));
        json_request("PATCH", &path, "none", &accent_patch(None, rand::random_range(0..1 << 24)))
    }
}

/// A lock and a commit for each edit, with the rooms as the baseline's templates.
async fn textbook(database: Database) -> Vec<Run> {
    let (postgres, redis, folder) =
        (postgres_for(database).await, Redis::start().await, Folder::create());
    let embedded = format!("sqlite://{}?mode=rwc", folder.join("data.db").display());
    let url = postgres.as_ref().map_or(embedded, |postgres| postgres.url());
    let server = Baseline::start(Some(&url), &redis.url()).await;
    let fill = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {MANY})
         INSERT INTO templates
         SELECT substr('{}', 1, 36 - length(CAST(n AS text))) || CAST(n AS text), 1, '{}' FROM numbers",
        room_id(0),
        accent_patch(Some(&uuid::Uuid::nil().to_string()), 0),
    );
    sea_orm::Database::connect(&url).await.unwrap().execute_unprepared(&fill).await.unwrap();
    three_times(async || {
        let clients = vec![(server.port.address(), Anybody); CLIENTS];
        let measured = load::run(clients, seconds(5)).await.0;
        Run { measured, peak_mib: peak_mib(server.process.id()) }
    })
    .await
}
