//! Makes a node for each set of subschemas that a config can reach, so a recursive schema ends too.

use std::collections::HashMap;
use std::{mem, ptr};

use serde_json::Value;

use super::node::{Node, Sought};
use super::subschemas::{BadLayout, Subschemas};

/// Alternatives can make the sets exponentially many.
const MOST_STEPS: usize = 200_000;
/// A long key takes a step for each so many of its bytes.
const BYTES_PER_STEP: usize = 64;

pub struct Layout {
    nodes: Vec<Node>,
    /// About the memory that it takes.
    pub bytes: usize,
}

impl Layout {
    /// `document` is `chat-room`, with whatever extends it.
    pub fn of(document: &Value) -> Result<Self, BadLayout> {
        let (mut sets, mut nodes, mut steps) = (Sets::default(), Vec::new(), 0);
        sets.number(vec![document], "");
        while let Some((set, name)) = sets.in_order.get(nodes.len()).cloned() {
            let all = Subschemas::of(set, document)?;
            let (keys, others, items) = (all.keys(), all.of_others(), all.of_items());
            let key_steps: usize =
                keys.iter().map(|it| all.len() + it.len() / BYTES_PER_STEP).sum();
            steps += all.len() + key_steps + items.len() + others.as_ref().map_or(0, Vec::len);
            if steps > MOST_STEPS {
                return Err(BadLayout::TooIntricate);
            }
            let members =
                keys.iter().map(|key| (key.to_string(), sets.number(all.of_member(key), key)));
            nodes.push(Node {
                kind: all.kind(name, document)?,
                leads_to: [false; 2],
                members: members.collect(),
                others: others.map(|others| sets.number(others, name)),
                items: (!items.is_empty()).then(|| sets.number(items, name)),
            });
        }
        mark_the_ways(&mut nodes);
        Ok(Self { nodes, bytes: steps * BYTES_PER_STEP })
    }

    #[cfg(test)]
    pub fn chat_room() -> Self {
        Self::of(&serde_json::from_str(crate::theme::CHAT_ROOM_SCHEMA).unwrap()).unwrap()
    }

    pub(in crate::theme) fn root(&self) -> &Node {
        &self.nodes[0]
    }

    pub(in crate::theme) fn member(&self, object: &Node, key: &str) -> Option<&Node> {
        object.member(key).map(|number| &self.nodes[number])
    }

    pub(in crate::theme) fn item(&self, array: &Node) -> Option<&Node> {
        array.items.map(|number| &self.nodes[number])
    }
}

/// So that a walk can pass over the sections that have nothing for it, however large they are.
fn mark_the_ways(nodes: &mut [Node]) {
    let mut parents = vec![Vec::new(); nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        node.children().for_each(|child| parents[child].push(parent));
    }
    for sought in [Sought::Colors, Sought::Files] {
        let mut unmarked: Vec<usize> =
            (0..nodes.len()).filter(|at| nodes[*at].is(sought)).collect();
        while let Some(at) = unmarked.pop() {
            if !mem::replace(&mut nodes[at].leads_to[sought as usize], true) {
                unmarked.extend(&parents[at]);
            }
        }
    }
}

#[derive(Default)]
struct Sets<'a> {
    numbers: HashMap<Vec<*const Value>, usize>,
    /// Each with a key that leads to it.
    in_order: Vec<(Vec<&'a Value>, &'a str)>,
}

impl<'a> Sets<'a> {
    fn number(&mut self, set: Vec<&'a Value>, key: &'a str) -> usize {
        let addresses = set.iter().map(|schema| ptr::from_ref(*schema)).collect();
        *self.numbers.entry(addresses).or_insert_with(|| {
            self.in_order.push((set, key));
            self.in_order.len() - 1
        })
    }
}
