//! What an idempotency key, and a large config, add to the processor time of an edit.

use std::collections::HashMap;

use crate::editors::{HOT, Work, check_history};
use crate::load::{self, seconds};
use crate::report::{Report, Target, three_times};
use crate::stack::{Database, Stack};

const SECONDS: u64 = 2;
/// Linux counts a process's time in hundredths of a second.
pub const TICKS_PER_SECOND: f64 = 100.0;

pub async fn of_a_key(report: &mut Report) {
    for (clients, who) in [(1, "one client"), (500, "500 clients")] {
        let plain = Work { clients, ..HOT };
        let name = format!("Processor time of an edit with `Idempotency-Key`, {who}");
        let works = [Work { keyed: true, ..plain }, plain];
        compare(report, (&name, "one without"), works, 1.25).await;
    }
}

pub async fn of_a_large_config(report: &mut Report) {
    for (clients, who) in [(1, "one client"), (50, "50 clients")] {
        let small = Work { clients, ..HOT };
        let name = format!("Processor time of an edit to a 200 KB config, {who}");
        let works = [Work { bulk_bytes: 198_000, ..small }, small];
        compare(report, (&name, "a 2 KB one's"), works, 2.0).await;
    }
}

async fn compare(report: &mut Report, (name, beside): (&str, &str), works: [Work; 2], most: f64) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let stack = Stack::start(database, 1, &[]).await;
        let pair = async || [cost(&stack, works[0]).await, cost(&stack, works[1]).await];
        let pairs = three_times(pair).await;
        report.times(&format!("{name}, {database:?}"), beside, &pairs, Target::AtMost(most));
        report.note_memory(&stack.nodes[0]);
    }
}

/// In milliseconds for each edit, of the node and its database together.
async fn cost(stack: &Stack, work: Work) -> f64 {
    let (editors, mut ticks) = (work.prepare(&stack.client, &stack.addresses()).await, 0);
    let (measured, editors) = load::run(editors, async {
        let before = ticks_of_servers();
        seconds(SECONDS).await;
        ticks = ticks_of_servers() - before;
    })
    .await;
    check_history(&stack.client, &editors).await;
    ticks as f64 / TICKS_PER_SECOND * 1000.0 / (measured.per_second * SECONDS as f64)
}

/// Of every process that this one has started, and of theirs, those that have ended included.
fn ticks_of_servers() -> u64 {
    let mut children: HashMap<u64, Vec<(u64, u64)>> = HashMap::new();
    for process in std::fs::read_dir("/proc").unwrap().flatten() {
        let id = process.file_name().to_string_lossy().parse();
        let (Ok(id), Ok(stat)) = (id, std::fs::read_to_string(process.path().join("stat"))) else {
            continue;
        };
        let fields: Vec<&str> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
        let number = |index: usize| fields[index].parse::<u64>().unwrap();
        children.entry(number(1)).or_default().push((id, (11..15).map(number).sum()));
    }
    let (mut parents, mut total) = (vec![u64::from(std::process::id())], 0);
    while let Some(parent) = parents.pop() {
        for (id, ticks) in children.remove(&parent).unwrap_or_default() {
            parents.push(id);
            total += ticks;
        }
    }
    total
}
