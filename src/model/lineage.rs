//! A variant's tie to its parent, and the bounds on such ties.

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Code, Problem, Revision, TemplateId};
use crate::merge::Own;

/// The revision of its parent that a variant follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct ParentRevision {
    pub id: TemplateId,
    #[schema(value_type = i64)]
    pub revision: Revision,
}

/// Outside `own`, a variant has the config and the files of `parent`. Only a revision changes this.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineage {
    pub parent: ParentRevision,
    pub own: Own,
}

/// The template that a variant follows.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Parent {
    pub id: TemplateId,
    pub name: String,
    /// The one that the variant was last brought up to.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// What the variant has changed: JSON Pointers to fields or sections, and the paths of files.
    #[schema(value_type = Vec<String>)]
    pub own: Own,
}

impl Lineage {
    pub const MAX_OWN_BYTES: usize = 256 << 10;

    pub fn checked(self) -> Result<Self, BadLineage> {
        if self.own.bytes() > Self::MAX_OWN_BYTES { Err(BadLineage::OwnsTooMuch) } else { Ok(self) }
    }

    pub fn named(self, name: String) -> Parent {
        Parent { id: self.parent.id, name, revision: self.parent.revision, own: self.own }
    }
}

/// What stands around a template and the parent that it is to have.
pub struct Family {
    /// That parent, its own parent and so on, with the names of those that may be shown.
    pub ancestors: Vec<(TemplateId, Option<String>)>,
    /// The variants that the parent has, those in the trash too.
    pub siblings: u64,
    /// Of variants under the template.
    pub levels_below: usize,
}

impl Family {
    /// As many as one release takes.
    pub const MAX_VARIANTS: u64 = 500;
    pub const MAX_LEVELS: usize = 4;

    pub fn admits(&self, id: TemplateId) -> Result<(), BadLineage> {
        if let Some(place) = self.ancestors.iter().position(|(ancestor, _)| *ancestor == id) {
            let around = [&self.ancestors[place]].into_iter().chain(&self.ancestors[..=place]);
            let shown = around.filter_map(|(_, name)| name.as_ref());
            Err(BadLineage::Loop(shown.map(|name| format!("{name:?}")).collect()))
        } else if self.ancestors.len() + self.levels_below > Self::MAX_LEVELS {
            Err(BadLineage::TooManyLevels)
        } else if self.siblings >= Self::MAX_VARIANTS {
            Err(BadLineage::TooManyVariants)
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum BadLineage {
    #[error("That would make a loop of parents: {}. Choose another parent, or detach one of them first.", .0.join(" follows "))]
    Loop(Vec<String>),
    #[error(
        "Variants of variants go down to {} levels. Choose a parent further up.",
        Family::MAX_LEVELS
    )]
    TooManyLevels,
    #[error(
        "The parent has its limit of {} variants, those in the trash included. Detach or purge one, or use another parent.",
        Family::MAX_VARIANTS
    )]
    TooManyVariants,
    #[error(
        "The parent has the schema {parents:?}, and this template {mine:?}. Choose a parent with the same schema."
    )]
    OtherSchema { mine: String, parents: String },
    #[error("The paths that are this variant's own would be over the limit of {}. Reset some, put them in the parent, or do without a parent.", ByteSize(Lineage::MAX_OWN_BYTES as u64))]
    OwnsTooMuch,
}

impl From<BadLineage> for Problem {
    fn from(error: BadLineage) -> Self {
        let code = match error {
            BadLineage::Loop(_) => Code::ParentLoop,
            BadLineage::TooManyLevels => Code::TooManyLevels,
            BadLineage::TooManyVariants => Code::TooManyVariants,
            BadLineage::OtherSchema { .. } => Code::OtherSchema,
            BadLineage::OwnsTooMuch => Code::TooLarge,
        };
        code.because(error.to_string())
    }
}
