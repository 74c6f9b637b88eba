//! A folder whose base the server no longer has, as after a restore from a backup.
//!
//! What the server lacks then was not deleted by anybody, and the folder may have its last copy.
//! So the two are compared with no base at all, which deletes nothing.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;

use super::exit::Exit;
use super::folder::Folder;
use super::plan::{Side, plan};
use super::records::{Records, Version};
use super::server::Server;
use super::terminal::{conflict_lines, printable};
use crate::merge;
use crate::model::{Code, Problem, Revision};

/// Compares contents, since a restore that keeps the numbers gives them to other revisions.
pub async fn base_is_lost(server: &Server, records: &Records) -> Result<bool> {
    let is_unknown = |problem: &Problem| matches!(problem.code, Code::NotFound | Code::UnknownBase);
    match server.version(records.template, records.revision).await {
        Ok(version) => {
            Ok(version.config != records.base.config || version.files != records.base.files)
        }
        Err(error) if error.downcast_ref().is_some_and(is_unknown) => Ok(true),
        Err(error) => Err(error),
    }
}

/// The base to pull `revision` against. Unless a side is preferred, fails with all that the
/// folder has and the server has not.
pub async fn start_afresh(
    server: &Server,
    root: &Path,
    records: &Records,
    revision: Revision,
    prefer: Option<Side>,
) -> Result<Version> {
    let nothing = Version::empty();
    if prefer.is_some() {
        return Ok(nothing);
    }
    let theirs = server.version(records.template, revision).await?;
    let mine = Folder::scan(root).await?.version(&nothing);
    let fields = merge::diff(&theirs.config, &mine.config).into_iter();
    let fields = fields.filter(|change| change.before.is_none()).map(|new| new.path.to_string());
    let files = mine.files.keys().filter(|path| !theirs.files.contains_key(*path));
    let only_here = fields.chain(files.map(ToString::to_string));
    let differing = plan(&nothing, &theirs, &mine, None)?.err().unwrap_or_default();

    let mut listed = String::new();
    let only_here = only_here.map(|path| format!("  {path} (only in the folder)"));
    for line in only_here.chain(differing.iter().flat_map(conflict_lines)) {
        writeln!(listed, "{}", printable(&line))?;
    }
    if listed.is_empty() {
        return Ok(nothing);
    }
    Err(Exit::Conflict.because(format_args!(
        "the server no longer has the revision {} that this folder came from, as after a restore from a backup. \
         Nothing was changed, since the folder may have the last copy of this work:\n{listed}\
         To keep the folder's work, pull with `--prefer mine`, and then push. \
         `--prefer theirs` takes the server's where both have one. Neither deletes what only the folder has.",
        records.revision
    )))
}
