//! Takes a folder through all that a job does to a batch for an empty template, and stores nothing.
//! A job stops at bad files. This goes on to the config, so that one run names every fault.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;

use tokio::task::spawn_blocking;
use uuid::Uuid;

use super::batch::{Batch, CheckedBatch, Destination};
use super::decoding::Decoding;
use super::error::Result;
use super::faults::Faults;
use super::inspect::LFS_ADVICE;
use super::limits::Limits;
use super::source::Source;
use super::tokens::{Stored, Tokens};
use crate::editing::{self, Rehearsed};
use crate::model::{
    Asset, AssetPath, Base, FieldError, FileError, FileRule, JobRequest, Sha256, THEME_FILE,
    is_theme_file,
};
use crate::settings::Settings;
use crate::templates::rules::Invalid;
use crate::templates::schemas::Schema;

#[derive(Clone)]
pub struct LocalFile {
    /// As the file system spells it, which may not be NFC.
    pub location: PathBuf,
    pub sha256: Sha256,
    pub size: u64,
}

/// What a folder is held to.
pub struct Standard {
    pub schema: Arc<Schema>,
    pub limits: Settings,
    /// Files that a server has taken already, and whose pixels need no second look.
    pub stored: BTreeMap<AssetPath, Sha256>,
}

pub enum Rehearsal {
    Taken(Rehearsed, Vec<Asset>),
    /// One of the two lists has something.
    Refused(Faults, Vec<FieldError>),
}

/// `faults` are those of the folder's names. Fails if it is refused as a whole, as when it is empty.
pub async fn rehearse(
    files: Vec<(AssetPath, LocalFile)>,
    faults: Faults,
    Standard { schema, limits, stored }: Standard,
    after_each: impl Fn() + Send + 'static,
) -> Result<Rehearsal> {
    let mut unread: BTreeMap<AssetPath, Asset> =
        files.iter().map(|(path, file)| (path.clone(), stand_in(path, file))).collect();
    let has_theme_file = unread.extract_if(.., |path, _| is_theme_file(path)).count() > 0;
    let request = JobRequest {
        base: Base::Latest,
        remove: Default::default(),
        encoding: String::new(),
        exact_paths: true,
        is_apply: false,
        is_form: true,
        seen: None,
    };
    let batch = Batch::new(Arc::new(Disk), files, faults, Limits::new(&limits));
    batch.check_limits(0)?;
    let (mut batch, config) = batch.read_config((&limits).into()).await?;

    let has_slots = schema.is_chat_room();
    let (mut tokens, mut knows_tokens) = (Tokens::default(), true);
    if has_slots {
        let files = batch.token_files(&request)?;
        knows_tokens = files.is_some();
        if let Some(files) = files {
            tokens = files.read(Stored::none(), Stored::none()).await?;
        }
        knows_tokens &= tokens.faults.is_empty();
        tokens.faults.drain(..).for_each(|fault| batch.add_fault(fault));
    }
    let to = Destination { files: Vec::new(), has_all_files: true, has_slots, undecoded: stored };
    let decoding = Decoding::new();
    let after_each = move || {
        after_each();
        Ok(())
    };
    let CheckedBatch { files, mut notes, mut faults } =
        spawn_blocking(move || batch.check(&request, to, decoding, after_each)).await??;
    // A job only warns of one, as it keeps any file. In a checkout it is never what was meant.
    let pointers = files.iter().filter(|file| file.kind.is_lfs_pointer());
    faults.extend(pointers.map(|file| FileError::new(&file.path, FileRule::BadEntry, LFS_ADVICE)));
    if has_theme_file && config.is_none() {
        return Ok(Rehearsal::Refused(faults, Vec::new()));
    }
    tokens.add_to(&mut notes);

    let read: HashSet<&AssetPath> = files.iter().map(|file| &file.path).collect();
    unread.retain(|path, _| !read.contains(path));
    let assets = files.into_iter().map(|file| file.into_asset(Uuid::nil()));
    let assets = Vec::from_iter(assets.chain(unread.into_values()));
    let mut errors = match editing::rehearse(schema, (&limits).into(), config, &assets, notes) {
        Ok(rehearsed) if faults.is_empty() => return Ok(Rehearsal::Taken(rehearsed, assets)),
        Err(editing::Error::Invalid(Invalid::Fields(errors))) => errors,
        Err(editing::Error::Invalid(over)) if !faults.is_empty() => {
            faults.add(FileError::new(THEME_FILE, FileRule::TooLarge, over.to_string()));
            Vec::new()
        }
        Err(error) if faults.is_empty() => return Err(error.into()),
        _ => Vec::new(),
    };
    // The colour may well be in the tokens file that could not be read.
    errors.retain(|error| knows_tokens || error.rule.as_deref() != Some("missing_color"));
    Ok(Rehearsal::Refused(faults, errors))
}

/// For a bad file, so that the field which names it is not blamed as well.
fn stand_in(path: &AssetPath, file: &LocalFile) -> Asset {
    Asset {
        path: path.clone(),
        sha256: file.sha256,
        generation: Uuid::nil(),
        size: file.size,
        content_type: String::new(),
        width: None,
        height: None,
        needs: Vec::new(),
        is_taken_down: false,
    }
}

struct Disk;

impl Source for Disk {
    type Entry = LocalFile;

    fn size(file: &LocalFile) -> u64 {
        file.size
    }

    fn is_faulty(_: &LocalFile) -> bool {
        false
    }

    fn read<T>(
        &self,
        path: &AssetPath,
        file: &LocalFile,
        consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Result<T, FileError>> {
        let read = File::open(&file.location).and_then(|it| consume(&mut it.take(file.size)));
        Ok(read.map_err(|cause| FileError::unreadable(path, &cause)))
    }
}
