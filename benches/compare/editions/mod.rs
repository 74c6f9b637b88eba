//! A rush on one limited edition, beside the two usual designs, and what a failover does to each.

mod buyers;
mod shop;

use std::sync::atomic::Ordering;
use std::time::Duration;

use buyers::Harm;
use shop::{CLIENTS, Design, Shop};

use crate::edits::rate;
use crate::load::{seconds, until};
use crate::report::{Report, Run, Target, add_row, figure, three_times};
use crate::stack::Database;
use crate::support::redis::Redis;
use crate::support::topology::Topology;

/// More than any design sells in one run.
const PLENTY: usize = 1_000_000;
const FEW: usize = 10_000;
const TWO_NODES: (Database, usize) = (Database::PostgreSQL, 2);
const LAG: Duration = Duration::from_millis(100);

pub async fn a_rush(report: &mut Report) {
    for (place, name) in [
        ((Database::SQLite, 1), "SQLite"),
        ((Database::PostgreSQL, 1), "PostgreSQL"),
        (TWO_NODES, "two nodes"),
    ] {
        let runs = three_times(async || {
            let mut claims = Vec::new();
            for design in Design::ALL {
                claims.push(claims_of(design, place).await);
            }
            let [refusals, healthz] = after_the_sell_out(place).await;
            [claims[0], claims[1], claims[2], refusals, healthz]
        })
        .await;
        let (claims, late) = (format!("Claims, {name}"), format!("After the sell-out, {name}"));
        let selling = Vec::from_iter(runs.iter().map(|run| [run[0], run[1], run[2]]));
        report.runs(&claims, Design::ALL.map(Design::name), &selling);
        let sold_out = Vec::from_iter(runs.iter().map(|run| [run[3], run[4]]));
        report.runs(&late, ["Themekeep", "Themekeep's /healthz"], &sold_out);
        for (work, what, [ours, other], least) in [
            (&claims, "rate ÷ the statement's", [0, 1], 8.0),
            (&claims, "rate ÷ the script's", [0, 2], 1.0),
            (&claims, "rate ÷ `/healthz`'s", [0, 4], 0.4),
            (&late, "rate ÷ `/healthz`'s", [3, 4], 0.6),
        ] {
            let ratios = runs.iter().map(|run| rate(&[run[ours], run[other]]));
            report.ratio(work, what, ratios, Target::AtLeast(least));
        }
    }
}

async fn claims_of(design: Design, place: (Database, usize)) -> Run {
    let redis = Redis::start().await;
    let mut shop = Shop::open(design, place, &redis.url(), PLENTY).await;
    let run = shop.sell(seconds(5)).await;
    assert_eq!(shop.heard.sold_out.load(Ordering::Relaxed), 0);
    assert_eq!(shop.harm().await, Harm::default());
    run
}

/// The rate of `sold_out` to users who have not asked before, and that of `/healthz`.
async fn after_the_sell_out(place: (Database, usize)) -> [Run; 2] {
    let redis = Redis::start().await;
    let mut shop = Shop::open(Design::Themekeep, place, &redis.url(), FEW).await;
    let heard = shop.heard.clone();
    shop.sell(until(|| heard.sold_out.load(Ordering::Relaxed) > 0)).await;
    let runs = [shop.sell(seconds(5)).await, shop.healthz().await];
    assert_eq!(shop.harm().await, Harm::default());
    runs
}

/// Kills Sentinel's primary when half the stock is gone, and sells on to the end.
pub async fn through_a_failover(report: &mut Report) {
    for (lag, name) in [(None, "Replica in step"), (Some(LAG), "Replica 100 ms behind")] {
        for design in Design::ALL {
            let stock = if design == Design::Statement { 20_000 } else { 400_000 };
            let mut redis = Topology::sentinel().await;
            redis.find_primary().await;
            redis.make_sentinels_hasty(true).await;
            let mut shop = Shop::open(design, TWO_NODES, &redis.url, stock).await;
            let heard = shop.heard.clone();
            shop.sell(async {
                until(|| heard.won.load(Ordering::Relaxed) >= stock / 2).await;
                kill_primary(&mut redis, lag).await;
                assert!(heard.won.load(Ordering::Relaxed) < stock, "the sale was over");
                until(|| heard.sold_out.load(Ordering::Relaxed) >= CLIENTS).await;
            })
            .await;
            let Harm { oversold, doubled, lost, stranded } = shop.harm().await;
            let counts = [stock, oversold, doubled, lost, stranded].map(|it| figure(it as f64));
            let names = [name, design.name()].map(str::to_owned);
            add_row(&mut report.sales, names.into_iter().chain(counts));
        }
    }
}

/// Loopback has next to no lag, so the replica is cut off for as long as it is to be behind.
async fn kill_primary(redis: &mut Topology, lag: Option<Duration>) {
    if let Some(lag) = lag {
        redis.servers[1].run(&["CONFIG", "SET", "masterauth", "cut off"]).await;
        redis.servers[0].run(&["CLIENT", "KILL", "TYPE", "replica"]).await;
        tokio::time::sleep(lag).await;
    }
    redis.servers[0].kill();
}
