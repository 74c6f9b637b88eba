//! Which files of a folder are no part of its theme. A batch, `push` and `pull` all decide by this.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::model::{RECORDS_FOLDER, SkipRule, Skipped};

pub const IGNORE_FILE: &str = ".themekeepignore";
/// Of all the ignore files in one batch or folder. Their patterns compile to far more.
pub const MOST_IGNORE_BYTES: usize = 32 << 10;
const MOST_IGNORE_FILES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skip {
    rule: SkipRule,
    pub reason: &'static str,
}

impl Skip {
    pub const LINK: Self = Self { rule: SkipRule::Link, reason: "a link or a device, not a file" };
    const IGNORED: Self = Self { rule: SkipRule::Ignored, reason: "named in `.themekeepignore`" };

    /// What is skipped in every folder.
    pub fn by_name(path: &str) -> Option<Self> {
        let reason = parts(path).find_map(|part| match part.to_ascii_lowercase().as_str() {
            // That is refused, not skipped.
            ".." => None,
            "__macosx" | ".ds_store" | "icon\r" => Some("macOS metadata"),
            fork if fork.starts_with("._") => Some("macOS metadata"),
            "thumbs.db" | "desktop.ini" => Some("Windows metadata"),
            // WSL shows Windows a private character in place of the colon.
            mark if mark.ends_with(":zone.identifier")
                || mark.ends_with("\u{f03a}zone.identifier") =>
            {
                Some("Windows metadata")
            }
            ".git" => Some("Git's own files"),
            RECORDS_FOLDER => Some("Themekeep's own records"),
            "node_modules" => Some("installed packages"),
            hidden if hidden.starts_with('.') => Some("a name that starts with a dot"),
            backup if backup.ends_with('~') => Some("an editor's backup"),
            _ => None,
        })?;
        Some(Self { rule: SkipRule::SystemFile, reason })
    }

    pub fn listed(self, path: &str) -> Skipped {
        Skipped::new(path, self.rule, self.reason)
    }
}

/// The rules of one batch or folder: those for names, and its ignore files.
#[derive(Default)]
pub struct Rules {
    /// Each with its folder and a slash, outermost first.
    ignore_files: Vec<(String, Gitignore)>,
    bytes: usize,
}

impl Rules {
    /// Whether `path` is an ignore file that counts, given those in the folders above it.
    pub fn wants(&self, path: &str) -> bool {
        parts(path).next_back().is_some_and(|name| name.eq_ignore_ascii_case(IGNORE_FILE))
            && self.of_folder(&folder_of(path)).is_none()
    }

    /// Outer folders' files come first. A fault must stop the work, or private files would go out.
    pub fn add(&mut self, path: &str, content: &[u8]) -> Result<(), String> {
        self.bytes += content.len();
        if self.bytes > MOST_IGNORE_BYTES || self.ignore_files.len() == MOST_IGNORE_FILES {
            return Err(format!(
                "the ignore files are over the limit of {MOST_IGNORE_FILES}, or of {} KiB together; use fewer patterns",
                MOST_IGNORE_BYTES >> 10
            ));
        }
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(content);
        if is_damaged || text.contains('\0') {
            return Err("it is not UTF-8 text; save it as UTF-8".into());
        }
        let unusable = |error: ignore::Error| format!("it cannot be used ({error}); mend it");
        let mut builder = GitignoreBuilder::new(".");
        // As Git does on macOS and Windows, and as a template's paths are compared.
        builder.case_insensitive(true).map_err(unusable)?;
        for (number, line) in (1..).zip(text.nfc().collect::<String>().lines()) {
            let no_pattern = |error| format!("line {number} is no pattern ({error}); mend it");
            builder.add_line(None, line).map_err(no_pattern)?;
        }
        self.ignore_files.push((folder_of(path), builder.build().map_err(unusable)?));
        Ok(())
    }

    pub fn of_file(&self, path: &str) -> Option<Skip> {
        self.decide(path, false)
    }

    pub fn of_folder(&self, path: &str) -> Option<Skip> {
        self.decide(path, true)
    }

    /// As in Git, nothing comes back from an ignored folder, and the nearest ignore file decides.
    fn decide(&self, path: &str, is_folder: bool) -> Option<Skip> {
        let by_name = Skip::by_name(path);
        if by_name.is_some() || self.ignore_files.is_empty() {
            return by_name;
        }
        let path = normalised(path);
        let is_ignored = |(path, is_folder): (&str, bool)| {
            let mut verdicts = self.ignore_files.iter().rev().filter_map(|(folder, patterns)| {
                Some(patterns.matched(path.strip_prefix(folder.as_str())?, is_folder))
            });
            verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
        };
        let folders = path.match_indices('/').map(|(end, _)| (&path[..end], true));
        let itself = (!path.is_empty()).then_some((path.as_str(), is_folder));
        folders.chain(itself).any(is_ignored).then_some(Skip::IGNORED)
    }
}

/// As an `AssetPath` would spell it, but also for a name that cannot be one.
pub fn normalised(path: &str) -> String {
    Vec::from_iter(parts(path)).join("/").nfc().collect()
}

fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

fn folder_of(path: &str) -> String {
    let mut path = normalised(path);
    path.truncate(path.rfind('/').map_or(0, |slash| slash + 1));
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_skipped_at_any_depth() {
        for path in [".env", "a\\.idea\\b", "a/Node_Modules/b", "a.svg~", "a.png:Zone.Identifier"] {
            assert!(Skip::by_name(path).is_some(), "{path}");
        }
        for path in ["./a.png", "../a.png", "a~b.png", "a.env", "my_node_modules/a"] {
            assert_eq!(Skip::by_name(path), None, "{path}");
        }
    }

    #[test]
    fn ignore_files_work_as_in_git() {
        let mut rules = Rules::default();
        let outer = "\u{feff}*.psd\r\n# mine\r\n/quote.pdf \r\ndrafts/\r\n!drafts/a\r\n!.env\r\ncafe\u{301}";
        rules.add("t/.themekeepignore", outer.as_bytes()).unwrap();
        rules.add("t/kit/.themekeepignore", b"!*.psd").unwrap();
        for path in ["t/a/b.PSD", "./t\\quote.pdf", "t/drafts/a", "t/.env", "t/café/a"] {
            assert!(rules.of_file(path).is_some(), "{path}");
        }
        for path in ["b.psd", "t/a/quote.pdf", "t/drafts", "t/kit/a.psd", "t/# mine"] {
            assert_eq!(rules.of_file(path), None, "{path}");
        }
        assert!(rules.wants("t/a/.themekeepignore") && !rules.wants("t/drafts/.themekeepignore"));
    }

    #[test]
    fn an_ignore_file_that_cannot_be_followed_says_why() {
        let long = vec![b'a'; MOST_IGNORE_BYTES + 1];
        for (content, why) in
            [(&b"a\n[z-a]"[..], "line 2"), (b"caf\xe9", "UTF-8"), (&long, "limit")]
        {
            let refusal = Rules::default().add(IGNORE_FILE, content).unwrap_err();
            assert!(refusal.contains(why), "{refusal}");
        }
    }
}
