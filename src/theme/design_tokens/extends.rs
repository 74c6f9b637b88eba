//! Gives each group that extends another the tokens which it does not define itself.

use std::mem::take;

use super::aliases::Target;
use super::definitions::{Definition, Definitions, Link};
use super::error::{Fault, Flaw, MOST_EXTENSIONS};

struct Extension {
    file: usize,
    group: String,
    parent: String,
}

impl Extension {
    fn fault(&self, flaw: Flaw) -> Fault {
        Fault { file: self.file, path: self.group.clone(), flaw }
    }

    /// Whether `other` may add to this one's parent.
    fn waits_for(&self, other: &Self) -> bool {
        holds(&self.parent, &other.group) || holds(&other.group, &self.parent)
    }
}

fn holds(outer: &str, inner: &str) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub(super) fn expand(definitions: &mut Definitions<'_>) -> Result<(), Fault> {
    let mut waiting = extensions(definitions)?;
    while let Some(first) = waiting.first() {
        let is_ready = |it: &Extension| !waiting.iter().any(|other| it.waits_for(other));
        let cycle = || first.fault(Flaw::ExtendsItself(first.parent.clone()));
        let next = waiting.iter().position(is_ready).ok_or_else(cycle)?;
        inherit(definitions, &waiting.remove(next))?;
    }
    Ok(())
}

/// A `$ref` that leads to no group is a token.
fn extensions(definitions: &mut Definitions<'_>) -> Result<Vec<Extension>, Fault> {
    let mut all = Vec::new();
    for Link { path, target, as_token } in take(&mut definitions.links) {
        let parent = Target::of(target).map_or_else(|| target.to_string(), |it| it.path);
        let is_group = definitions.inside(&parent).next().is_some()
            || all.iter().any(|other: &Extension| other.group == parent);
        if target.is_object() && !is_group {
            definitions.add(path, as_token)?;
        } else if all.len() == MOST_EXTENSIONS {
            return Err(Fault { file: as_token.file, path, flaw: Flaw::TooManyExtensions });
        } else {
            all.push(Extension { file: as_token.file, group: path, parent });
        }
    }
    Ok(all)
}

fn inherit(definitions: &mut Definitions<'_>, extension: &Extension) -> Result<(), Fault> {
    let Extension { file, group, parent } = extension;
    let copy = |(rest, token): (&str, &Definition<'_>)| (token.order, rest.to_owned());
    let mut inherited = Vec::from_iter(definitions.inside(parent).map(copy));
    if inherited.is_empty() {
        return Err(extension.fault(Flaw::MissingGroup(parent.clone())));
    }
    if let Some(kind) = definitions.group_kinds.get(parent).copied() {
        definitions.group_kinds.entry(group.clone()).or_insert(kind);
        let own = definitions.tokens.range_mut(format!("{group}.")..format!("{group}/"));
        own.for_each(|(_, token)| token.kind = token.kind.or(Some(kind)));
    }
    inherited.sort();
    for (_, rest) in inherited {
        let token = definitions.tokens[&format!("{parent}.{rest}")];
        let token = Definition { file: *file, inherited_at: Some(group.len()), ..token };
        definitions.add(format!("{group}.{rest}"), token)?;
    }
    Ok(())
}
