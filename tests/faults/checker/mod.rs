//! The fault checker. Clients edit, hold and upload, and note each outcome as answered, refused
//! or unknown. Afterwards every history is compared with those notes.

mod batch;
mod check;
mod clients;
mod evidence;
mod ledger;
mod operator;
mod report;
mod self_test;

use std::cell::{Cell, RefCell};

use futures_util::future::join_all;

use crate::cluster::Cluster;
use crate::support::eventually;
use clients::Habit;
use ledger::{Ledger, Mark};
use operator::Operator;
pub use report::Report;

const TEMPLATES: usize = 5;

/// Each client's habit and template. Holders keep to the last two templates, so that the others
/// are busy rather than refused, and the first has a crowd so that its edits form groups.
const CLIENTS: &[(Habit, &[usize])] = &[
    (Habit::Append, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4]),
    (Habit::Increment, &[0, 0, 1, 1, 3]),
    (Habit::EditTwo, &[0, 1, 2]),
    (Habit::Hold, &[3, 3, 4]),
    (Habit::Upload, &[0, 0, 3, 4]),
];

/// What all clients share. They run in one task.
struct Workload {
    templates: Vec<String>,
    /// Where clients reach the nodes.
    urls: Vec<String>,
    ledger: RefCell<Ledger>,
    last_mark: Cell<Mark>,
    /// For each client, the mark of its last answered write.
    progress: Vec<Cell<Mark>>,
    stopping: Cell<bool>,
}

pub struct Checker {
    workload: Workload,
    operators: Vec<(Habit, Operator)>,
}

impl Checker {
    /// `crowd` more clients append to the first three templates.
    pub async fn prepare(cluster: &Cluster, urls: Vec<String>, seed: u64, crowd: usize) -> Self {
        let admin = &cluster.admins[0];
        let templates =
            join_all((0..TEMPLATES).map(|_| admin.create("any", check::first_config())));
        let editor = cluster.nodes[0].client("operator", "editor").await;
        let habits =
            CLIENTS.iter().flat_map(|(habit, homes)| homes.iter().map(|home| (*habit, *home)));
        let operators: Vec<_> = habits
            .chain((0..crowd).map(|number| (Habit::Append, number % 3)))
            .enumerate()
            .map(|(number, (habit, home))| {
                (habit, Operator::new(number, home, editor.clone(), seed))
            })
            .collect();
        let workload = Workload {
            templates: templates.await,
            urls,
            ledger: RefCell::default(),
            last_mark: Cell::new(0),
            progress: vec![Cell::new(0); operators.len()],
            stopping: Cell::new(false),
        };
        Self { workload, operators }
    }

    /// Works until `faults` has ended, and after that until every client has been answered again.
    pub async fn work_through<T>(&self, faults: impl Future<Output = T>) -> T {
        let workload = &self.workload;
        let clients = self.operators.iter().map(|(habit, operator)| habit.keep(operator, workload));
        let director = async {
            let result = faults.await;
            let calm = workload.last_mark.get();
            let all_resumed = async || workload.progress.iter().all(|mark| mark.get() > calm);
            eventually("every client works again after the faults", all_resumed).await;
            workload.stopping.set(true);
            result
        };
        tokio::join!(join_all(clients), director).1
    }

    pub async fn has_answers(&self, count: usize) {
        let answers = || Report::count_answered_edits(&self.workload.ledger.borrow());
        eventually("enough edits are answered", async || answers() >= count).await;
    }

    /// Fails the test with every kind of violation that it finds.
    pub async fn judge(self, cluster: &Cluster) -> Report {
        let histories = evidence::collect(&cluster.admins[0], &self.workload.templates).await;
        let ledger = self.workload.ledger.into_inner();
        let report = Report::new(&ledger, &histories, check::check(&ledger, &histories));
        assert!(report.is_clean(), "{report}");
        for (template, history) in self.workload.templates.iter().zip(&histories) {
            for admin in &cluster.admins {
                assert_eq!(admin.read(template).await.1, history.config, "the nodes disagree");
            }
        }
        cluster.nodes[0].stdout_of(&["verify"]).await;
        report
    }
}
