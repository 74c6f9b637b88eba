//! The edits that are worked out from history: restore, undo and deleting a file. And the answer
//! that an edit got, for a repeat of it.

use super::{
    ConfigEdit, Edit, Edited, Editor, Error, Origin, Outcome, Result, VariantError, Writer,
};
use crate::assets::file_set::FileEdit;
use crate::model::{AssetPath, BadBase, Base, Revision, RevisionKind, TemplateId};
use crate::store::{self, Store};
use crate::templates::History;

pub struct Commands<'a> {
    pub editor: &'a Editor,
    pub history: &'a History,
    pub store: &'a Store,
}

impl Commands<'_> {
    /// Writes the config and files of `revision`, merged like a `PUT`.
    pub async fn restore(
        &self,
        id: TemplateId,
        revision: Revision,
        writer: Writer,
    ) -> Result<Edited> {
        let seen = self.seen(id, writer.base).await?;
        let edit = self.going_back(id, (seen, revision), writer, Origin::Restore(revision)).await?;
        self.editor.submit(edit).await
    }

    /// Takes back what `revision` changed, with that revision as the base.
    pub async fn undo(&self, id: TemplateId, revision: Revision, writer: Writer) -> Result<Edited> {
        if self.history.resolve(id, Some(revision)).await? == 1 {
            return Err(Error::UndoesCreation);
        }
        let entry = self.history.entry(id, revision).await?;
        if entry.kind == RevisionKind::SetParent {
            return Err(VariantError::UndoesParent.into());
        }
        let (previous, name) =
            (entry.previous(), entry.details.renamed.map(|renamed| renamed.before));
        drop(entry.changes);
        let writer = Writer { base: Base::Merge(revision), ..writer };
        let edit =
            self.going_back(id, (revision, previous), writer, Origin::Undo(revision)).await?;
        self.editor.submit(Edit { name, ..edit }).await
    }

    pub async fn delete_asset(
        &self,
        id: TemplateId,
        path: AssetPath,
        writer: Writer,
    ) -> Result<Edited> {
        self.history.listed_asset(id, Some(self.seen(id, writer.base).await?), &path).await?;
        let edit = Edit::new(id, writer, Origin::DeleteAsset, ConfigEdit::Keep);
        self.editor.submit(edit.with_files(vec![FileEdit { path, wanted: None }])).await
    }

    pub async fn answer_again(&self, id: TemplateId, outcome: Outcome) -> Result<Edited> {
        let Outcome::Edited { revision, changed } = outcome else {
            return Err(store::Error::KeyTaken.into());
        };
        let state = self.history.state(id, revision).await?;
        let changes = match changed {
            true => self.history.entry(id, revision).await?.parse_changes()?,
            false => Vec::new(),
        };
        let changed = changes.into_iter().map(|change| change.path).collect();
        Ok(Edited {
            revision,
            assets_revision: state.assets_revision,
            changed,
            config: state.config,
            update: None,
        })
    }

    /// The revision whose files the writer is taken to have seen.
    async fn seen(&self, id: TemplateId, base: Base) -> Result<Revision> {
        let current = self.history.resolve(id, None).await?;
        base.check(current)?;
        match base {
            Base::Merge(base) if self.store.stamp_of(id, base).await?.is_none() => {
                Err(BadBase::Unknown { base, current }.into())
            }
            _ => Ok(base.revision().unwrap_or(current)),
        }
    }

    /// The edit that turns revision `from` into revision `to`.
    async fn going_back(
        &self,
        id: TemplateId,
        (from, to): (Revision, Revision),
        writer: Writer,
        origin: Origin,
    ) -> Result<Edit> {
        let config = self.history.state(id, to).await?.config;
        let differences = self.store.asset_differences(id, from, to).await?;
        let files = differences.into_iter().map(|(path, (_, wanted))| FileEdit { path, wanted });
        Ok(Edit::new(id, writer, origin, ConfigEdit::Replace(config)).with_files(files.collect()))
    }
}
