//! A config's values, numbered in one walk, each with what its schema says of it.
//!
//! A path is then followed without hashing, also as dark mode sees it, and no pointer is made
//! until one is asked for.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use serde_json::Value;

use super::layout::{Fill, Kind, Layout, Node, Sought};
use super::mode::{DARK, Mode};
use crate::merge::Pointer;

pub(super) const ROOT: usize = 0;
/// An object with more members than this has them in the index.
const FEW: usize = 16;
const USUAL_PLACES: usize = 160;

pub(super) struct Place<'a> {
    /// Empty in an array.
    pub key: &'a str,
    pub value: &'a Value,
    node: Option<&'a Node>,
    parent: usize,
    /// In the order of the config. There are none where nothing that is sought can be.
    pub children: Range<usize>,
    /// Whether it is `dark`, or lies in it.
    pub is_dark: bool,
    /// The place under `dark` that replaces this one, or the other way round.
    pub twin: Option<usize>,
}

impl<'a> Place<'a> {
    /// As it is stored, if this is such a field.
    pub fn text(&self, sought: Sought) -> Option<&'a str> {
        self.value.as_str().filter(|_| self.node.is_some_and(|node| node.is(sought)))
    }

    pub fn color(&self) -> Option<&'a str> {
        self.text(Sought::Colors)
    }

    /// Set for the colour of a text.
    pub fn fills(&self) -> Option<&'a [Fill]> {
        let Kind::Color { fills, .. } = &self.node?.kind else { return None };
        fills.as_deref()
    }

    pub fn is_icon(&self) -> bool {
        self.node.is_some_and(|node| matches!(node.kind, Kind::Color { is_icon: true, .. }))
    }
}

pub(super) struct Places<'a> {
    pub all: Vec<Place<'a>>,
    index: HashMap<(usize, &'a str), usize>,
}

impl<'a> Places<'a> {
    pub fn of(layout: &'a Layout, config: &'a Value, sought: Sought) -> Self {
        let mut places = Self { all: Vec::with_capacity(USUAL_PLACES), index: HashMap::new() };
        places.add(ROOT, "", config, Some(layout.root()));
        // Level by level, so that siblings have consecutive numbers, and follow their parents.
        let mut at = ROOT;
        while let Some(&Place { value, node, .. }) = places.all.get(at) {
            let first = places.all.len();
            match (value, node.filter(|node| node.leads_to(sought))) {
                (Value::Object(members), Some(node)) => {
                    for (key, member) in members {
                        if members.len() > FEW {
                            places.index.insert((at, key), places.all.len());
                        }
                        places.add(at, key, member, layout.member(node, key));
                    }
                }
                (Value::Array(items), Some(node)) if layout.item(node).is_some() => {
                    items.iter().for_each(|item| places.add(at, "", item, layout.item(node)));
                }
                _ => {}
            }
            places.all[at].children = first..places.all.len();
            at += 1;
        }
        if let Some(dark) = places.own_child(ROOT, DARK).filter(|it| places.all[*it].is_dark) {
            places.pair(ROOT, dark);
        }
        places
    }

    fn add(&mut self, parent: usize, key: &'a str, value: &'a Value, node: Option<&'a Node>) {
        let is_dark = match parent {
            ROOT => key == DARK && value.is_object(),
            _ => self.all[parent].is_dark,
        };
        self.all.push(Place { key, value, node, parent, children: 0..0, is_dark, twin: None });
    }

    fn pair(&mut self, light: usize, dark: usize) {
        (self.all[light].twin, self.all[dark].twin) = (Some(dark), Some(light));
        for child in self.all[dark].children.clone() {
            if self.is_merged(dark)
                && let Some(twin) = self.own_child(light, self.all[child].key)
                && !self.all[twin].is_dark
            {
                self.pair(twin, child);
            }
        }
    }

    /// Whether dark mode merges this place with its twin. Only objects are: all else is replaced.
    pub fn is_merged(&self, at: usize) -> bool {
        let is_object = |at: usize| self.all[at].value.is_object();
        is_object(at) && self.all[at].twin.is_some_and(is_object)
    }

    fn own_child(&self, at: usize, key: &str) -> Option<usize> {
        let mut children = self.all[at].children.clone();
        match self.all[at].value {
            Value::Array(_) => children.nth(key.parse().ok()?),
            _ if children.len() > FEW => self.index.get(&(at, key)).copied(),
            _ => children.find(|child| self.all[*child].key == key),
        }
    }

    /// The place that stands for `at` in that mode.
    fn in_mode(&self, at: usize, mode: Mode) -> usize {
        let place = &self.all[at];
        place.twin.filter(|_| mode == Mode::Dark && !place.is_dark).unwrap_or(at)
    }

    fn child(&self, at: usize, key: &str) -> Option<usize> {
        let under = || self.all[at].twin.filter(|_| self.all[at].is_dark && self.is_merged(at));
        self.own_child(at, key).or_else(|| self.own_child(under()?, key))
    }

    pub fn find<'k>(&self, keys: impl IntoIterator<Item = &'k str>, mode: Mode) -> Option<usize> {
        keys.into_iter().try_fold(self.in_mode(ROOT, mode), |at, key| self.child(at, key))
    }

    /// What the text at `at` lies on.
    pub fn fill(&self, at: usize, mode: Mode) -> Option<usize> {
        self.all[at].fills()?.iter().find_map(|fill| match fill {
            Fill::Sibling(key) => self.child(self.in_mode(self.all[at].parent, mode), key),
            Fill::Path(keys) => self.find(keys.iter().map(String::as_str), mode),
        })
    }

    /// Whether the value counts in that mode.
    pub fn shows(&self, mut at: usize, mode: Mode) -> bool {
        if self.all[at].is_dark || mode == Mode::Light {
            return self.all[at].is_dark == (mode == Mode::Dark);
        }
        while at != ROOT && self.all[at].twin.is_none() {
            at = self.all[at].parent;
        }
        self.is_merged(at)
    }

    /// `from` and all that is in it, as the config's text has them.
    pub fn in_order(&self, from: usize) -> impl Iterator<Item = usize> {
        let mut unread = vec![from];
        iter::from_fn(move || {
            let at = unread.pop()?;
            unread.extend(self.all[at].children.clone().rev());
            Some(at)
        })
    }

    pub fn pointer(&self, at: usize) -> Pointer {
        let Place { key, parent, .. } = self.all[at];
        let Place { value, children, .. } = &self.all[parent];
        match value {
            _ if at == ROOT => Pointer::root(),
            Value::Array(_) => self.pointer(parent).child(&(at - children.start).to_string()),
            _ => self.pointer(parent).child(key),
        }
    }
}
