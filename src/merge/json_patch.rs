//! RFC 6902 patches: the `json-patch` crate a step at a time, with bounds and stable key order.

use json_patch::PatchOperation;
use json_patch::jsonptr;
use serde_json::Value;

use super::tree::{self, RESERVED_KEY};
use super::{Bounds, Excess};

/// A removal shifts all that follows it. This many shifts take about a tenth of a second.
const MAX_SHIFTS: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq)]
pub enum PatchError {
    Failed { step: usize, path: String, reason: String },
    Over(Excess),
}

impl From<Excess> for PatchError {
    fn from(excess: Excess) -> Self {
        Self::Over(excess)
    }
}

pub(super) fn apply(
    document: &Value,
    steps: Vec<PatchOperation>,
    bounds: Bounds,
) -> Result<Value, PatchError> {
    let mut document = tree::copy(document);
    let (mut carried_bytes, mut shifts) = (0, 0);
    for (index, mut step) in steps.into_iter().enumerate() {
        let placed = match &step {
            PatchOperation::Add(add) => Some(&add.value),
            PatchOperation::Replace(replace) => Some(&replace.value),
            _ => source(&step).and_then(|from| document.pointer(from.as_str())),
        };
        if let Some(value) = placed {
            // A few `copy` steps can double a document again and again, so check as they run.
            if source(&step).is_some() {
                carried_bytes += value.to_string().len();
            }
            if carried_bytes > bounds.bytes {
                return Err(Excess::Bytes.into());
            }
            bounds.check_shape(value, step.path().count())?;
        }
        shifts += shifts_of(&document, &step);
        if shifts > MAX_SHIFTS {
            return Err(Excess::Work.into());
        }
        // The crate would copy the value, so it places a null and the value is moved there.
        let value = match &mut step {
            PatchOperation::Add(add) => Some(add.value.take()),
            PatchOperation::Replace(replace) => Some(replace.value.take()),
            _ => None,
        };
        run(&mut document, &step).map_err(|reason| PatchError::Failed {
            step: index,
            path: step.path().to_string(),
            reason,
        })?;
        if let Some((value, place)) = value.zip(just_placed(&mut document, step.path())) {
            *place = value;
        }
    }
    bounds.check_shape(&document, 0)?;
    Ok(document)
}

fn just_placed<'a>(document: &'a mut Value, path: &jsonptr::Pointer) -> Option<&'a mut Value> {
    match path.as_str().strip_suffix("/-") {
        Some(parent) => match document.pointer_mut(parent)? {
            Value::Array(items) => items.last_mut(),
            object => object.get_mut("-"),
        },
        None => document.pointer_mut(path.as_str()),
    }
}

/// At most how many members or items a step moves aside.
fn shifts_of(document: &Value, step: &PatchOperation) -> usize {
    let siblings = |path: &jsonptr::Pointer, in_objects: bool| match path
        .parent()
        .and_then(|parent| document.pointer(parent.as_str()))
    {
        Some(Value::Array(items)) if !path.as_str().ends_with("/-") => items.len(),
        Some(Value::Object(members)) if in_objects => members.len(),
        _ => 0,
    };
    match step {
        PatchOperation::Remove(step) => siblings(&step.path, true),
        PatchOperation::Move(step) => siblings(&step.from, true) + siblings(&step.path, false),
        PatchOperation::Add(_) | PatchOperation::Copy(_) => siblings(step.path(), false),
        PatchOperation::Replace(_) | PatchOperation::Test(_) => 0,
    }
}

/// Where a `move` or `copy` reads.
pub(super) fn source(step: &PatchOperation) -> Option<&jsonptr::Pointer> {
    match step {
        PatchOperation::Move(step) => Some(&step.from),
        PatchOperation::Copy(step) => Some(&step.from),
        _ => None,
    }
}

fn run(document: &mut Value, step: &PatchOperation) -> Result<(), String> {
    match step {
        _ if step.path().tokens().any(|key| key.encoded().starts_with(RESERVED_KEY)) => {
            return Err("that key is reserved".to_owned());
        }
        PatchOperation::Test(test) => {
            let found = document.pointer(test.path.as_str()).ok_or("there is no value there")?;
            // The RFC has 1 equal to 1.0, and the crate does not.
            let equal = jsonschema::json::cmp::equal(found, &test.value);
            return equal.then_some(()).ok_or_else(|| "the value there is different".to_owned());
        }
        PatchOperation::Remove(remove) => put_last(document, &remove.path),
        PatchOperation::Move(step) if step.from != step.path => put_last(document, &step.from),
        PatchOperation::Move(step) if document.pointer(step.from.as_str()).is_some() => {
            return Ok(());
        }
        _ => {}
    }
    json_patch::patch_unsafe(document, std::slice::from_ref(step))
        .map_err(|error| error.kind.to_string())
}

/// The crate fills a removed key's place with the last key, which is harmless if they are one.
fn put_last(document: &mut Value, path: &jsonptr::Pointer) {
    if let Some((parent, key)) = path.split_back()
        && let Some(Value::Object(parent)) = document.pointer_mut(parent.as_str())
        && let Some((key, value)) = parent.shift_remove_entry(key.decoded().as_ref())
    {
        parent.insert(key, value);
    }
}
