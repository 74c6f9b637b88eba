//! What a batch will cost, before it is opened.

use super::error::Result;
use super::limits::Limits;
use super::listing::unlisted;
use super::tokens;
use crate::assets::archive::{Archive, Entry, NameEncoding};
use crate::model::{ApplyRecord, THEME_FILE};
use crate::theme::design_tokens::is_tokens_name;

pub(super) struct Weight {
    pub files: u64,
    /// About the most memory that checking it takes.
    pub bytes: u64,
}

/// Keeps none of its names.
pub(super) fn weight_of(archive: &Archive, limits: Limits) -> Result<Weight> {
    const PER_FILE: u64 = 600;
    const COPIES_OF_A_NAME: u64 = 4;
    const COPIES_OF_THE_CONFIG: u64 = 2;
    const COPIES_OF_TOKENS: u64 = 3;
    const COPIES_OF_A_RECORD: u64 = 4;
    let (mut files, mut for_one_file, mut of_tokens, mut of_record) = (0, 0, 0, 0);
    let weigh = |entry: Entry| {
        let most = limits.most_bytes_for(&entry.name);
        let is_read_whole = entry.name.to_ascii_lowercase().ends_with(THEME_FILE);
        let whole = if is_read_whole { COPIES_OF_THE_CONFIG * entry.size().min(most) } else { 0 };
        files += 1;
        if is_tokens_name(&entry.name) {
            of_tokens = entry.size().saturating_add(of_tokens).min(tokens::MOST_BYTES);
        }
        if entry.name == ApplyRecord::PATH {
            of_record = entry.size().min(limits.apply_record());
        }
        for_one_file = (entry.memory_to_read().min(most) + whole).max(for_one_file);
    };
    let listed = archive.each_file(NameEncoding::default(), limits.entries(), weigh);
    let directory = listed.map_err(|error| unlisted(error, limits))?;
    let bytes = files * PER_FILE
        + directory * COPIES_OF_A_NAME
        + for_one_file
        + of_record * COPIES_OF_A_RECORD
        + of_tokens * COPIES_OF_TOKENS;
    Ok(Weight { files, bytes })
}
