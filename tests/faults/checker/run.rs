//! A run from start to verdict: its clients, their work through the faults, and the checks.

use std::rc::Rc;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::json;

use super::clients::Habit;
use super::evidence::first_config;
use super::ledger::{Span, Template};
use super::operator::Operator;
use super::report::Report;
use super::room_evidence::RoomEvidence;
use super::sale::{FIRST_STOCK, SaleEvidence};
use super::workload::{SCHEMA, SCHEMA_PATH, Workload, schema};
use super::{checks, collect};
use crate::cluster::Cluster;
use crate::support::client::Client;
use crate::support::eventually;

const SCHEMAS: [&str; 6] = ["any", "any", "any", "any", "any", SCHEMA];

/// Each client's habit, and its template or room. Holders keep to two templates, so that the others are busy
/// rather than refused, and the first has a crowd so that its edits form groups. Only the last
/// room is cleared, so that the first one's counter must add up.
const CLIENTS: &[(Habit, &[Template])] = &[
    (Habit::Append, &[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5]),
    (Habit::Increment, &[0, 0, 1, 1, 3]),
    (Habit::EditTwo, &[0, 1, 2]),
    (Habit::Hold, &[3, 3, 4]),
    (Habit::Upload, &[0, 0, 0, 3, 3, 4]),
    (Habit::Publish, &[1, 1, 1]),
    (Habit::Tighten, &[5, 5]),
    (Habit::Host, &[0, 0, 1, 1, 2, 2]),
    (Habit::Count, &[0, 0, 0]),
    (Habit::Found, &[0]),
    (Habit::Clear, &[2]),
    (Habit::Claim, &[0, 0, 0]),
    (Habit::Restock, &[0]),
];

pub struct Checker {
    workload: Rc<Workload>,
    operators: Vec<(Habit, Operator)>,
}

impl Checker {
    /// `crowd` more clients append to the first three templates.
    pub async fn prepare(cluster: &Cluster, urls: Vec<String>, seed: u64, crowd: usize) -> Self {
        let admin = &cluster.admins[0];
        admin.put(SCHEMA_PATH).json(schema(0, 1)).await.expect(201);
        let mut templates = Vec::new();
        for schema in SCHEMAS {
            templates.push(admin.create(schema, json!(first_config())).await);
        }
        let theme = || admin.live_theme(json!({"customizable": ["/extensions"]}));
        let themes = vec![theme().await, theme().await, theme().await];
        let edition = format!("templates/{}/edition", theme().await);
        admin.put(&edition).json(json!({"stock": FIRST_STOCK})).await.expect(201);
        let workload =
            Rc::new(Workload { templates, themes, edition, urls, ..Workload::default() });
        let habits =
            CLIENTS.iter().flat_map(|(habit, homes)| homes.iter().map(|home| (*habit, *home)));
        let crowd = (0..crowd).map(|number| (Habit::Append, number % 3));
        let mut operators = Vec::new();
        for (number, (habit, home)) in habits.chain(crowd).enumerate() {
            let token =
                admin.post("tokens").json(json!({"name": "operator", "role": habit.role()})).await;
            let mut client: Client = admin.clone();
            client.token = token.expect(201)["token"].as_str().map(str::to_owned);
            operators.push((habit, Operator::new(number, home, &client, workload.clone(), seed)));
        }
        Self { workload, operators }
    }

    /// Works until `faults` has ended, and after that until every client has been answered again.
    pub async fn work_through<T>(&self, faults: impl Future<Output = T>) -> T {
        let clients = self.operators.iter().map(|(habit, operator)| Box::pin(habit.keep(operator)));
        let director = async {
            let result = faults.await;
            self.workload.calm_after.set(Some(self.workload.last_mark.get()));
            for (habit, operator) in &self.operators {
                let what =
                    format!("a {habit:?} client of template or room {} works again", operator.home);
                eventually(&what, async || operator.has_resumed()).await;
            }
            result
        };
        tokio::join!(clients.collect::<FuturesUnordered<_>>().count(), director).1
    }

    /// The database has lost what was written in `span`.
    pub fn excuse(&self, span: Span) {
        self.workload.ledger.borrow_mut().taken_back.push(span);
    }

    /// How many writes have been answered.
    pub fn answers(&self) -> usize {
        self.workload.answered.get()
    }

    /// It fails only if the answers stop.
    pub async fn has_answers(&self, wanted: usize) {
        while let so_far = self.answers()
            && so_far < wanted
        {
            eventually("another write is answered", async || self.answers() > so_far).await;
        }
    }

    /// Fails the test with every kind of violation that it finds.
    pub async fn judge(self, cluster: &Cluster) -> Report {
        let Workload { templates, themes, edition, ledger, rooms, sale, .. } = &*self.workload;
        let (ledger, mut rooms, sale) = (ledger.take(), rooms.take(), sale.take());
        let (mut evidence, of_rooms, of_sale) = tokio::join!(
            collect::collect(&cluster.admins[0], templates),
            RoomEvidence::collect(&cluster.admins, themes, &rooms),
            SaleEvidence::collect(&cluster.admins[0], edition),
        );
        let mut findings = checks::check(&ledger, &mut evidence);
        checks::check_rooms(&ledger, &mut rooms, &of_rooms, &mut findings);
        checks::check_claims(&ledger, &sale, &of_sale, &mut findings);
        let report = Report::new((&ledger, &rooms, &sale), &evidence, findings);
        assert!(report.is_clean(), "\n{report}");
        for (template, history) in templates.iter().zip(&evidence.histories) {
            for admin in &cluster.admins {
                collect::assert_agrees(admin, template, history).await;
            }
        }
        cluster.nodes[0].stdout_of(&["verify"]).await;
        for node in &cluster.nodes {
            assert!(!node.process.log().contains("panicked"));
        }
        report
    }
}
