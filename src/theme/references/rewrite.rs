//! From a config as it is stored to the one that apps get, and that the checks judge.

use std::ops::Range;

use serde_json::{Map, Value};

use super::resolver::{Fault, Field, Resolver};
use super::written::{Hex, follows_others};
use crate::theme::color::Color;
use crate::theme::layout::{Layout, Sought};
use crate::theme::mode::Mode;
use crate::theme::places::{Places, ROOT};

/// Leaves hex in every colour field, and leaves out what cannot be resolved. If there is a `dark`,
/// it gains each field that comes out differently in dark mode.
pub fn resolve(layout: &Layout, config: &mut Value) {
    rewrite(layout, config, false);
}

/// The same for a config that its schema has not passed: a text that is no colour is left out too.
pub fn resolve_draft(layout: &Layout, config: &mut Value) {
    rewrite(layout, config, true);
}

/// What becomes of the place with the same number.
enum Change {
    None,
    Set(Hex),
    Remove,
    Within(Range<usize>),
}

fn rewrite(layout: &Layout, config: &mut Value, is_draft: bool) {
    let places = Places::of(layout, config, Sought::Colors);
    let mut plan = Plan { places: &places, resolver: Resolver::new(&places), is_draft };
    let changes: Vec<Change> = (0..places.all.len()).map(|at| plan.change(at)).collect();
    let mut gains = Vec::new();
    if places.is_merged(ROOT) {
        plan.gains(ROOT, &mut gains);
    }
    gains.sort_unstable_by_key(|(at, _)| *at);
    apply(&changes, &mut gains, ROOT, config);
}

/// New members, by the object under `dark` that gets them.
type Gains = Vec<(usize, Vec<(String, Value)>)>;

struct Plan<'a> {
    places: &'a Places<'a>,
    resolver: Resolver<'a>,
    is_draft: bool,
}

impl Plan<'_> {
    fn change(&mut self, at: usize) -> Change {
        let place = &self.places.all[at];
        let mode = if place.is_dark { Mode::Dark } else { Mode::Light };
        match place.color() {
            None => Change::Within(place.children.clone()),
            Some(text) if Color::is_app_hex(text) => Change::None,
            Some(_) => match self.resolver.resolve(Field { at, mode }) {
                Ok(hex) => Change::Set(hex),
                Err(Fault::NoColor) if !self.is_draft => Change::None,
                Err(_) => Change::Remove,
            },
        }
    }

    /// `light` is an object that dark mode merges with its twin.
    fn gains(&mut self, light: usize, gains: &mut Gains) {
        let (places, mut new) = (self.places, Vec::new());
        for at in places.all[light].children.clone().filter(|at| !places.all[*at].is_dark) {
            match places.all[at].twin {
                Some(_) if places.is_merged(at) => self.gains(at, gains),
                Some(_) => {}
                None => new.extend(self.difference(at)),
            }
        }
        gains.extend(places.all[light].twin.filter(|_| !new.is_empty()).map(|dark| (dark, new)));
    }

    /// The key of a place that `dark` does not have, and as much of its value as differs there.
    fn difference(&mut self, at: usize) -> Option<(String, Value)> {
        let place = &self.places.all[at];
        let value = match place.value {
            Value::Object(_) => {
                let members: Map<_, _> =
                    place.children.clone().filter_map(|at| self.difference(at)).collect();
                (!members.is_empty()).then_some(Value::Object(members))?
            }
            _ => self.differs(at).then(|| self.in_dark(at))??,
        };
        Some((place.key.to_owned(), value))
    }

    fn differs(&mut self, at: usize) -> bool {
        let place = &self.places.all[at];
        let mut resolve = |mode| self.resolver.resolve(Field { at, mode }).ok();
        match place.color() {
            Some(text) => follows_others(text) && resolve(Mode::Light) != resolve(Mode::Dark),
            None => place.children.clone().any(|child| self.differs(child)),
        }
    }

    /// All of it, since `dark` replaces an array as a whole.
    fn in_dark(&mut self, at: usize) -> Option<Value> {
        let places = self.places;
        let (place, children) = (&places.all[at], places.all[at].children.clone());
        match place.value {
            _ if place.color().is_some() => {
                match self.resolver.resolve(Field { at, mode: Mode::Dark }) {
                    Ok(hex) => Some(hex.as_str().into()),
                    Err(Fault::NoColor) if !self.is_draft => Some(place.value.clone()),
                    Err(_) => None,
                }
            }
            value if children.is_empty() => Some(value.clone()),
            Value::Array(_) => Some(children.filter_map(|at| self.in_dark(at)).collect()),
            _ => {
                let member = |at: usize| Some((places.all[at].key, self.in_dark(at)?));
                Some(children.filter_map(member).collect())
            }
        }
    }
}

/// False if the value is to be left out.
fn apply(changes: &[Change], gains: &mut Gains, at: usize, value: &mut Value) -> bool {
    match (&changes[at], value) {
        (Change::Remove, _) => return false,
        (Change::Set(hex), Value::String(text)) => hex.as_str().clone_into(text),
        (Change::Within(children), value) => {
            let mut children = children.clone();
            let mut stays = |child: &mut Value| {
                children.next().is_none_or(|at| apply(changes, gains, at, child))
            };
            match value {
                Value::Array(items) => items.retain_mut(stays),
                Value::Object(members) => {
                    members.retain(|_, member| stays(member));
                    if let Ok(index) = gains.binary_search_by_key(&at, |(at, _)| *at) {
                        members.extend(gains[index].1.drain(..));
                    }
                }
                _ => {}
            }
        }
        _ => {}
    }
    true
}
