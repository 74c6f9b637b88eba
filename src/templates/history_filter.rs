//! Which revisions a search of history is for. It is pure.

use json_patch::jsonptr::PointerBuf;
use serde::Deserialize;
use serde_json::Value;
use utoipa::IntoParams;

use crate::merge::{Change, Json, Pointer};
use crate::model::RevisionEntry;

/// Each level is one more pass over the stored text.
const LEVELS_SEARCHED: usize = 6;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct HistoryFilter {
    /// A JSON Pointer. Only the revisions that changed the value there.
    #[param(value_type = Option<String>)]
    pub path: Option<PointerBuf>,
    /// Only the revisions with this `author` or `author_id`.
    pub author: Option<String>,
}

/// Changes at, inside or around `path` contain one of these, and so does their sketch.
pub fn telltales(path: &str) -> Vec<String> {
    let pointer = Pointer::from_escaped(path);
    let mut places: Vec<&str> =
        pointer.ancestors().chain([path]).take(LEVELS_SEARCHED + 1).collect();
    let as_stored = |place: &str| format!("\"path\":{}", Json::string(place));
    let mut at_or_inside = as_stored(places.pop().unwrap_or_default());
    at_or_inside.pop();
    places.into_iter().map(as_stored).chain([at_or_inside]).collect()
}

/// It parses the values of a change around `path`.
pub(super) fn changed(path: &str, entry: &RevisionEntry) -> serde_json::Result<bool> {
    for Change { path: place, before, after } in entry.parse_changes()? {
        if below(path, place.as_str()).is_some() {
            return Ok(true);
        }
        if let Some(rest) = below(place.as_str(), path) {
            let part = |side: Option<Json>| -> serde_json::Result<Option<Value>> {
                let whole = side.map(|text| text.parse()).transpose()?;
                Ok(whole.and_then(|mut whole| whole.pointer_mut(rest).map(Value::take)))
            };
            return Ok(part(before)? != part(after)?);
        }
    }
    Ok(false)
}

/// The way from `outer` to `inner`, if that is the same place or lies in it.
fn below<'a>(outer: &str, inner: &'a str) -> Option<&'a str> {
    inner.strip_prefix(outer).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}
