//! Decides one edit to a room whose row is locked. It is pure.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::dress::dress;
use super::edit::RoomEdit;
use super::error::{Error, Result};
use super::history;
use super::limited::Limited;
use super::state::{OVERRIDES, State, theme_in};
use crate::delivery::Offered;
use crate::merge::{self, Bounds, Change, Patch, tree};
use crate::model::{
    BadBase, Base, Conflict, ConflictKind, FieldError, PictureId, Revision, RoomPicture,
    TemplateId, Timestamp,
};
use crate::store::RoomRow;
use crate::templates::rules::refuse_if_any;
use crate::theme::overrides::overridden;

pub(super) const MAX_OVERRIDES_BYTES: usize = 8 << 10;
/// A patch may also remove all that there is.
pub(super) const PATCH_BOUNDS: Bounds = Bounds { bytes: 3 * MAX_OVERRIDES_BYTES, depth: 32 };

/// Each is `None` if it is not live.
pub(super) type Themes = HashMap<TemplateId, Result<Option<Offered>>>;

pub(super) struct Facts<'a> {
    /// The room's theme, and the one that the edit chooses.
    pub themes: &'a Themes,
    pub limited: &'a Limited,
    pub pictures: &'a [RoomPicture],
    /// No new revision is numbered below this.
    pub floor: Revision,
    pub now: Timestamp,
}

impl Facts<'_> {
    fn live(&self, id: TemplateId) -> Result<Option<&Offered>> {
        let found = self.themes.get(&id).map(|found| found.as_ref().map_err(Error::clone));
        Ok(found.transpose()?.and_then(Option::as_ref))
    }
}

/// The room's next row, or `None` if the edit changes nothing.
pub(super) fn plan(row: &RoomRow, edit: &RoomEdit, facts: &Facts<'_>) -> Result<Option<RoomRow>> {
    edit.target.admit(row.salt)?;
    if let Some(id) = edit.theme {
        facts.live(id)?.ok_or(Error::ThemeUnavailable)?;
    }
    let newly_chosen = edit.theme.filter(|id| row.theme != Some(*id));
    if newly_chosen.is_some_and(|id| !facts.limited.allows(id, edit.user.as_ref())) {
        return Err(Error::NotClaimed);
    }
    let before = State::from(row).document()?;
    let changes = merged_changes(row, &before, edit)?;
    if changes.is_empty() {
        return Ok(None);
    }
    let mut after = tree::copy(&before);
    merge::apply(&mut after, &changes)?;
    let overrides = after[OVERRIDES].to_string();
    if overrides.len() > MAX_OVERRIDES_BYTES {
        return Err(Error::TooLarge(MAX_OVERRIDES_BYTES));
    }
    if let Some(chosen) = theme_in(&after).filter(|id| Some(*id) != row.theme)
        && facts.live(chosen)?.is_some_and(|live| live.has_ended)
    {
        return Err(Error::ThemeEnded);
    }
    check(&before, &after, facts)?;
    let actor = &edit.target.actor;
    Ok(Some(RoomRow {
        key: row.key,
        revision: (row.revision + 1).max(facts.floor),
        salt: row.salt,
        theme: theme_in(&after),
        has_pictures: !PictureId::named_by(&after[OVERRIDES]).is_empty(),
        changed_at: facts.now,
        changed_by: Some(actor.name.to_string()),
        id: Some(edit.target.id.as_str().to_owned()),
        overrides,
        history: history::extended((row, &before), changes, (actor, facts.now))?,
    }))
}

fn merged_changes(row: &RoomRow, theirs: &Value, edit: &RoomEdit) -> Result<Vec<Change>> {
    let (patch, current) = (edit.patch.parse()?, row.revision);
    let base = match edit.base {
        Base::Exactly(base) if base != current => Err(BadBase::Stale { base, current })?,
        Base::Merge(base) if base != current => {
            history::document_at(row, base)?.ok_or(BadBase::Unknown { base, current })?
        }
        _ => return Ok(merge::diff(theirs, &patched(theirs, &patch))),
    };
    let yours = patched(&base, &patch);
    let merged = merge::three_way(&base, theirs, &yours, &Patch::Merge(patch).named());
    if merged.clashes.is_empty() {
        return Ok(merged.changes);
    }
    let mut conflicts = Vec::from_iter(merged.clashes.into_iter().map(|clash| {
        Conflict::new(ConflictKind::Config, clash.path, [clash.base, clash.theirs, clash.yours])
    }));
    history::attribute(row, &mut conflicts)?;
    Err(Error::Conflict { revision: current, conflicts })
}

fn patched(document: &Value, patch: &Value) -> Value {
    let mut patched = tree::copy(document);
    json_patch::merge(&mut patched, patch);
    drop_new_empty_objects(&mut patched, document);
    if patched[OVERRIDES].is_null() {
        patched[OVERRIDES] = Map::new().into();
    }
    patched
}

/// They override nothing, so nothing would check their keys. One that was there stays, since to
/// remove it would conflict with whoever is adding to it.
fn drop_new_empty_objects(value: &mut Value, before: &Value) {
    let Value::Object(members) = value else { return };
    members.retain(|key, member| {
        drop_new_empty_objects(member, &before[key]);
        before[key].is_object() || !member.as_object().is_some_and(Map::is_empty)
    });
}

/// Refuses what this edit brings that would not be applied. What was there already may stay.
fn check(before: &Value, after: &Value, facts: &Facts<'_>) -> Result<()> {
    let (old, new) = (&before[OVERRIDES], &after[OVERRIDES]);
    if old == new {
        return Ok(());
    }
    let chosen = theme_in(after);
    let Some(Offered { theme, .. }) = chosen.map(|id| facts.live(id)).transpose()?.flatten() else {
        let only_removes = overridden(new).iter().all(|(at, value)| at.get(old) == Some(value));
        let no_theme = FieldError::new("/theme", "must be chosen before anything is overridden");
        return match chosen {
            _ if only_removes => Ok(()),
            Some(_) => Err(Error::ThemeUnavailable),
            None => Ok(refuse_if_any([no_theme.by_rule("required", None)])?),
        };
    };
    let left_out = dress(theme, new, facts.pictures)?.left_out;
    if left_out.is_empty() {
        return Ok(());
    }
    let left_out_before = dress(theme, old, facts.pictures)?.left_out;
    let is_new = |field: &merge::Pointer| {
        field.get(old) != field.get(new) || left_out_before.iter().all(|(it, _)| it != field)
    };
    let mut errors = Vec::from_iter(
        left_out
            .into_iter()
            .filter(|(field, _)| is_new(field))
            .map(|(_, error)| FieldError { path: format!("/{OVERRIDES}{}", error.path), ..error }),
    );
    errors.dedup();
    Ok(refuse_if_any(errors)?)
}
