//! Progress bars and refusals for people. Bars go to standard error, and only to a terminal.

use std::fmt::{Display, Write};
use std::io::{self, ErrorKind, Write as _};

use indicatif::{ProgressBar, ProgressStyle};

use crate::merge::Json;
use crate::model::{Conflict, ConflictKind, Problem, Skipped};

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

/// Escapes control characters, with which other people's text could drive the terminal.
pub fn printable(text: &str) -> String {
    text.chars().fold(String::new(), |mut shown, character| {
        match character.is_control() {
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

/// One line of a command's account of its work.
pub fn say(verb: &str, what: impl Display) {
    print_line(printable(&format!("{verb:7} {what}")));
}

pub fn say_skipped(skipped: &[Skipped]) {
    for Skipped { path, reason, .. } in skipped {
        say("skip", format_args!("{path} ({reason})"));
    }
}

/// The error as it should be printed, with every file, field and conflict of a refusal.
pub fn explain(error: anyhow::Error) -> anyhow::Error {
    let summary = format!("{error:#}");
    let Some(Problem { details, .. }) = error.downcast_ref() else {
        return anyhow::anyhow!(summary.lines().map(printable).collect::<Vec<_>>().join("\n"));
    };
    let mut lines = vec![summary];
    lines.extend(details.files.iter().map(|file| format!("  {}: {}", file.path, file.message)));
    lines.extend(details.errors.iter().map(|field| format!("  {}: {}", field.path, field.message)));
    lines.extend(details.conflicts.iter().flat_map(conflict_lines));
    if !details.conflicts.is_empty() {
        lines.push("Pull with `--prefer mine` or `--prefer theirs` to settle these.".into());
    }
    anyhow::anyhow!(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))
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
