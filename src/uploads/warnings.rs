//! Says why a batch may not do what its sender expects. What depends on the merged config is left
//! to the planner.

use std::collections::HashSet;

use super::inspect::LFS_ADVICE;
use super::layout::is_note;
use crate::editing::BatchNotes;
use crate::model::{AssetPath, Density, Mark, Skipped, THEME_FILE, Warning, WarningRule as Rule};
use crate::theme::design_tokens;
use crate::theme::slots::{Medium, Slot};

const TELEGRAM_EXTENSIONS: [&str; 6] =
    ["attheme", "tdesktop-theme", "tdesktop-palette", "tgios-theme", "tgx-theme", "palette"];
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

pub(super) struct Sent<'a> {
    pub path: &'a AssetPath,
    pub medium: Medium,
    pub is_lfs_pointer: bool,
    /// The template has no file at this path.
    pub is_new: bool,
    /// It has none with this content there.
    pub differs: bool,
    /// A Lottie of the batch names it.
    pub is_needed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub has_theme_file: bool,
    pub has_slots: bool,
    /// The sender chose where each file goes.
    pub exact_paths: bool,
}

pub(super) fn notes(files: &[Sent<'_>], setting: Setting) -> BatchNotes {
    let fitting =
        || files.iter().filter_map(|file| Some((file, Slot::of(file.path, file.medium)?)));
    let filled: HashSet<_> = fitting().map(|(_, slot)| slot.folded()).collect();
    let mut notes = BatchNotes::default();
    let add = |list: &mut Vec<Warning>, warning: Option<Warning>| {
        if list.len() < Skipped::MOST_LISTED {
            list.extend(warning);
        }
    };
    for file in files {
        if file.is_lfs_pointer {
            add(&mut notes.warnings, Some(Warning::new(file.path, Rule::LfsPointer, LFS_ADVICE)));
            continue;
        }
        // What an export merely restates has been warned of before.
        if file.differs || !setting.has_theme_file {
            add(&mut notes.warnings, hostile_to_windows(file.path));
            add(&mut notes.unless_named, unread_theme(file.path, setting));
            if setting.has_slots && !file.is_needed {
                add(&mut notes.warnings, unsuited(file, &filled));
                add(&mut notes.unless_named, misplaced(file));
            }
        }
    }
    if !setting.has_slots {
        return notes;
    }
    let counted = fitting().filter(|(file, _)| file.is_new || !setting.has_theme_file);
    notes.bindable = counted.map(|(file, _)| file.path.clone()).collect();

    let has_tokens = files.iter().any(|file| design_tokens::is_read(file.path.as_str()));
    let is_silent = filled.is_empty()
        && !has_tokens
        && notes.warnings.is_empty()
        && notes.unless_named.is_empty();
    let shown = files.iter().find(|file| file.is_new && file.medium != Medium::Other);
    if let Some(file) =
        shown.filter(|_| is_silent && !setting.has_theme_file && !setting.exact_paths)
    {
        let why = "no file of the batch is bound; only background.EXT, icons/NAME.EXT and animations/NAME.EXT are, so rename it or name it in the config";
        add(&mut notes.unless_named, Some(Warning::new(file.path, Rule::NothingBound, why)));
    }
    notes
}

fn hostile_to_windows(path: &AssetPath) -> Option<Warning> {
    let why = path.as_str().split('/').find_map(|name| {
        let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
        let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
        let is_port = port.is_some_and(|n| n.chars().count() == 1 && "123456789¹²³".contains(n));
        if is_port || WINDOWS_DEVICES.contains(&stem.as_str()) {
            Some(format!("{stem} is the name of a device there"))
        } else if let Some(character) = name.chars().find(|c| "<>:\"|?*".contains(*c)) {
            Some(format!("no name may have `{character}` there"))
        } else {
            name.ends_with(['.', ' ']).then(|| "no name may end in a dot or a space there".into())
        }
    })?;
    let why = format!("Windows cannot pull or unpack this file, since {why}; rename it");
    Some(Warning::new(path, Rule::WindowsName, why))
}

/// A file that looks like a whole theme, and is only kept.
fn unread_theme(path: &AssetPath, setting: Setting) -> Option<Warning> {
    let name = path.file_name().to_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_at_top = !path.as_str().contains('/');
    let is_like_config = name.starts_with("theme")
        && (name.contains(".json") || ["yaml", "yml", "toml"].contains(&extension));
    let is_like_tokens = name.ends_with("tokens.json") || extension == "tokens";
    let is_read = setting.has_slots && design_tokens::is_read(path.as_str());
    let (rule, why) = if TELEGRAM_EXTENSIONS.contains(&extension) {
        (
            Rule::TelegramTheme,
            "a Telegram theme is kept, but not read; put its colours in a theme.json",
        )
    } else if is_read || (setting.has_theme_file && !is_at_top) {
        return None;
    } else if setting.has_slots && is_like_tokens && Slot::named_by(path.as_str()).is_none() {
        (
            Rule::UnreadTokens,
            "it is kept, but not read; only NAME.tokens.json at the top of a batch is, so move or rename it",
        )
    } else if name == THEME_FILE {
        (
            Rule::NestedTheme,
            "it is not the config, since it is not at the top; upload its own folder, with nothing beside it",
        )
    } else if is_like_config {
        (
            Rule::MisnamedTheme,
            "it is not the config; only JSON in a file called exactly theme.json is, so rename it if it should be",
        )
    } else if ["zip", "rar", "7z"].contains(&extension) && is_at_top && !setting.exact_paths {
        (
            Rule::InnerArchive,
            "an archive inside a batch is kept, but not unpacked; upload it alone, as a ZIP",
        )
    } else {
        return None;
    };
    Some(Warning::new(path, rule, why))
}

/// A file that is named for a slot which cannot show it, and which no other file fills.
fn unsuited(file: &Sent<'_>, filled: &HashSet<(&str, String)>) -> Option<Warning> {
    let slot = Slot::named_by(file.path.as_str()).filter(|_| !is_note(file.path))?;
    let (rule, wanted) = match slot.is_for_animation() {
        true => (
            Rule::NotAnAnimation,
            "it is no animation; export it as Lottie, SVGA, PAG, video or an animated image",
        ),
        false => (
            Rule::NotShown,
            "browsers cannot show it; export it as PNG, JPEG, WebP, or SVG with its `xmlns`",
        ),
    };
    let field = slot.field();
    let why = format!("it is kept, but not bound to {field}, since {wanted}");
    (!filled.contains(&slot.folded())).then(|| Warning::new(file.path, rule, why))
}

/// A file that could be bound, and lies where people put such files, but has no slot.
fn misplaced(file: &Sent<'_>) -> Option<Warning> {
    if !file.is_new || file.medium == Medium::Other || Slot::named_by(file.path.as_str()).is_some()
    {
        return None;
    }
    let Density { folder, mark, .. } = Density::of(file.path.as_str());
    let (rule, why) = if Slot::is_near(file.path, file.medium) {
        (
            Rule::TooDeep,
            "it is not bound; only icons/NAME.EXT, animations/NAME.EXT and animations/NAME/data.json are, so move it up",
        )
    } else if mark == Some(Mark::Folder) || (mark.is_some() && folder.is_empty()) {
        (
            Rule::StrayDensity,
            "it is not bound; to make it an icon, put it, or its density folder, in icons/",
        )
    } else {
        return None;
    };
    Some(Warning::new(file.path, rule, why))
}
