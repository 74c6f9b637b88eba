//! Updates a parent's variants, all or none, and turns a reset into an edit.

use super::{Error, Result};
use crate::accounts::{Action, Resource, authorize, visible};
use crate::editing::{
    self, ConfigEdit, Edit, Editor, Origin, Outcome, Update, UpdatedVariant, VariantError, Writer,
    Writers,
};
use crate::merge::Own;
use crate::model::{
    AssetPath, Caller, Denied, ParentRevision, Problem, Revision, TemplateId, Visible,
};
use crate::store::{self, FileWrite, ListedVariant, Store};
use crate::templates::History;

/// The variants are listed again only if one is trashed or detached at that very moment.
const MAX_TRIES: usize = 3;

pub struct Variants<'a> {
    pub editor: &'a Editor,
    pub history: &'a History,
    pub store: &'a Store,
}

impl Variants<'_> {
    /// For a caller who can view the parent. It leaves out the variants that they cannot edit.
    /// A dry run is refused as the update would be, but takes no lock and writes nothing.
    pub async fn update(
        &self,
        to: ParentRevision,
        is_dry_run: bool,
        caller: &Caller,
        mut writers: Writers,
    ) -> Result<Vec<UpdatedVariant>> {
        // Whoever holds the parent sends that token with every write, and it has not been lost.
        if !writers.holds.is_empty() {
            let parents = self.store.write_guard(to.id).await?.hold_token();
            writers.holds.retain(|token| Some(*token) != parents);
        }
        for _ in 0..MAX_TRIES {
            self.history.resolve(to.id, Some(to.revision)).await?;
            let variants = self.editable(to.id, caller).await?;
            let Some(oldest) = variants.iter().map(|variant| variant.follows).min() else {
                if writers.key.is_some() {
                    let nothing = Outcome::UpdatedVariants(Vec::new());
                    self.store.begin().await?.commit_once(writers.key, &nothing).await?;
                }
                return Ok(Vec::new());
            };
            let bytes_each = self.bytes_each(to, oldest).await?;
            let variants = variants.into_iter().map(|variant| variant.id).collect();
            let update = Update { to, variants, bytes_each, is_dry_run };
            match self.editor.update_variants(update, writers.clone()).await {
                Err(editing::Error::In(_, cause)) if has_left(&cause) => {}
                Err(editing::Error::In(template, cause)) => {
                    return Err(match *cause {
                        editing::Error::Store(error) => error.into(),
                        cause => self.stopped_by(template, cause.into()).await?,
                    });
                }
                answer => return Ok(answer?),
            }
        }
        Err(editing::Error::Busy.into())
    }

    /// Whoever can view some variants and edit none is refused, and not told that all went well.
    async fn editable(&self, parent: TemplateId, caller: &Caller) -> Result<Vec<ListedVariant>> {
        let may_edit = |variant: &ListedVariant| {
            authorize(
                caller,
                Action::Edit,
                Resource::Template(variant.id, Some(&variant.collection)),
            )
        };
        let mut variants = self.store.variants(parent, &visible(caller)).await?;
        let newest = variants.first().map(|variant| (variant.id, may_edit(variant)));
        variants.retain(|variant| may_edit(variant).is_ok());
        match newest {
            Some((id, Err(refusal))) if variants.is_empty() => {
                Err(self.stopped_by(id, refusal.into()).await?)
            }
            _ => Ok(variants),
        }
    }

    /// About the most that the update adds to a variant which follows revision `from`.
    async fn bytes_each(&self, to: ParentRevision, from: Revision) -> Result<usize> {
        let config = self.history.state(to.id, to.revision).await?.config;
        let files = self.store.asset_differences(to.id, from, to.revision).await?;
        Ok(config.as_str().len() + files.len() * FileWrite::BYTES_PER_FILE)
    }

    async fn stopped_by(&self, template: TemplateId, cause: Problem) -> Result<Error> {
        let named = self.store.template_names(&[template], &Visible::All).await?.pop();
        let (name, cause) = (named.map(|(_, name)| name), Box::new(cause));
        Ok(Error::Stopped { template, name: name.unwrap_or_default(), cause })
    }

    /// The edit that has these fields and files, or all in these sections and folders, follow the
    /// parent again.
    pub fn reset(
        id: TemplateId,
        paths: Vec<String>,
        writer: Writer,
        visible: Visible,
    ) -> Result<Edit> {
        let normalised = |path: String| match Own::is_field(&path) {
            true => Ok(path),
            false => match path.parse::<AssetPath>() {
                Ok(file) => Ok(file.to_string()),
                Err(reason) => Err(Error::BadPath { path, reason }),
            },
        };
        let reset = paths.into_iter().map(normalised).collect::<Result<Vec<_>>>()?;
        if reset.is_empty() {
            return Err(Error::NoPaths);
        }
        Ok(Edit { reset, visible, ..Edit::new(id, writer, Origin::Reset, ConfigEdit::Keep) })
    }
}

/// Whether the refusal only says that the template is no longer one of the variants.
fn has_left(refusal: &editing::Error) -> bool {
    use editing::Error;
    matches!(
        refusal,
        Error::Variant(VariantError::ParentChanged)
            | Error::Denied(Denied::NoTemplate(_))
            | Error::Store(store::Error::NoTemplate(_))
    )
}
