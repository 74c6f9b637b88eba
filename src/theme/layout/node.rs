//! What a schema says of one place in a config.

pub struct Node {
    pub kind: Kind,
    /// By [`Sought`]: whether there can be one here, or further in.
    pub(super) leads_to: [bool; 2],
    /// By key, in order. Each is the number of another node.
    pub(super) members: Vec<(String, usize)>,
    /// For any other key, if there may be one.
    pub(super) others: Option<usize>,
    pub(super) items: Option<usize>,
}

pub enum Kind {
    /// A text has the fills that it may lie on. The first that is set counts.
    Color {
        fills: Option<Vec<Fill>>,
        is_icon: bool,
    },
    File,
    Other,
}

/// What a walk of a config looks for.
#[derive(Clone, Copy)]
pub enum Sought {
    Colors,
    Files,
}

pub enum Fill {
    Sibling(String),
    /// The keys from the config's root.
    Path(Vec<String>),
}

impl Node {
    pub fn is(&self, sought: Sought) -> bool {
        matches!(
            (&self.kind, sought),
            (Kind::Color { .. }, Sought::Colors) | (Kind::File, Sought::Files)
        )
    }

    pub fn leads_to(&self, sought: Sought) -> bool {
        self.leads_to[sought as usize]
    }

    pub(super) fn children(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|(_, node)| *node).chain(self.others).chain(self.items)
    }

    pub(super) fn member(&self, key: &str) -> Option<usize> {
        let known = self.members.binary_search_by(|(known, _)| known.as_str().cmp(key));
        known.ok().map(|index| self.members[index].1).or(self.others)
    }
}
