//! Reads which releases are live now. The requests that arrive while a query runs share the next one.

use crate::groups::{Queue, Worker};
use crate::model::{TemplateId, Term};
use crate::shares::PATIENCE;
use crate::store::{Error, Result, Stamps, Store};

const QUERIES_AT_ONCE: usize = 2;

#[derive(Clone)]
pub(super) struct LiveTerms(Queue<Query>);

impl LiveTerms {
    pub fn start(store: &Store) -> Self {
        let queries = [(); QUERIES_AT_ONCE].map(|()| Query(store.clone()));
        Self(Queue::start(8 * Query::LARGEST_GROUP, queries))
    }

    pub async fn of(&self, id: TemplateId) -> Result<Option<(Term, Stamps)>> {
        let term = tokio::time::timeout(PATIENCE, self.0.ask(id)).await;
        term.ok().flatten().unwrap_or(Err(Error::Unreachable))
    }
}

struct Query(Store);

impl Worker for Query {
    type Job = TemplateId;
    type Answer = Result<Option<(Term, Stamps)>>;
    const LARGEST_GROUP: usize = 256;
    const SKIPS_ABANDONED: bool = true;

    async fn answer(&mut self, ids: &[TemplateId]) -> Vec<Self::Answer> {
        match self.0.live_terms(ids).await {
            Ok(live) => ids.iter().map(|id| Ok(live.get(id).copied())).collect(),
            Err(error) => vec![Err(error); ids.len()],
        }
    }
}
