//! Where a config has colours and files, as pointers in the order of its text.

use serde_json::Value;

use super::layout::{Layout, Sought};
use super::places::{Places, ROOT};
use crate::merge::Pointer;

pub fn colors(layout: &Layout, config: &Value) -> Vec<Pointer> {
    pointers(layout, config, Sought::Colors)
}

pub fn files(layout: &Layout, config: &Value) -> Vec<Pointer> {
    pointers(layout, config, Sought::Files)
}

fn pointers(layout: &Layout, config: &Value, sought: Sought) -> Vec<Pointer> {
    let places = Places::of(layout, config, sought);
    let found = places.in_order(ROOT).filter(|at| places.all[*at].text(sought).is_some());
    found.map(|at| places.pointer(at)).collect()
}
