//! The references and `auto`s that cannot be resolved. Only causes are listed, and not what follows them.

use serde_json::Value;

use super::resolver::{Fault, Field, Resolver};
use super::written::follows_others;
use crate::model::FieldError;
use crate::theme::layout::{Layout, Sought};
use crate::theme::mode::Mode;
use crate::theme::places::Places;

/// Errors are listed until they come to this. Each repeats its path, which may be most of a config.
const LISTED_BYTES: usize = 16 << 10;
const QUOTED_CHARS: usize = 200;

pub fn errors(layout: &Layout, config: &Value) -> Vec<FieldError> {
    let places = Places::of(layout, config, Sought::Colors);
    let mut resolver = Resolver::new(&places);
    let (mut errors, mut bytes) = (Vec::new(), 0);
    for (at, place) in places.all.iter().enumerate() {
        let Some(text) = place.color().filter(|text| follows_others(text)) else { continue };
        let mut modes = [Mode::Light, Mode::Dark].into_iter().filter(|it| places.shows(at, *it));
        let found = modes.find_map(|mode| {
            Some((mode, worded(resolver.resolve(Field { at, mode }).err()?, text)?))
        });
        let Some((mode, (rule, message))) = found else { continue };
        let when = if mode == Mode::Dark { "in dark mode, " } else { "" };
        let error = FieldError::new(places.pointer(at), format!("{when}{message}"));
        bytes += error.path.len() + error.message.len();
        errors.push(error.by_rule(rule, None));
        if bytes > LISTED_BYTES {
            break;
        }
    }
    errors
}

fn worded(fault: Fault, text: &str) -> Option<(&'static str, String)> {
    let (rule, rest) = match fault {
        Fault::MissingTarget => (
            "missing_color",
            "names no colour field or token that is set; set it, or correct the path, which has dots as in {colors.accent}",
        ),
        Fault::TargetIsNoColor => (
            "missing_color",
            "names something that is not a colour; name one colour field or token, as in {colors.accent}",
        ),
        Fault::Cycle => (
            "color_cycle",
            "leads back to this field; give it, or a colour on the way, a value of its own",
        ),
        Fault::MisplacedAuto => (
            "misplaced_auto",
            "is only for the colour of a text or an icon; give this field a colour or a reference",
        ),
        Fault::NoColor | Fault::Inherited => return None,
    };
    Some((rule, format!("{text:.QUOTED_CHARS$} {rest}")))
}
