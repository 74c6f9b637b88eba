//! What a template's files must satisfy together, whichever edit changes them: they fit in one
//! folder on any system, and every Lottie animation has its images. So any revision can be pulled,
//! and its export uploads again.

use std::collections::BTreeMap;

use crate::model::{Asset, AssetPath, Code, FileError, Result, collisions};

/// A file is one value in the merge. One that is already as wanted is left out.
#[derive(Clone, Debug)]
pub struct FileEdit {
    pub path: AssetPath,
    /// `None` removes it.
    pub wanted: Option<Asset>,
}

pub fn check<'a>(current: impl Iterator<Item = &'a Asset>, edits: &'a [FileEdit]) -> Result<()> {
    let mut kept: BTreeMap<&AssetPath, &Asset> =
        current.map(|asset| (&asset.path, asset)).collect();
    let mut added = BTreeMap::new();
    for FileEdit { path, wanted } in edits {
        kept.remove(path);
        added.extend(wanted.as_ref().map(|asset| (path, asset)));
    }
    let lacking = |files: &BTreeMap<&AssetPath, &Asset>| -> Vec<FileError> {
        let needs =
            files.values().flat_map(|asset| asset.needs.iter().map(move |image| (asset, image)));
        let unmet =
            needs.filter(|(_, image)| !kept.contains_key(image) && !added.contains_key(image));
        unmet
            .map(|(lottie, image)| FileError {
                path: lottie.path.to_string(),
                message: format!("the animation needs {image}"),
            })
            .collect()
    };
    refuse(Code::AssetInUse, lacking(&kept), "Remove or replace the animation first.")?;
    let mut faults = collisions(added.keys().copied(), kept.keys().copied());
    faults.extend(lacking(&added));
    refuse(Code::WrongState, faults, "Mend what `files` lists, and try again.")
}

fn refuse(code: Code, files: Vec<FileError>, way_out: &str) -> Result<()> {
    let Some(FileError { path, message }) = files.first() else { return Ok(()) };
    Err(code.because(format!("{path}: {message}. {way_out}")).with(|details| details.files = files))
}
