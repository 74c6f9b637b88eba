//! What one edit would change in the working copy.

use crate::assets::file_set::FileEdit;
use crate::editing::UpdatedVariant;
use crate::merge::Change;
use crate::model::{AssetPath, BadLineage, Lineage, Renamed, Skipped, Warning};

#[derive(Default)]
pub struct Proposal {
    pub changes: Vec<Change>,
    pub files: Vec<FileEdit>,
    /// Files that the edit changes in its base, and that have been changed in the same way since.
    pub agreed: Vec<AssetPath>,
    pub renamed: Option<Renamed>,
    pub slug: Option<String>,
    /// Files of the edit that the merge leaves out, where the sender should be told.
    pub skipped: Vec<Skipped>,
    /// Those that only the merge can tell.
    pub warnings: Vec<Warning>,
    /// If it changes. It changes to `None` when the template is detached.
    pub lineage: Option<Option<Lineage>>,
    /// What is no longer the variant's own.
    pub reset: Vec<String>,
    pub update: Option<Box<UpdatedVariant>>,
}

impl Proposal {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.files.is_empty()
            && self.renamed.is_none()
            && self.slug.is_none()
            && self.lineage.is_none()
    }

    pub fn set_lineage(
        &mut self,
        now: Option<&Lineage>,
        next: Option<Lineage>,
    ) -> Result<(), BadLineage> {
        if next.as_ref() != now {
            self.lineage = Some(next.map(Lineage::checked).transpose()?);
        }
        Ok(())
    }
}
