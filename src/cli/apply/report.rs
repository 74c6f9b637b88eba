//! What an apply has done, for people and as `--json`.

use serde::Serialize;

use super::args::Args;
use super::difference::{Difference, brief};
use crate::client::terminal::{print_line, printable, say};
use crate::client::{CheckReport, Published};
use crate::model::{AssetPath, Conflict, Job, Revision, TemplateId};

/// Of what comes again in every run.
const MOST_PRINTED: usize = 20;

/// However far the apply came.
#[derive(Default, Serialize)]
pub struct Report {
    pub template: Option<TemplateId>,
    /// In a dry run, whether the template would be made.
    pub created: bool,
    /// The one that has the folder. In a dry run, the current one.
    pub revision: Option<Revision>,
    pub check: Option<CheckReport>,
    pub changes: Difference,
    /// The conflicts that `--force` gives to the folder.
    pub overruled: Vec<Conflict>,
    /// From the folder to the result.
    pub not_in_git: Difference,
    /// With `--publish`, those of `not_in_git` that would be new to apps.
    pub unpublished: Difference,
    /// The folder's files that the template has, and no longer serves.
    pub taken_down: Vec<AssetPath>,
    pub job: Option<Job>,
    pub published: Option<Published>,
}

impl Report {
    /// Of an apply that is not done, only a dry run has more to show than the check.
    pub fn print(&self, args: &Args, is_done: bool) {
        self.check.iter().for_each(print_check);
        if is_done || args.dry_run {
            self.changes.lines().for_each(|(verb, what)| say(verb, what));
        }
        if !is_done {
            return;
        }
        for Conflict { path, theirs, changed_by, .. } in &self.overruled {
            let whose = changed_by.as_ref().map_or("the server's".into(), |it| format!("{it}'s"));
            let value = theirs.as_ref().map_or("removal".into(), brief);
            say("force", format_args!("{path} over {whose} {value}"));
        }
        for path in &self.taken_down {
            say(
                "warning",
                format_args!("{path}: it was taken down, and is not served; replace it"),
            );
        }
        print_line(self.verdict(args));
        self.print_kept(args);
        self.published.iter().for_each(|published| print_line(printable(&published.to_string())));
    }

    fn verdict(&self, args: &Args) -> String {
        let slug = args.slug.as_str();
        let Some(revision) = self.revision else {
            return format!("Nothing was written. {slug} would be made.");
        };
        let done = match (args.dry_run, self.created, self.changes.count()) {
            (false, true, _) => "Made the template",
            (_, _, 0) => "Nothing to change",
            (true, ..) => "Nothing was written",
            (false, ..) => "Applied",
        };
        format!("{done}. {slug} is at revision {revision}.")
    }

    fn print_kept(&self, args: &Args) {
        let keeps = if args.dry_run { "It would keep" } else { "It keeps" };
        print_some(&format!("{keeps} edits that are not in Git:"), &self.not_in_git);
        let heading = match self.published {
            Some(_) => "Of those, these are published with the folder:",
            None => "Of those, these are not published yet:",
        };
        print_some(heading, &self.unpublished);
    }
}

fn print_some(heading: &str, edits: &Difference) {
    let count = edits.count();
    if count > 0 {
        print_line(heading);
    }
    for (verb, what) in edits.lines().take(MOST_PRINTED) {
        print_line(printable(&format!("  {verb} {what}")));
    }
    if count > MOST_PRINTED {
        print_line(format!("  and {} more, which --json lists", count - MOST_PRINTED));
    }
}

/// Thousands of remarks would bury the changes.
fn print_check(check: &CheckReport) {
    match check.skipped.len() + check.bound.len() + check.remarks() {
        ..=MOST_PRINTED => check.print(),
        _ => print_line(format!(
            "{} files are skipped and {} bound, and there are {} warnings and findings. `themekeep check` lists them.",
            check.skipped.len(),
            check.bound.len(),
            check.remarks()
        )),
    }
}
