//! Lays a room's overrides over its theme. An edit is checked, and a look made, by this one rule.

use serde_json::Value;

use crate::delivery::LiveTheme;
use crate::merge::Pointer;
use crate::model::{FieldError, PictureId, Reference, RoomPicture, references};
use crate::theme::overrides::{Customizable, overridden};

/// Each costs a check of the whole config. After these, no override is applied.
const ROUNDS: usize = 4;

pub(super) struct Dressed {
    pub config: Value,
    /// The overrides that are not applied, and why.
    pub left_out: Vec<(Pointer, FieldError)>,
}

pub(super) fn dress(
    theme: &LiveTheme,
    overrides: &Value,
    pictures: &[RoomPicture],
) -> serde_json::Result<Dressed> {
    let mut config = theme.to_value()?;
    let customizable = match theme.schema.is_chat_room() {
        true => Customizable::of(&config),
        false => Customizable::nothing(),
    };
    let (mut applied, mut left_out) = (Vec::new(), Vec::new());
    for (field, value) in overridden(overrides) {
        let is_missing = |file: &Reference| !is_available(file, theme, pictures);
        if !customizable.allows(&field) {
            let message = "is not one that this theme lets a room change (`customizable`)";
            let error = FieldError::new(field.as_str(), message).by_rule("customizable", None);
            left_out.push((field, error));
        } else if let Some(file) = references(&field, value).into_iter().find(is_missing) {
            let message =
                "names neither one of this room's pictures nor a public file of its theme";
            left_out.push((field, FieldError::new(file.at, message).by_rule("missing_file", None)));
        } else {
            applied.push((field, value));
        }
    }
    let mut own_errors = None;
    for round in 1..=ROUNDS {
        if applied.is_empty() {
            break;
        }
        applied.iter().for_each(|(field, value)| field.set(&mut config, (*value).clone()));
        let mut errors = theme.schema.errors(&config);
        if errors.is_empty() {
            break;
        }
        let dressed = std::mem::replace(&mut config, theme.to_value()?);
        // A live revision need not fit a schema that has been replaced since.
        let own_errors = own_errors.get_or_insert_with(|| {
            [theme.schema.errors(&config), theme.schema.errors_of_references(&config)].concat()
        });
        let is_rooms = |it: &FieldError| !own_errors.contains(it) || may_hide_one(it, &applied);
        errors.retain(is_rooms);
        if errors.is_empty() {
            errors = theme.schema.errors_of_references(&dressed);
            errors.retain(is_rooms);
        }
        let Some(first) = errors.first() else { return Ok(Dressed { config: dressed, left_out }) };
        let suspects = suspects(&applied, &errors);
        for (field, _) in applied.extract_if(.., |(it, _)| round == ROUNDS || suspects.contains(it))
        {
            let error = errors.iter().find(|error| touches(error, &field)).unwrap_or(first);
            left_out.push((field, error.clone()));
        }
    }
    Ok(Dressed { config, left_out })
}

fn is_available(file: &Reference, theme: &LiveTheme, pictures: &[RoomPicture]) -> bool {
    let Ok(path) = &file.path else { return false };
    match PictureId::at(path) {
        Some(id) => pictures.iter().any(|picture| picture.id == id && !picture.is_taken_down),
        None => theme.files.serves(path, file.is_folder),
    }
}

fn touches(error: &FieldError, field: &Pointer) -> bool {
    field.is_within(&error.path) || is_inside(error, field)
}

fn is_inside(error: &FieldError, field: &Pointer) -> bool {
    Pointer::from_escaped(&error.path).is_within(field.as_str())
}

/// Whether an error of the theme's own may stand for one of an override too. A key that is missing
/// around the override does not, nor does a rule about which sections the theme has.
fn may_hide_one(error: &FieldError, applied: &[(Pointer, &Value)]) -> bool {
    let rule = error.rule.as_deref();
    let is_about_keys = rule.is_some_and(|rule| rule == "required" || error.path.is_empty());
    applied.iter().any(|(field, _)| match is_about_keys {
        true => is_inside(error, field),
        false => touches(error, field),
    })
}

/// The overrides where the errors are. A cycle may be reported elsewhere, and then it is those
/// that refer to another colour. Failing that, it is all of them.
fn suspects(applied: &[(Pointer, &Value)], errors: &[FieldError]) -> Vec<Pointer> {
    let those = |is_suspect: &dyn Fn(&Pointer, &Value) -> bool| {
        let found = applied.iter().filter(|(field, value)| is_suspect(field, value));
        Some(Vec::from_iter(found.map(|(field, _)| field.clone()))).filter(|it| !it.is_empty())
    };
    those(&|field, _| errors.iter().any(|error| touches(error, field)))
        .or_else(|| those(&|_, value| value.as_str().is_some_and(|text| text.starts_with('{'))))
        .or_else(|| those(&|_, _| true))
        .unwrap_or_default()
}
