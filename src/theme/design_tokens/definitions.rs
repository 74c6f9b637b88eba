//! The tokens of several files as one table, by their dotted paths. No value is looked into yet.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::error::{Fault, Flaw, MOST_PATH_BYTES, MOST_TOKENS};
use super::files::Source;

#[derive(Clone, Copy)]
pub(super) struct Definition<'a> {
    /// The index of its source.
    pub file: usize,
    /// Rises through the files, so that a palette keeps its order.
    pub order: usize,
    /// Its `$type`, or its group's.
    pub kind: Option<&'a str>,
    /// Its `$value`, or itself if it is only a `$ref`.
    pub value: &'a Value,
    /// The length of the path of the group that inherited it.
    pub inherited_at: Option<usize>,
}

/// A group's `$extends` or `$ref`. The latter may turn out to make it a token.
pub(super) struct Link<'a> {
    pub path: String,
    pub target: &'a Value,
    pub as_token: Definition<'a>,
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub tokens: BTreeMap<String, Definition<'a>>,
    /// Second definitions of a token within one mode.
    pub rivals: Vec<(String, Definition<'a>)>,
    pub links: Vec<Link<'a>>,
    pub group_kinds: HashMap<String, &'a str>,
    /// For each file, the first member that the format gives no meaning.
    pub strays: BTreeMap<usize, String>,
    /// For each file.
    pub is_dark: Vec<bool>,
    is_dark_mode: bool,
    count: usize,
}

impl<'a> Definitions<'a> {
    /// The files of the other mode only fill in what this mode's lack.
    pub fn of(sources: &'a [Source], is_dark_mode: bool) -> Result<Self, Fault> {
        let is_dark = sources.iter().map(Source::is_dark).collect();
        let mut all = Self { is_dark, is_dark_mode, ..Self::default() };
        let mut files = Vec::from_iter(0..sources.len());
        files.sort_by_key(|file| !all.is_of_this_mode(*file));
        for file in files {
            all.visit(file, "", &sources[file].document, None)?;
        }
        Ok(all)
    }

    /// The tokens in a group, at any depth, by the rest of their paths.
    pub fn inside(&self, group: &str) -> impl Iterator<Item = (&str, &Definition<'a>)> {
        let start = format!("{group}.");
        let later = self.tokens.range(start.clone()..);
        later.map_while(move |(path, token)| Some((path.strip_prefix(&start)?, token)))
    }

    pub fn add(&mut self, path: String, mut token: Definition<'a>) -> Result<(), Fault> {
        self.count += 1;
        token.order = self.count;
        let flaw = match () {
            _ if self.count > MOST_TOKENS => Some(Flaw::TooManyTokens),
            _ => (path.len() > MOST_PATH_BYTES).then_some(Flaw::LongPath),
        };
        if let Some(flaw) = flaw {
            return Err(Fault { file: token.file, path, flaw });
        }
        let nearness = |it: &Definition<'_>| {
            (self.is_of_this_mode(it.file), it.inherited_at.unwrap_or(usize::MAX))
        };
        match self.tokens.get(&path).map(nearness) {
            Some(first) if first > nearness(&token) => {}
            Some(first) if first == nearness(&token) => self.rivals.push((path, token)),
            _ => drop(self.tokens.insert(path, token)),
        }
        Ok(())
    }

    fn is_of_this_mode(&self, file: usize) -> bool {
        self.is_dark[file] == self.is_dark_mode
    }

    fn visit(
        &mut self,
        file: usize,
        path: &str,
        node: &'a Value,
        outer_kind: Option<&'a str>,
    ) -> Result<(), Fault> {
        let kind = node["$type"].as_str().or(outer_kind);
        let token = |value| Definition { file, order: 0, kind, value, inherited_at: None };
        let value = node.get("$value").filter(|_| !path.is_empty());
        if let Some(value) = value {
            self.add(path.to_owned(), token(value))?;
        } else if path.len() > MOST_PATH_BYTES {
            return Err(Fault { file, path: path.to_owned(), flaw: Flaw::LongPath });
        } else {
            self.group_kinds.extend(kind.map(|kind| (path.to_owned(), kind)));
            if let Some(target) = node.get("$extends").or(node.get("$ref").map(|_| node)) {
                self.links.push(Link { path: path.to_owned(), target, as_token: token(target) });
            }
        }
        let members = node.as_object().into_iter().flatten();
        for (name, member) in members.filter(|(name, _)| *name == "$root" || !name.starts_with('$'))
        {
            let inner = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
            if value.is_none() && member.is_object() {
                self.visit(file, &inner, member, kind)?;
            } else {
                self.strays.entry(file).or_insert(inner);
            }
        }
        Ok(())
    }
}
