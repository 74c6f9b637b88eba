//! What a commit adds to history: each revision's changes, and a full snapshot now and then.

use super::entities::{revision, revision_text};
use super::revision_texts::{CHANGES, SNAPSHOT};
use super::{Result, Transaction};
use crate::merge::sketch_of_changes;
use crate::model::{
    Actor, Config, Revision, RevisionDetails, RevisionKind, Stamp, TemplateId, Timestamp,
};

#[derive(Clone, Debug)]
pub struct NewRevision {
    pub revision: Revision,
    pub stamp: Stamp,
    pub assets_revision: Revision,
    pub author: Actor,
    pub at: Timestamp,
    pub kind: RevisionKind,
    pub details: RevisionDetails,
    /// A JSON list of [`Change`](crate::merge::Change)s.
    pub changes: String,
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub name: String,
    pub config: Config,
}

impl Snapshot {
    /// There is one at least this often, and one after each gap in the numbers.
    pub const INTERVAL: Revision = 128;
}

impl NewRevision {
    fn to_row(&self, template: TemplateId) -> Result<revision::Model> {
        let details = (self.details != RevisionDetails::default())
            .then(|| serde_json::to_string(&self.details));
        Ok(revision::Model {
            template,
            revision: self.revision,
            stamp: self.stamp,
            assets_revision: self.assets_revision,
            author: self.author.name.to_string(),
            author_id: self.author.id,
            at: self.at,
            kind: self.kind,
            details: details.transpose()?,
            changes: match CHANGES.is_long(&self.changes) {
                true => sketch_of_changes(&self.changes)?,
                false => self.changes.clone(),
            },
            name: self.snapshot.as_ref().map(|snapshot| snapshot.name.clone()),
            snapshot: self.config().filter(|it| !SNAPSHOT.is_long(it)).map(str::to_owned),
        })
    }

    /// What [`Self::to_row`] leaves out, if anything.
    fn long_texts(&self, template: TemplateId) -> Option<revision_text::Model> {
        let changes = CHANGES.is_long(&self.changes).then(|| self.changes.clone());
        let snapshot = self.config().filter(|it| SNAPSHOT.is_long(it)).map(str::to_owned);
        let has_any = changes.is_some() || snapshot.is_some();
        let revision = self.revision;
        has_any.then_some(revision_text::Model { template, revision, changes, snapshot })
    }

    fn config(&self) -> Option<&str> {
        self.snapshot.as_ref().map(|snapshot| snapshot.config.as_str())
    }
}

impl Transaction {
    pub(super) async fn insert_revisions(&self, new: &[(TemplateId, &NewRevision)]) -> Result<()> {
        let rows = new.iter().map(|(id, it)| it.to_row(*id)).collect::<Result<_>>()?;
        self.insert_all::<revision::ActiveModel>(rows).await?;
        let texts = new.iter().filter_map(|(id, it)| it.long_texts(*id)).collect();
        Ok(self.insert_all::<revision_text::ActiveModel>(texts).await?)
    }
}
