//! The server's verdict on a folder, from the server's own code, with no server.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use bytesize::ByteSize;
use serde::Serialize;
use serde_json::Value;

use super::exit::Exit;
use super::folder::Folder;
use super::terminal;
use crate::model::{
    AssetPath, Bound, Code, FieldError, FileRule, Problem, Sha256, Skipped, THEME_FILE, Warning,
};
use crate::releases::{Checks, Finding};
use crate::settings::Settings;
use crate::templates::rules::MAX_FIELD_ERRORS;
use crate::templates::schemas::Schema;
use crate::theme::Mode;
use crate::uploads::{self, Faults, Rehearsal, Standard, rehearse};

/// The images that each Lottie animation shows.
pub type Needs = BTreeMap<AssetPath, Vec<AssetPath>>;

pub struct Checked {
    pub folder: Folder,
    /// What the folder means by itself, with its tokens and bindings. Null if it is refused.
    pub config: Value,
    pub needs: Needs,
    pub report: CheckReport,
    /// With every fault, in `files` and `errors`.
    pub refusal: Option<Problem>,
}

/// A refused folder has only `skipped`.
#[derive(Default, Serialize)]
pub struct CheckReport {
    pub skipped: Vec<Skipped>,
    pub bound: Vec<Bound>,
    pub warnings: Vec<Warning>,
    pub findings: Vec<Finding>,
    /// How many more findings there are.
    pub omitted: usize,
}

impl CheckReport {
    /// How many warnings and findings there are.
    pub fn remarks(&self) -> usize {
        self.warnings.len() + self.findings.len() + self.omitted
    }

    pub fn print(&self) {
        terminal::say_skipped(&self.skipped);
        terminal::say_effects(&self.bound, &self.warnings);
        for Finding { path, message, mode, .. } in &self.findings {
            let is_dark = *mode == Some(Mode::Dark);
            let mode = if is_dark { " (in dark mode)" } else { "" };
            terminal::say("finding", format_args!("{path}{mode}: {message}"));
        }
        if self.omitted > 0 {
            terminal::say("finding", format_args!("{} more", self.omitted));
        }
    }
}

impl Standard {
    /// For a folder on its way to a server, which alone knows its limits. `schema` is composed.
    pub fn for_server(
        schema: &str,
        is_chat_room: bool,
        stored: BTreeMap<AssetPath, Sha256>,
    ) -> Result<Self> {
        let limits = Settings {
            max_config_size: ByteSize::tib(1),
            max_config_depth: Settings::MOST_CONFIG_DEPTH,
            max_file_size: ByteSize(u64::MAX),
            max_batch_size: ByteSize(u64::MAX),
            max_batch_files: usize::MAX,
            ..Settings::load(None, [])?
        };
        Ok(Self { schema: Schema::composed(schema, is_chat_room)?, limits, stored })
    }
}

/// Writes nothing. A refusal is no failure of this.
pub async fn check(dir: &Path, standard: Standard) -> Result<Checked> {
    if !dir.is_dir() {
        let why = format!("{} is no folder; give the one that has {THEME_FILE}", dir.display());
        return Err(Exit::Usage.because(why));
    }
    let (folder, faults) = Folder::survey(dir).await?;
    let mut report = CheckReport { skipped: folder.skipped(), ..CheckReport::default() };
    let (schema, files) = (standard.schema.clone(), folder.batch());
    let bar = terminal::file_bar("Checking", files.len() as u64);
    // Without its ignore file, nothing can be said of a folder's other files.
    let rehearsal = match faults.iter().any(|fault| fault.rule == Some(FileRule::BadIgnoreFile)) {
        true => Ok(Rehearsal::Refused(Faults::of(faults), Vec::new())),
        false => rehearse(files, Faults::of(faults), standard, move || bar.inc(1)).await,
    };
    let refusal = match rehearsal {
        Ok(Rehearsal::Taken(taken, assets)) => {
            let animations = assets.iter().filter(|file| !file.needs.is_empty());
            let needs = animations.map(|file| (file.path.clone(), file.needs.clone())).collect();
            let Checks { findings, omitted, .. } =
                Checks::of(1, &schema, taken.config.clone(), assets);
            let (bound, warnings) = (taken.bound, taken.warnings);
            report = CheckReport { bound, warnings, findings, omitted, ..report };
            return Ok(Checked { folder, config: taken.config, needs, report, refusal: None });
        }
        Ok(Rehearsal::Refused(faults, errors)) => refusal(&folder, faults, errors),
        Err(uploads::Error::Empty) => Code::InvalidBatch.because(format!(
            "{} has no files, or only such as are skipped. Give the folder that has {THEME_FILE}.",
            dir.display()
        )),
        Err(error) => error.into(),
    };
    Ok(Checked { folder, config: Value::Null, needs: Needs::new(), report, refusal: Some(refusal) })
}

/// With the code that a job would fail with.
fn refusal(folder: &Folder, faults: Faults, mut errors: Vec<FieldError>) -> Problem {
    let (root, count) = (folder.root.display(), faults.count() + errors.len());
    let mut problem = match faults.is_empty() {
        true => Code::InvalidConfig.because(""),
        false => Problem::from(faults),
    };
    let listed = problem.details.files.len() + errors.len();
    problem.detail = match count {
        _ if listed < count || errors.len() == MAX_FIELD_ERRORS => {
            format!("{root} has {count} faults or more. Mend these to see the rest.")
        }
        1 => format!("{root} has a fault."),
        _ => format!("{root} has {count} faults."),
    };
    for error in &mut errors {
        if let Some(why) = why_missing(folder, error) {
            error.message = why;
        }
    }
    problem.with(|details| details.errors = errors)
}

/// The server would advise an upload. Here we can see what became of the file.
fn why_missing(folder: &Folder, error: &FieldError) -> Option<String> {
    error.rule.as_deref().filter(|rule| *rule == "missing_file")?;
    let reference = folder.config.as_ref()?.pointer(&error.path)?.as_str()?;
    let path = AssetPath::from_reference(reference)?.ok()?;
    let folded = path.as_str().to_lowercase();
    let namesake = folder.files.keys().find(|other| other.as_str().to_lowercase() == folded);
    Some(match (folder.skips(&path), namesake) {
        (Some(skip), _) => format!("{path} is skipped, since it is {}", skip.reason),
        (None, Some(other)) => format!("the folder has {other}, not {path}; letter case counts"),
        (None, None) if reference.ends_with('/') => format!("the folder has no files in {path}/"),
        (None, None) => format!("the folder has no file {path}; add it, or name another"),
    })
}
