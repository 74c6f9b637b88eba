//! Reads and changes a few places of a document in its text, without parsing the rest.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map, Value};

use super::{Change, Pointer, tree};

const BYTES_PER_OBJECT: usize = 96;

/// Where the members lie in one compact text, for each object that has been looked into.
#[derive(Clone, Default)]
pub struct Outline {
    /// By pointer. A member's length includes the comma or brace after it.
    lengths: HashMap<Box<str>, Vec<usize>>,
}

/// How far a pointer leads.
struct Trail<'a> {
    /// Each object on the way, and which of its members was taken.
    steps: Vec<(&'a str, usize)>,
    /// The pointer to the last value that was found, and its bytes.
    end: &'a str,
    value: Range<usize>,
}

impl Outline {
    /// The document with only the values at `places`, or as much as there is of the way to them.
    pub fn excerpt(&mut self, text: &str, places: &[Pointer]) -> Option<Value> {
        let mut found = Vec::with_capacity(places.len());
        for place in places {
            let Trail { end, value, .. } = self.follow(text, place)?;
            found.push((value, end, end == place.as_str()));
        }
        found.sort_by_key(|(value, _, is_wanted)| (value.start, *is_wanted));
        let (mut excerpt, mut parsed_to) = (Value::Object(Map::new()), 0);
        for (value, end, is_wanted) in found {
            if value.start < parsed_to {
                continue;
            }
            let part = match text.get(value.clone())? {
                object if !is_wanted && object.starts_with('{') => Value::Object(Map::new()),
                whole => {
                    parsed_to = value.end;
                    tree::parse(whole).ok()?
                }
            };
            Pointer::from_escaped(end).set(&mut excerpt, part);
        }
        Some(excerpt)
    }

    /// Gives the text that [`apply`](super::apply) would. `None` if `change` is not to a member of
    /// an object that is there, and then this outline is of no more use.
    pub fn splice(&mut self, text: &mut String, Change { path, after, .. }: &Change) -> Option<()> {
        let Trail { mut steps, end, value } = self.follow(text, path)?;
        let (parent, is_there) = (path.ancestors().last()?, end == path.as_str());
        let is_object = text.get(value.clone())?.starts_with('{');
        if is_there && is_object {
            self.lengths.retain(|object, _| !Pointer::from_escaped(&**object).is_within(end));
        }
        let before = text.len();
        match after {
            Some(after) if is_there => text.replace_range(value, after.as_str()),
            Some(after) if end == parent && is_object => {
                let lengths = self.lengths.get_mut(parent)?;
                let member = label(&path.keys().next_back()?) + after.as_str();
                let comma = if lengths.is_empty() { "" } else { "," };
                lengths.push(member.len() + 1);
                text.insert_str(value.end - 1, &[comma, &member].concat());
            }
            None if is_there => {
                let (lengths, (_, index)) = (self.lengths.get_mut(parent)?, steps.pop()?);
                let start = value.end + 1 - lengths.remove(index);
                text.drain(match index {
                    0 if lengths.is_empty() => start..value.end,
                    0 => start..value.end + 1,
                    _ => start - 1..value.end,
                });
            }
            _ => return None,
        }
        for (object, index) in steps {
            let length = self.lengths.get_mut(object)?.get_mut(index)?;
            *length = *length + text.len() - before;
        }
        Some(())
    }

    pub fn bytes(&self) -> usize {
        let bytes = |(object, lengths): (&str, &[usize])| {
            BYTES_PER_OBJECT + object.len() + size_of_val(lengths)
        };
        self.lengths.iter().map(|(object, lengths)| bytes((object, lengths))).sum()
    }

    fn follow<'a>(&mut self, text: &str, path: &'a Pointer) -> Option<Trail<'a>> {
        let mut trail = Trail { steps: Vec::new(), end: "", value: 0..text.len() };
        for (key, inner) in path.keys().zip(path.ancestors().skip(1).chain([path.as_str()])) {
            let object = text.get(trail.value.clone())?;
            if !object.starts_with('{') {
                break;
            }
            if !self.lengths.contains_key(trail.end) {
                self.lengths.insert(trail.end.into(), lengths_in(object)?);
            }
            let Some((index, value)) = member(object, self.lengths.get(trail.end)?, &key) else {
                break;
            };
            trail.steps.push((trail.end, index));
            trail.value = trail.value.start + value.start..trail.value.start + value.end;
            trail.end = inner;
        }
        Some(trail)
    }
}

/// How a member starts.
fn label(key: &str) -> String {
    format!("{}:", Value::from(key))
}

/// Its number, and the bytes of its value.
fn member(object: &str, lengths: &[usize], key: &str) -> Option<(usize, Range<usize>)> {
    let (label, bytes, mut start) = (label(key), object.as_bytes(), 1);
    // A key's last byte rules out most members, and costs less than comparing two slices.
    let last = label.len() - r#"x":"#.len();
    for (index, length) in lengths.iter().enumerate() {
        if bytes.get(start + last) == label.as_bytes().get(last)
            && bytes[start..].starts_with(label.as_bytes())
        {
            return Some((index, start + label.len()..start + length - 1));
        }
        start += length;
    }
    None
}

fn lengths_in(object: &str) -> Option<Vec<usize>> {
    let past_value_and_mark = |start: usize| {
        let mut values = Deserializer::from_str(object.get(start..)?).into_iter::<IgnoredAny>();
        values.next()?.ok().map(|_| start + values.byte_offset() + 1)
    };
    let (mut lengths, mut start) = (Vec::new(), 1);
    while start + 1 < object.len() {
        let next = past_value_and_mark(past_value_and_mark(start)?)?;
        lengths.push(next - start);
        start = next;
    }
    lengths.shrink_to_fit();
    Some(lengths)
}
