//! Edits to several templates that land together or not at all.
//!
//! Locks and rows are both taken in sorted order, so no two requests can wait for each other.

use std::collections::HashSet;

use tracing::Instrument;

use super::attribution::attribute;
use super::editor::Parts;
use super::group_commit::{Group, Scope};
use super::plan::{Pending, Verdict};
use super::reader::Reader;
use super::{
    ConfigEdit, Edit, Edited, EditedTemplate, Editor, Error, Origin, Result, TemplatePatch, Update,
    UpdatedVariant, Writer, Writers,
};
use crate::cluster::lock::LockKey;
use crate::memory::Extreme;
use crate::model::{Base, Denied, TemplateId};
use crate::store;

/// One template's share of the edit.
type Part = (TemplateId, Base, Origin, ConfigEdit);

impl Editor {
    /// All or none. Each of the holds is presented to the template that it holds.
    pub async fn submit_several(
        &self,
        patches: Vec<TemplatePatch>,
        writers: Writers,
    ) -> Result<Vec<EditedTemplate>> {
        let part = |TemplatePatch { template, base, patch }| {
            (template, Base::Merge(base), Origin::Edit, ConfigEdit::Merge(patch))
        };
        let parts = patches.into_iter().map(part).collect();
        let edited = self.together(parts, writers, 0, Self::commit).await;
        self.0.metrics.count(edited.as_ref().err());
        let revision = |(template, edited): (_, Edited)| EditedTemplate {
            template,
            revision: edited.revision,
        };
        Ok(edited?.into_iter().map(revision).collect())
    }

    /// As [`Self::submit_several`]. An update needs no base, since it takes away nobody's own work.
    pub async fn update_variants(
        &self,
        Update { to, variants, bytes_each, is_dry_run }: Update,
        writers: Writers,
    ) -> Result<Vec<UpdatedVariant>> {
        let part = |id| (id, Base::Latest, Origin::ParentUpdate(to), ConfigEdit::Keep);
        let decide = move |editor: Self, groups: Vec<Group>| async move {
            if is_dry_run {
                return editor.0.group_commit.rehearse(&groups).await;
            }
            let edited = editor.commit(groups).await?.into_iter();
            Ok(edited.filter_map(|(_, edited)| Some(*edited.update?)).collect())
        };
        let parts = variants.into_iter().map(part).collect();
        let updated = self.together(parts, writers, bytes_each, decide).await;
        if !is_dry_run {
            self.0.metrics.count(updated.as_ref().err());
        }
        updated
    }

    /// Runs `decide` once there is room for the configs, and for `bytes_each` more beside each.
    async fn together<T: Send + 'static, F: Future<Output = Result<T>> + Send>(
        &self,
        parts: Vec<Part>,
        writers: Writers,
        bytes_each: usize,
        decide: impl FnOnce(Self, Vec<Group>) -> F + Send + 'static,
    ) -> Result<T> {
        let editor = self.clone();
        let work = async move {
            let Parts { reader, admission, .. } = &*editor.0;
            let text_bytes = parts.iter().map(|(.., config)| config.text().len()).sum();
            let _admitted = admission.admit(&writers.author, text_bytes, parts.len())?;
            let groups = groups(reader, parts, writers).await?;
            let ids: Vec<TemplateId> = groups.iter().map(|group| group.template).collect();
            let bytes = reader.store.config_bytes(&ids).await? + ids.len() * bytes_each;
            let _turn = admission.multi_template.turn(bytes).await?;
            Extreme::turn(bytes).await?.during(decide(editor.clone(), groups)).await
        };
        let answer = self.0.tasks.spawn_on(work.in_current_span(), &self.0.runtime).await;
        answer.unwrap_or(Err(store::Error::OutcomeUnknown.into()))
    }

    async fn commit(self, groups: Vec<Group>) -> Result<Vec<(TemplateId, Edited)>> {
        let Parts { reader, locks, settings, group_commit, .. } = &*self.0;
        let keys: Vec<LockKey> =
            groups.iter().map(|group| LockKey::Template(group.template)).collect();
        let lock = locks
            .acquire(&keys, settings.edit_lease, settings.lock_wait)
            .await
            .map_err(|_| Error::Busy)?;
        let decided = group_commit.decide(&groups, Scope::AllOrNone).await;
        lock.release().await;

        let (template, error) = match decided {
            Ok(verdicts) => {
                let edited = |(group, verdict): (&Group, Verdict)| match verdict {
                    Verdict::Done(edited) => Some((group.template, edited)),
                    _ => None,
                };
                return Ok(groups
                    .iter()
                    .zip(verdicts.into_iter().flatten())
                    .filter_map(edited)
                    .collect());
            }
            Err(Error::In(template, error)) => (template, *error),
            Err(error) => return Err(error),
        };
        let mut edits =
            groups.iter().flat_map(|group| group.edits.iter()).map(|pending| &pending.edit);
        Err(match edits.find(|edit| edit.template == template) {
            Some(edit) => attribute(&reader.store, edit, error).await.at(template),
            None => error,
        })
    }
}

/// Gives each template the hold token that is its own, and the first one the key.
async fn groups(
    reader: &Reader,
    parts: Vec<Part>,
    Writers { author, holds, mut key }: Writers,
) -> Result<Vec<Group>> {
    let (mut groups, mut named, mut unused_holds) = (Vec::new(), HashSet::new(), holds.clone());
    for (template, base, origin, config) in parts {
        if !named.insert(template) {
            return Err(Error::NamedTwice(template));
        }
        let mut hold = None;
        if !unused_holds.is_empty() {
            let guard = reader.store.write_guard(template).await;
            let guard = guard.map_err(|error| Error::from(error).at(template))?;
            hold = guard.hold_token().filter(|token| holds.contains(token));
            unused_holds.retain(|token| Some(*token) != hold);
        }
        let writer = Writer { author: author.clone(), base, hold, key: key.take() };
        let edit = Edit::new(template, writer, origin, config);
        groups.push(Group { template, edits: [Pending::new(edit)].into() });
    }
    if unused_holds.is_empty() { Ok(groups) } else { Err(Denied::HoldLost.into()) }
}
