//! Collects the figures for `docs/performance.md`, and prints them as tables.

use std::fmt::Write;

use crate::chart;
use crate::load::{Measured, seconds};
use crate::support::node::Node;

const SALE_COLUMNS: &str = "Failover | Server | Stock | Oversold | Doubled | Lost | Stranded";

#[derive(Clone, Copy)]
pub struct Run {
    pub measured: Measured,
    pub peak_mib: f64,
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

#[derive(Default)]
pub struct Report {
    targets: String,
    runs: String,
    times: String,
    pub locks: String,
    pub sales: String,
    peak_mib: f64,
    /// For the chart: the work, our rate and the baseline's.
    rates: Vec<(String, f64, f64)>,
}

pub async fn three_times<T>(mut run: impl AsyncFnMut() -> T) -> Vec<T> {
    vec![run().await, run().await, run().await]
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// To about three digits.
pub fn figure(value: f64) -> String {
    match value {
        _ if value.is_nan() => "none".to_owned(),
        1000.0.. => format!("{},{:03}", value.round() as u64 / 1000, value.round() as u64 % 1000),
        _ if value >= 100.0 || value.fract() == 0.0 => format!("{value:.0}"),
        10.0.. => format!("{value:.1}"),
        0.1.. => format!("{value:.2}"),
        _ => format!("{value:.3}"),
    }
}

fn memory_mib(process: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
}

pub fn peak_mib(process: u32) -> f64 {
    memory_mib(process, "VmHWM:")
}

pub fn add_row(table: &mut String, cells: impl IntoIterator<Item = String>) {
    let row = cells.into_iter().collect::<Vec<_>>().join(" | ");
    eprintln!("{row}");
    writeln!(table, "| {row} |").unwrap();
}

impl Report {
    /// Each ratio is taken within one run, and their median is reported.
    pub fn ratio(
        &mut self,
        work: &str,
        what: &str,
        ratios: impl IntoIterator<Item = f64>,
        target: Target,
    ) {
        let ratios: Vec<f64> = ratios.into_iter().collect();
        let [least, most] =
            [f64::min, f64::max].map(|pick| figure(ratios.iter().copied().reduce(pick).unwrap()));
        self.target(work, what, median(ratios), format!("{least} to {most}"), target);
    }

    pub fn worst(
        &mut self,
        work: &str,
        what: &str,
        values: impl IntoIterator<Item = f64>,
        target: Target,
    ) {
        self.target(
            work,
            what,
            values.into_iter().fold(0.0, f64::max),
            "the worst".to_owned(),
            target,
        );
    }

    fn target(&mut self, work: &str, what: &str, value: f64, range: String, target: Target) {
        let verdict = |met| if met { "met" } else { "**missed**" };
        let target = match target {
            Target::AtLeast(least) => format!("≥ {least}, {}", verdict(value >= least)),
            Target::AtMost(most) => format!("≤ {most}, {}", verdict(value <= most)),
            Target::None => String::new(),
        };
        add_row(
            &mut self.targets,
            [work.to_owned(), what.to_owned(), figure(value), range, target],
        );
    }

    pub fn runs<const N: usize>(&mut self, work: &str, servers: [&str; N], runs: &[[Run; N]]) {
        let of = |server: usize, pick: fn(&Run) -> f64| {
            median(runs.iter().map(|run| pick(&run[server])))
        };
        let rate: fn(&Run) -> f64 = |run| run.measured.per_second;
        for (index, server) in servers.into_iter().enumerate() {
            let picks = [
                rate,
                |run| run.measured.p50_ms,
                |run| run.measured.p99_ms,
                |run| run.measured.refusals,
                |run| run.peak_mib,
            ];
            add_row(
                &mut self.runs,
                [work, server]
                    .map(str::to_owned)
                    .into_iter()
                    .chain(picks.map(|pick| figure(of(index, pick)))),
            );
            if server.starts_with("Themekeep") {
                runs.iter().for_each(|run| self.peak_mib = self.peak_mib.max(run[index].peak_mib));
            }
        }
        if servers[1] == "baseline" {
            self.rates.push((work.to_owned(), of(0, rate), of(1, rate)));
        }
    }

    /// Reports pairs of times in milliseconds, and the first of each over the second.
    pub fn times(&mut self, work: &str, beside: &str, pairs: &[[f64; 2]], target: Target) {
        let [ours, other] = [0, 1].map(|side| figure(median(pairs.iter().map(|pair| pair[side]))));
        add_row(&mut self.times, [work.to_owned(), ours, beside.to_owned(), other]);
        self.ratio(
            work,
            &format!("time ÷ {beside}"),
            pairs.iter().map(|[ours, other]| ours / other),
            target,
        );
    }

    pub fn note_memory(&mut self, node: &Node) {
        self.peak_mib = self.peak_mib.max(peak_mib(node.process.id()));
    }

    pub async fn finish(mut self) {
        let idle = Node::start(&[]).await;
        seconds(3).await;
        self.worst(
            "Memory",
            "MiB, idle",
            [memory_mib(idle.process.id(), "VmRSS:")],
            Target::AtMost(40.0),
        );
        // The rest is pages of the binary, which the system shares and can take back.
        let own = memory_mib(idle.process.id(), "RssAnon:");
        self.worst("Memory", "MiB, idle, without the program's code", [own], Target::None);
        self.worst("Memory", "MiB, peak of any node above", [self.peak_mib], Target::AtMost(150.0));
        for (head, rows) in [
            ("Work | Measure | Result | Over three runs | Target", &self.targets),
            ("Work | Server | Per second | p50 ms | p99 ms | Refusals | Peak MiB", &self.runs),
            ("Work | ms | Beside | ms", &self.times),
            (crate::locks::COLUMNS, &self.locks),
            (SALE_COLUMNS, &self.sales),
        ] {
            if !rows.is_empty() {
                println!("\n| {head} |\n|{}\n{rows}", "---|".repeat(head.split('|').count()));
            }
        }
        let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/performance.svg");
        std::fs::write(file, chart::bars(&self.rates)).unwrap();
        println!("The chart is {file}");
    }
}
