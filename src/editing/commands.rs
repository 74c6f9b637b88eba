//! The edits that are worked out from history: rename, restore, undo and deleting a file.

use super::{ConfigEdit, Edit, Edited, Editor, Origin, Writer};
use crate::assets::file_set::FileEdit;
use crate::model::{AssetPath, Base, Code, Result, Revision, TemplateId};

impl Editor {
    pub async fn rename(&self, id: TemplateId, name: &str, writer: Writer) -> Result<Edited> {
        let name = Some(self.0.limits.name(name)?);
        self.submit(Edit { name, ..Edit::new(id, writer, Origin::Rename, ConfigEdit::Keep) }).await
    }

    /// Writes the config and files of `revision`, merged like a `PUT`.
    pub async fn restore(
        &self,
        id: TemplateId,
        revision: Revision,
        writer: Writer,
    ) -> Result<Edited> {
        if let Some(answer) = self.repeat(id, &writer).await? {
            return Ok(answer);
        }
        let seen = self.seen(id, writer.base).await?;
        self.submit(self.going_back(id, seen, revision, writer, Origin::Restore(revision)).await?)
            .await
    }

    /// Takes back what `revision` changed, with that revision as the base.
    pub async fn undo(&self, id: TemplateId, revision: Revision, writer: Writer) -> Result<Edited> {
        if let Some(answer) = self.repeat(id, &writer).await? {
            return Ok(answer);
        }
        if self.0.history.resolve(id, Some(revision)).await? == 1 {
            return Err(Code::WrongState.because(
                "Revision 1 made the template, and cannot be undone. Trash the template instead.",
            ));
        }
        let writer = Writer { base: Base::Merge(revision), ..writer };
        let edit =
            self.going_back(id, revision, revision - 1, writer, Origin::Undo(revision)).await?;
        let name =
            self.0.history.entry(id, revision).await?.details.renamed.map(|renamed| renamed.before);
        self.submit(Edit { name, ..edit }).await
    }

    pub async fn delete_asset(
        &self,
        id: TemplateId,
        path: AssetPath,
        writer: Writer,
    ) -> Result<Edited> {
        if let Some(answer) = self.repeat(id, &writer).await? {
            return Ok(answer);
        }
        self.0.history.asset(id, Some(self.seen(id, writer.base).await?), &path).await?;
        let edit = Edit::new(id, writer, Origin::DeleteAsset, ConfigEdit::Keep);
        self.submit(edit.with_files(vec![FileEdit { path, wanted: None }])).await
    }

    /// Comes first, since what the edit was worked out from may be gone by the time it is repeated.
    async fn repeat(&self, id: TemplateId, writer: &Writer) -> Result<Option<Edited>> {
        match self.0.store.earlier_outcome(writer.key.as_ref()).await? {
            Some(outcome) => self.0.rebuild(id, outcome).await.map(Some),
            None => Ok(None),
        }
    }

    /// The revision whose files the writer is taken to have seen.
    async fn seen(&self, id: TemplateId, base: Base) -> Result<Revision> {
        let current = self.0.history.resolve(id, None).await?;
        let seen = base.revision().unwrap_or(current);
        if !(1..=current).contains(&seen) {
            base.check(current)?;
        }
        Ok(seen)
    }

    /// The edit that turns revision `from` into revision `to`.
    async fn going_back(
        &self,
        id: TemplateId,
        from: Revision,
        to: Revision,
        writer: Writer,
        origin: Origin,
    ) -> Result<Edit> {
        let config = self.0.history.state(id, to).await?.config;
        let differences = self.0.history.diff(id, Some(from), Some(to)).await?.files;
        let files = differences
            .into_iter()
            .map(|file| FileEdit { path: file.path, wanted: file.after })
            .collect();
        let edit = Edit::new(id, writer, origin, ConfigEdit::Replace(config.to_value()?));
        Ok(edit.with_files(files).weighing(config.as_str().len()))
    }
}
