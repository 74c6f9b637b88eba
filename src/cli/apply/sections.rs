//! The sections that files fill by their names and contents. The last such file or token takes its
//! section out of the folder's config, although nobody meant to remove what operators have put there.

use serde_json::{Map, Value};

use crate::merge::Pointer;

const FILLED_BY_NAMES: [&str; 3] = ["background", "icons", "animations"];
const TOKENS: &str = "tokens";
const DARK: &str = "dark";

/// Gives `mine` an empty section for each that it has lost and operators have changed, so that the
/// merge goes by its fields. Returns those, the outer ones first.
pub fn keep_open(base: &Value, theirs: &Value, mine: &mut Value) -> Vec<Pointer> {
    let mut opened = Vec::new();
    let mut open = |section: &Pointer, mine: &mut Value| {
        let [was, is] = [base, theirs].map(|it| section.get(it).and_then(Value::as_object));
        let was = was.filter(|was| is.is_some_and(|is| is != *was))?;
        if section.get(mine).is_none() {
            section.set(mine, Map::new().into());
            opened.push(section.clone());
        }
        section.get(mine)?.is_object().then_some(was)
    };
    let top = |name| Pointer::root().child(name);
    for name in FILLED_BY_NAMES {
        open(&top(name), mine);
    }
    if base[DARK].as_object().is_some_and(|dark| dark.keys().eq([TOKENS])) {
        open(&top(DARK), mine);
    }
    let mut groups = vec![top(TOKENS)];
    groups.extend(mine[DARK].is_object().then(|| top(DARK).child(TOKENS)));
    while let Some(group) = groups.pop() {
        let members = open(&group, mine).into_iter().flat_map(Map::keys);
        groups.extend(members.map(|name| group.child(name)));
    }
    opened
}

/// Takes out those of the `opened` sections in which nothing has stayed.
pub fn drop_empty(opened: &[Pointer], config: &mut Value) {
    for (outer, name) in opened.iter().rev().filter_map(Pointer::split_last) {
        if let Some(Value::Object(members)) = config.pointer_mut(outer.as_str())
            && members.get(&name).and_then(Value::as_object).is_some_and(Map::is_empty)
        {
            members.shift_remove(&name);
        }
    }
}
