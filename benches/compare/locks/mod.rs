//! Five ways to keep a counter safe, in the three situations by which people choose a lock.
//!
//! Sixteen workers each read the counter from PostgreSQL, work for a while, and write it back
//! one higher. Whatever is acknowledged and missing from the counter is a lost update.

mod designs;

use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::load::Measured;
use crate::report::{Report, add_row, figure, median, three_times};
use crate::support::topology::Topology;
use designs::{Counter, Design, Increment};

pub const COLUMNS: &str = "Situation | Design | Per second | p50 ms | p99 ms | Failed tries | Overlapping holders | Lost updates | Longest pause, ms";
const WORKERS: usize = 16;
const LASTS: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub struct Situation {
    name: &'static str,
    pub work: Duration,
    pub lease: Duration,
    pub primary_dies: bool,
}

const fn situation(
    name: &'static str,
    work_ms: u64,
    lease_ms: u64,
    primary_dies: bool,
) -> Situation {
    Situation {
        name,
        work: Duration::from_millis(work_ms),
        lease: Duration::from_millis(lease_ms),
        primary_dies,
    }
}

const SITUATIONS: [Situation; 3] = [
    situation("Short work", 0, 5000, false),
    situation("Work outlasts the lease", 600, 300, false),
    situation("The Redis primary dies", 50, 5000, true),
];

pub async fn compare(report: &mut Report) {
    for situation in SITUATIONS {
        for design in Design::ALL {
            if situation.primary_dies && design == Design::GuardAlone {
                continue;
            }
            let runs = three_times(async || run(design, situation).await).await;
            let figures = (0..7).map(|column| figure(median(runs.iter().map(|run| run[column]))));
            add_row(
                &mut report.locks,
                [situation.name, design.name()].map(str::to_owned).into_iter().chain(figures),
            );
        }
    }
}

async fn run(design: Design, situation: Situation) -> [f64; 7] {
    let mut redis = match design {
        Design::Quorum => Topology::quorum().await,
        _ if situation.primary_dies => Topology::sentinel().await,
        _ => Topology::single().await,
    };
    for sentinel in &redis.others {
        crate::support::eventually("the sentinels meet", async || {
            sentinel.reports("slaves=1,sentinels=3").await
        })
        .await;
    }
    let counter = Counter::start(design, situation, &redis.url).await;
    let began = Instant::now();
    let worker = async |number: usize| {
        let (mut done, mut failed, mut asked) = (Vec::new(), 0, Instant::now());
        while began.elapsed() < LASTS {
            match counter.increment(number).await {
                Some(increment) => {
                    done.push((std::mem::replace(&mut asked, Instant::now()).elapsed(), increment))
                }
                None => failed += 1,
            }
        }
        (done, failed)
    };
    let fault = async {
        if situation.primary_dies {
            tokio::time::sleep(Duration::from_secs(1)).await;
            redis.servers[0].kill();
        }
    };
    let (outcomes, ()) = tokio::join!(join_all((0..WORKERS).map(worker)), fault);

    let failed = outcomes.iter().map(|(_, failed)| failed).sum();
    let (latencies, mut increments): (Vec<Duration>, Vec<Increment>) =
        outcomes.into_iter().flat_map(|(done, _)| done).unzip();
    increments.sort_by_key(|increment| increment.written);
    let inside = increments.iter().filter(|increment| increment.written < began + LASTS).count();
    let measured = Measured::of(latencies, inside as f64 / LASTS.as_secs_f64(), failed);
    let overlaps = increments.windows(2).filter(|pair| pair[1].read < pair[0].written).count();
    let lost = increments.len() as i64 - counter.value().await;
    let writes: Vec<Instant> =
        [began].into_iter().chain(increments.iter().map(|increment| increment.written)).collect();
    let ongoing = (began + LASTS).saturating_duration_since(writes[writes.len() - 1]);
    let pause = writes.windows(2).map(|pair| pair[1] - pair[0]).fold(ongoing, Duration::max);
    [
        measured.per_second,
        measured.p50_ms,
        measured.p99_ms,
        measured.refusals,
        overlaps as f64,
        lost as f64,
        pause.as_secs_f64() * 1000.0,
    ]
}
