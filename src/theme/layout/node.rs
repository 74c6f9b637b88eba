//! What a schema says of one place in a config.

#[derive(Default)]
pub struct Node {
    pub kind: Kind,
    /// By key, in order. Each is the number of another node.
    pub(super) members: Vec<(String, usize)>,
    /// For any other key, if there may be one.
    pub(super) others: Option<usize>,
    pub(super) items: Option<usize>,
}

#[derive(Default)]
pub enum Kind {
    /// A text has the fills that it may lie on. The first that is set counts.
    Color {
        fills: Option<Vec<Fill>>,
    },
    File,
    #[default]
    Other,
}

pub enum Fill {
    Sibling(String),
    /// The keys from the config's root.
    Path(Vec<String>),
}

impl Node {
    pub(super) fn member(&self, key: &str) -> Option<usize> {
        let known = self.members.binary_search_by(|(known, _)| known.as_str().cmp(key));
        known.ok().map(|index| self.members[index].1).or(self.others)
    }
}
