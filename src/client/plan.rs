//! Decides, without I/O, how to bring a folder up to the server and keep its local changes.

use std::collections::BTreeSet;

use serde_json::Value;

use super::records::Version;
use crate::merge::files::{Sides, Verdict, decide};
use crate::merge::{self, Clash};
use crate::model::{AssetPath, Conflict, ConflictKind, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Side {
    /// Keep the folder's value, so that the next push replaces the server's
    Mine,
    /// Take the server's value, and lose the folder's
    Theirs,
}

#[derive(Debug)]
pub struct Plan {
    pub config: Value,
    pub downloads: Vec<(AssetPath, Sha256)>,
    pub deletions: Vec<AssetPath>,
}

/// Fails with what both sides changed in different ways, unless one of them is preferred.
pub fn plan(
    base: &Version,
    theirs: &Version,
    mine: &Version,
    prefer: Option<Side>,
) -> serde_json::Result<Result<Plan, Vec<Conflict>>> {
    // Their changes go into my config, so that my order of keys stays.
    let merged = merge::three_way(&base.config, &mine.config, &theirs.config, &[]);
    let mut plan = Plan { config: mine.config.clone(), downloads: vec![], deletions: vec![] };
    merge::apply(&mut plan.config, &merged.changes)?;

    let parsed = |side: &Option<merge::Json>| side.as_ref().map(merge::Json::parse).transpose();
    let mut conflicts = Vec::new();
    for Clash { path, base, theirs: mine, yours: theirs } in merged.clashes {
        match prefer {
            // As after a push whose answer was lost.
            _ if parsed(&mine)? == parsed(&theirs)? => {}
            Some(Side::Mine) => {}
            Some(Side::Theirs) => merge::apply(
                &mut plan.config,
                &[merge::Change { path, before: mine, after: theirs }],
            )?,
            None => conflicts.push(Conflict::new(ConflictKind::Config, path, [base, theirs, mine])),
        }
    }

    for path in base.files.keys().chain(theirs.files.keys()).collect::<BTreeSet<_>>() {
        let sides = [base, theirs, mine].map(|version| version.files.get(path).copied());
        let [base, theirs, mine] = sides;
        let side = match decide(&Sides { base, seen: base, theirs, yours: mine }) {
            Verdict::Same | Verdict::TakeYours => Some(Side::Mine),
            Verdict::KeepTheirs => Some(Side::Theirs),
            // Bringing back a deleted file overwrites nothing.
            Verdict::Clash if mine.is_none() => Some(Side::Theirs),
            Verdict::Clash => prefer,
        };
        match (side, theirs) {
            (Some(Side::Mine), _) => {}
            (Some(Side::Theirs), Some(sha256)) => plan.downloads.push((path.clone(), sha256)),
            (Some(Side::Theirs), None) => plan.deletions.push(path.clone()),
            (None, _) => {
                let values = sides.map(|sha256| sha256.map(merge::Json::string));
                conflicts.push(Conflict::new(ConflictKind::File, path, values));
            }
        }
    }
    Ok(if conflicts.is_empty() { Ok(plan) } else { Err(conflicts) })
}
