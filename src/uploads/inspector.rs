//! Checks the content of a batch's files, one at a time: its size, its kind and its pixels.

use std::io::{self, Read};
use std::sync::Arc;

use uuid::Uuid;

use super::decoding::Decoding;
use super::error::Result;
use super::faults::Faults;
use super::inspect::{Kind, MOST_IMAGES, image_count, inspect, too_many_images};
use super::limits::Limits;
use super::source::Source;
use crate::assets::archive::Archive;
use crate::assets::pixels;
use crate::model::{Asset, AssetPath, FileError, FileRule, Sha256};

pub(super) struct CheckedFile<S: Source = Archive> {
    pub path: AssetPath,
    pub entry: Arc<S::Entry>,
    pub sha256: Sha256,
    pub kind: Kind,
    pub needs: Vec<AssetPath>,
}

impl<S: Source> CheckedFile<S> {
    pub fn into_asset(self, generation: Uuid) -> Asset {
        let Self { path, entry, sha256, kind, needs } = self;
        Asset {
            path,
            sha256,
            generation,
            size: S::size(&entry),
            content_type: kind.content_type.to_owned(),
            width: kind.dimensions.map(|(width, _)| width),
            height: kind.dimensions.map(|(_, height)| height),
            needs,
            is_taken_down: false,
        }
    }
}

pub(super) struct Inspector<'a, S> {
    pub source: &'a S,
    pub limits: Limits,
    pub decoding: Decoding,
    /// How many the template's animations will name together, so far.
    pub images: usize,
}

impl<S: Source> Inspector<'_, S> {
    /// `stored` is what the template holds at that path. A file whose only fault is in its pixels
    /// is returned too, since its name may have another.
    pub fn check(
        &mut self,
        (path, entry): (AssetPath, S::Entry),
        stored: Option<Sha256>,
        find: impl Fn(&str) -> Option<AssetPath>,
        faults: &mut Faults,
    ) -> Result<Option<CheckedFile<S>>> {
        let inspected = self.inspect(path, entry, find)?;
        let Ok(file) = inspected.map_err(|fault| faults.add(fault)) else { return Ok(None) };
        // What the template has already stays legal, and costs no decoding.
        if pixels::is_checked(file.kind.content_type) && stored != Some(file.sha256) {
            faults.extend(self.decoding.fault(self.source, &file.entry, &file.path)?);
        }
        Ok(Some(file))
    }

    fn inspect(
        &mut self,
        path: AssetPath,
        entry: S::Entry,
        find: impl Fn(&str) -> Option<AssetPath>,
    ) -> Result<Result<CheckedFile<S>, FileError>> {
        let mut needs = Vec::new();
        let exists = |image: &str| find(image).map(|found| needs.push(found)).is_some();
        let inspected = read_within(self.limits, self.source, &path, &entry, |content| {
            inspect(&path, content, exists)
        })?;
        Ok(inspected.and_then(|(sha256, verdict)| {
            let kind = verdict?;
            if !needs.is_empty() && self.images + images_in(&needs) > MOST_IMAGES {
                return Err(too_many_images(&path));
            }
            self.images += images_in(&needs);
            Ok(CheckedFile { path, entry: Arc::new(entry), sha256, kind, needs })
        }))
    }
}

/// The inner error is the file's fault, and the outer one is ours.
pub(super) fn read_within<S: Source, T>(
    limits: Limits,
    source: &S,
    path: &AssetPath,
    entry: &S::Entry,
    consume: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> Result<Result<T, FileError>> {
    match limits.oversize(path, S::size(entry)) {
        Some(why) => Ok(Err(FileError::new(path, FileRule::TooLarge, why))),
        None => source.read(path, entry, consume),
    }
}

pub(super) fn images_in(needs: &[AssetPath]) -> usize {
    needs.iter().map(|path| image_count(path.as_str())).sum()
}
