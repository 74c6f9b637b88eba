//! A made-up run on one template. Each write is sent ten milliseconds after the last.

use crate::checker::checks::{Violation, check};
use crate::checker::evidence::{Change, Entry, Evidence, Head, History, first_config};
use crate::checker::ledger::{Kind, Ledger, Mark, Millis, Outcome, Revision, Span, Write};

pub struct Case {
    pub ledger: Ledger,
    pub evidence: Evidence,
}

pub fn at(revision: Revision) -> Outcome {
    Outcome::Answered(vec![revision])
}

pub fn done() -> Outcome {
    Outcome::Answered(Vec::new())
}

pub fn refused(code: &str) -> Outcome {
    Outcome::Refused(code.into())
}

/// The middle of the request with this mark.
pub fn time_of(mark: Mark) -> Millis {
    mark as Millis * 10
}

pub fn span_of(mark: Mark) -> Span {
    Span { from: time_of(mark) - 2, to: time_of(mark) + 2 }
}

impl Case {
    pub fn new() -> Self {
        let entries = vec![Entry { revision: 1, ..Entry::default() }];
        let head = Head { revision: 1, config: first_config(), live_revision: None };
        let histories = vec![History { entries, head, ..History::default() }];
        Self { ledger: Ledger::default(), evidence: Evidence { histories, schema: 0 } }
    }

    pub fn history(&mut self) -> &mut History {
        &mut self.evidence.histories[0]
    }

    /// Notes a write. Marks count from 1.
    pub fn sent(&mut self, kind: Kind, base: Option<Revision>, outcome: Outcome) -> Mark {
        let mark = self.ledger.writes.len() as Mark + 1;
        let (templates, span) = (vec![(0, base)], span_of(mark));
        self.ledger.writes.push(Write { mark, kind, templates, span, outcome });
        mark
    }

    pub fn add_revision(&mut self, entry: Entry) -> &mut Entry {
        let history = self.history();
        history.head.revision += 1;
        history.entries.push(Entry { revision: history.head.revision, ..entry });
        history.entries.last_mut().unwrap()
    }

    pub fn set(&mut self, field: &str, after: Vec<u64>) -> &mut Entry {
        let before = self.history().head.config.insert(field.into(), after.clone());
        let changes = vec![Change { path: format!("/{field}"), before, after }];
        self.add_revision(Entry { changes, ..Entry::default() })
    }

    pub fn append(&mut self, mark: Mark) -> &mut Entry {
        let after = [&self.history().head.config["recent"][1..], &[mark]].concat();
        self.set("recent", after)
    }

    pub fn found(&mut self) -> Vec<Violation> {
        check(&self.ledger, &mut self.evidence).0.into_keys().collect()
    }
}
