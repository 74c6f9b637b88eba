//! Progress bars and refusals for people. Bars go to standard error, and only to a terminal.

use std::fmt::{Display, Write};
use std::io::{self, ErrorKind, Write as _};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Value, json};

use super::exit::{Exit, problem_in};
use crate::merge::Json;
use crate::model::{Bound, Conflict, ConflictKind, Problem, Skipped, Warning};

pub fn file_bar(label: &'static str, files: u64) -> ProgressBar {
    bar(label, files, "{msg:11} {wide_bar} {human_pos}/{human_len} files")
}

pub fn byte_bar(label: &'static str, bytes: u64) -> ProgressBar {
    bar(label, bytes, "{msg:11} {wide_bar} {bytes}/{total_bytes}, {eta} left")
}

fn bar(label: &'static str, length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template);
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length).with_style(style).with_message(label);
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}

/// Escapes control characters, with which other people's text could drive the terminal, and
/// those that reverse the direction of what follows.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut shown, character| {
        let turns_text = matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        match character.is_control() || turns_text {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
        shown
    })
}

/// `println!`, except that the reader may leave, as `head` does. The command then goes on, so that
/// it leaves nothing half done, and its exit status is still true.
pub fn print_line(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{line}") {
        assert!(error.kind() == ErrorKind::BrokenPipe, "cannot write to standard output: {error}");
    }
}

/// A step that begins, on standard error. A log that cannot be written stops no work.
pub fn progress(step: impl Display) {
    writeln!(io::stderr(), "{}", printable(&step.to_string())).ok();
}

/// One line of a command's account of its work.
pub fn say(verb: &str, what: impl Display) {
    print_line(printable(&format!("{verb:7} {what}")));
}

pub fn say_skipped(skipped: &[Skipped]) {
    for Skipped { path, reason, .. } in skipped {
        say("skip", format_args!("{path} ({reason})"));
    }
}

/// What a batch's files have set, and why others have not.
pub fn say_effects(bound: &[Bound], warnings: &[Warning]) {
    for Bound { path, field } in bound {
        say("bind", format_args!("{path} to {field}"));
    }
    for Warning { path, message, .. } in warnings {
        say("warning", format_args!("{path}: {message}"));
    }
}

/// What `--json` prints, however far the command came: the members of `report`, and `error`.
pub fn print_json<T>(report: &impl Serialize, outcome: &anyhow::Result<T>) -> anyhow::Result<()> {
    let mut whole = serde_json::to_value(report)?;
    whole["error"] = match outcome.as_ref().map_err(|error| (error, problem_in(error))) {
        Ok(_) => Value::Null,
        Err((_, Some(problem))) => serde_json::to_value(problem)?,
        Err((error, None)) => json!({"detail": format!("{error:#}")}),
    };
    print_line(whole);
    Ok(())
}

/// The error as it should be printed, with every file, field and conflict of a refusal, and with
/// its exit code. `on_conflict` is the command's own advice, and follows any conflicts.
pub fn explain(error: anyhow::Error, on_conflict: &str) -> anyhow::Error {
    let summary = format!("{error:#}");
    let mut lines = Vec::new();
    match problem_in(&error) {
        None => lines.extend(summary.lines().map(String::from)),
        Some(Problem { details, .. }) => {
            let files = details.files.iter().map(|file| (file.path.as_str(), &file.message));
            let fields = details.errors.iter().map(|field| match field.path.as_str() {
                "" => ("the config", &field.message),
                path => (path, &field.message),
            });
            lines.push(summary);
            lines.extend(files.chain(fields).map(|(path, why)| format!("  {path}: {why}")));
            lines.extend(details.conflicts.iter().flat_map(conflict_lines));
            lines.extend(details.conflicts.first().map(|_| on_conflict.to_owned()));
        }
    }
    Exit::of(&error).because(Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"))
}

pub(super) fn conflict_lines(conflict: &Conflict) -> [String; 4] {
    let show = |value: &Option<Json>| match value {
        None => "(absent)".to_owned(),
        Some(hash) if conflict.kind == ConflictKind::File => {
            format!("sha256 {:.12}", hash.as_str().trim_matches('"'))
        }
        Some(value) => format!("{value:.200}"),
    };
    let mut theirs = format!("    theirs  {}", show(&conflict.theirs));
    if let (Some(author), Some(revision)) = (&conflict.changed_by, conflict.changed_in) {
        write!(theirs, "  (by {author} in revision {revision})").ok();
    }
    [
        format!("  {}", conflict.path),
        format!("    base    {}", show(&conflict.base)),
        theirs,
        format!("    mine    {}", show(&conflict.yours)),
    ]
}
