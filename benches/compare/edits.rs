//! Editing under load, beside the baseline.

use std::collections::HashMap;

use crate::baseline::Baseline;
use crate::editors::{HOT, Work, answers_by_template};
use crate::load::{self, seconds};
use crate::report::{Report, Run, Target, peak_mib, three_times};
use crate::stack::{Database, Stack, postgres_for};
use crate::support::postgres::Postgres;
use crate::support::redis::Redis;

async fn ours(database: Database, nodes: usize, with_redis: bool, work: Work) -> Run {
    let redis = Redis::start().await;
    let url = if with_redis { redis.url() } else { String::new() };
    Stack::start(database, nodes, &[("redis_url", &url)]).await.edit(work).await
}

async fn textbook(database: Database, work: Work) -> Run {
    let (postgres, redis) = (postgres_for(database).await, Redis::start().await);
    let server =
        Baseline::start(postgres.as_ref().map(Postgres::url).as_deref(), &redis.url()).await;
    let (measured, editors) =
        load::run(work.prepare(&server.client, &[server.port.address()]).await, seconds(5)).await;
    for (id, answers) in answers_by_template(&editors) {
        let (revision, config) = server.client.read(id).await;
        assert!(
            answers.iter().map(|answer| answer.0).eq(2..=revision),
            "the baseline lost an edit"
        );
        let last_values: HashMap<_, _> =
            answers.into_iter().map(|(_, field, value)| (field, value)).collect();
        assert!(last_values.iter().all(|(field, value)| config["extensions"][field] == *value));
    }
    Run { measured, peak_mib: peak_mib(server.process.id()) }
}

async fn beside_the_baseline(
    report: &mut Report,
    name: &str,
    database: Database,
    work: Work,
) -> Vec<[Run; 2]> {
    let runs =
        three_times(async || [ours(database, 1, true, work).await, textbook(database, work).await])
            .await;
    report.runs(name, ["Themekeep", "baseline"], &runs);
    runs
}

pub fn rate([ours, other]: &[Run; 2]) -> f64 {
    ours.measured.per_second / other.measured.per_second
}

pub fn p99([ours, other]: &[Run; 2]) -> f64 {
    ours.measured.p99_ms / other.measured.p99_ms
}

pub async fn one_template(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let name = format!("One template, 500 clients, {database:?}");
        let runs = beside_the_baseline(report, &name, database, HOT).await;
        report.ratio(&name, "rate ÷ baseline's", runs.iter().map(rate), Target::AtLeast(30.0));
        report.ratio(&name, "p99 ÷ baseline's", runs.iter().map(p99), Target::AtMost(0.05));
        report.worst(
            &name,
            "refusals",
            runs.iter().map(|[ours, _]| ours.measured.refusals),
            Target::AtMost(0.0),
        );
    }
}

pub async fn many_templates(report: &mut Report) {
    let work = Work { templates: 1000, ..HOT };
    for database in [Database::SQLite, Database::PostgreSQL] {
        let name = format!("1,000 templates, 500 clients, {database:?}");
        let on = async |rereads| ours(database, 1, true, Work { rereads, ..work }).await;
        let all = async || [on(false).await, textbook(database, work).await, on(true).await];
        let runs = three_times(all).await;
        report.runs(&name, ["Themekeep", "baseline", "Themekeep, on fresh bases"], &runs);
        for (index, what) in [(0, "rate ÷ baseline's"), (2, "the same on fresh bases")] {
            let ratios = runs.iter().map(|run| rate(&[run[index], run[1]]));
            report.ratio(&name, what, ratios, Target::AtLeast(6.0));
        }
    }
}

pub async fn one_client(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let name = format!("One client, {database:?}");
        let runs = beside_the_baseline(report, &name, database, Work { clients: 1, ..HOT }).await;
        let p50 = |[ours, other]: &[Run; 2]| ours.measured.p50_ms / other.measured.p50_ms;
        report.ratio(&name, "p50 ÷ baseline's", runs.iter().map(p50), Target::AtMost(1.3));
    }
}

pub async fn against_healthz(report: &mut Report) {
    let name = "2 KB config, `If-Match: *`, embedded default";
    let runs = three_times(async || {
        let stack = Stack::start(Database::SQLite, 1, &[]).await;
        let healthz = stack.healthz().await;
        [stack.edit(Work { blind: true, ..HOT }).await, healthz]
    })
    .await;
    report.runs(name, ["Themekeep", "Themekeep's /healthz"], &runs);
    report.ratio(name, "rate ÷ `/healthz`'s", runs.iter().map(rate), Target::AtLeast(0.25));
}

pub async fn two_nodes(report: &mut Report) {
    let name = "One template through two nodes";
    let on = async |nodes, with_redis| ours(Database::PostgreSQL, nodes, with_redis, HOT).await;
    let runs =
        three_times(async || [on(2, true).await, on(1, true).await, on(2, false).await]).await;
    report.runs(name, ["Themekeep", "Themekeep, one node", "Themekeep, no Redis"], &runs);
    let with_redis = || runs.iter().map(|[two, one, _]| [*two, *one]);
    report.ratio(
        name,
        "rate ÷ one node's",
        with_redis().map(|pair| rate(&pair)),
        Target::AtLeast(0.8),
    );
    report.ratio(
        name,
        "p99 ÷ one node's",
        with_redis().map(|pair| p99(&pair)),
        Target::AtMost(3.0),
    );
    report.ratio(
        name,
        "rate without Redis ÷ with",
        runs.iter().map(|[two, _, without]| rate(&[*without, *two])),
        Target::None,
    );
}
