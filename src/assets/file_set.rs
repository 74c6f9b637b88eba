//! What a template's files must satisfy together, whichever edit changes them: they fit in one
//! folder on any system, and every Lottie animation has its images. So any revision can be pulled,
//! and its export uploads again.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Asset, AssetPath, Code, FileError, FileRule, Problem, collisions};

const MOST_LISTED: usize = 1000;

/// Each lists at least one file.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// An animation that stays needs an image that would go.
    #[error("{}: {}. Remove or replace the animation first.", .0[0].path, .0[0].message)]
    InUse(Vec<FileError>),
    /// A new file clashes with another, or is an animation without its images.
    #[error("{}: {}. Mend what `files` lists, and try again.", .0[0].path, .0[0].message)]
    CannotStand(Vec<FileError>),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        let (code, files) = match error {
            Error::InUse(files) => (Code::AssetInUse, files),
            Error::CannotStand(files) => (Code::WrongState, files),
        };
        code.because(detail).with(|details| details.files = files)
    }
}

/// A file is one value in the merge. One that is already as wanted is left out.
#[derive(Clone, Debug)]
pub struct FileEdit {
    pub path: AssetPath,
    /// `None` removes it.
    pub wanted: Option<Asset>,
}

/// The edits that turn one set into another, ordered by path.
pub fn differences<'a>(
    from: impl IntoIterator<Item = &'a Asset>,
    to: impl IntoIterator<Item = &'a Asset>,
) -> Vec<FileEdit> {
    let (from, to) = (by_path(from), by_path(to));
    let content = |set: &BTreeMap<&AssetPath, &Asset>, path: &AssetPath| {
        set.get(path).map(|file| file.sha256)
    };
    let paths = from.keys().chain(to.keys()).copied();
    let paths: BTreeSet<&AssetPath> =
        paths.filter(|path| content(&from, path) != content(&to, path)).collect();
    let edit =
        |path: &AssetPath| FileEdit { path: path.clone(), wanted: to.get(path).copied().cloned() };
    paths.into_iter().map(edit).collect()
}

/// The set that `edits` lead to.
pub fn after<'a>(
    current: impl IntoIterator<Item = &'a Asset>,
    edits: &'a [FileEdit],
) -> BTreeMap<&'a AssetPath, &'a Asset> {
    let mut files = by_path(current);
    for FileEdit { path, wanted } in edits {
        files.remove(path);
        files.extend(wanted.as_ref().map(|asset| (path, asset)));
    }
    files
}

fn by_path<'a>(files: impl IntoIterator<Item = &'a Asset>) -> BTreeMap<&'a AssetPath, &'a Asset> {
    files.into_iter().map(|asset| (&asset.path, asset)).collect()
}

/// `current` may leave out the files that have no bearing on `edits`.
pub fn check<'a>(
    current: impl Iterator<Item = &'a Asset>,
    edits: &'a [FileEdit],
) -> Result<(), Error> {
    let mut kept = by_path(current);
    let (mut added, mut removed) = (BTreeMap::new(), BTreeSet::new());
    for FileEdit { path, wanted } in edits {
        kept.remove(path);
        added.extend(wanted.as_ref().map(|asset| (path, asset)));
        removed.extend(wanted.is_none().then_some(path));
    }
    refuse(lacking(&kept, |image| removed.contains(image)), Error::InUse)?;
    let clashes = collisions(added.keys().copied(), kept.keys().copied());
    let mut faults = Vec::from_iter(clashes.take(MOST_LISTED));
    faults.extend(lacking(&added, |image| !kept.contains_key(image) && !added.contains_key(image)));
    refuse(faults, Error::CannotStand)
}

fn lacking(
    files: &BTreeMap<&AssetPath, &Asset>,
    is_missing: impl Fn(&AssetPath) -> bool,
) -> Vec<FileError> {
    let needs = files.values().flat_map(|file| file.needs.iter().map(move |image| (file, image)));
    let fault = |(lottie, image): (&&Asset, &AssetPath)| {
        let why = format!("the animation needs {image}");
        FileError::new(&lottie.path, FileRule::MissingImage, why).against(image)
    };
    needs.filter(|(_, image)| is_missing(image)).map(fault).take(MOST_LISTED).collect()
}

fn refuse(mut files: Vec<FileError>, error: fn(Vec<FileError>) -> Error) -> Result<(), Error> {
    files.truncate(MOST_LISTED);
    if files.is_empty() { Ok(()) } else { Err(error(files)) }
}
