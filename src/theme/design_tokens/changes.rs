//! What a batch's files make of each token, beside what the template's files made of it.

use std::collections::HashMap;

use super::read::{Reading, Token};
use crate::merge::Pointer;
use crate::model::AssetPath;

/// Three sets of files, which differ only in those that the batch changes.
pub struct Readings {
    /// With those as they were at the batch's base.
    pub before: Reading,
    /// The template's, as they are now.
    pub head: Reading,
    pub after: Reading,
}

/// The value that each reading has for a token in a config. They may all be the same.
#[derive(Debug)]
pub struct Change {
    pub field: Pointer,
    pub before: Option<String>,
    pub head: Option<String>,
    pub after: Option<String>,
    pub file: AssetPath,
    /// No file has it any longer.
    pub is_gone: bool,
    /// The batch gives it another colour, or none.
    pub is_changed: bool,
    /// Somebody means this file to be read: it has changed, or was sent without a `theme.json`.
    pub is_meant: bool,
}

pub fn changes(readings: Readings, is_meant: impl Fn(&AssetPath) -> bool) -> Vec<Change> {
    let Readings { before, head, after } = &readings;
    let by_field = [before, head, after].map(|reading| {
        HashMap::<_, _>::from_iter(reading.tokens.iter().map(|token| (&token.field, token)))
    });
    let [in_before, _, in_after] = &by_field;
    let gone = before.tokens.iter().filter(|token| !in_after.contains_key(&token.field));
    let is_only_at_head =
        |token: &&Token| [in_before, in_after].iter().all(|it| !it.contains_key(&token.field));
    let change = |Token { field, file, .. }: &Token| {
        let tokens = by_field.each_ref().map(|tokens| tokens.get(field).copied());
        let [was, _, is] = tokens.map(|token| token.map(|it| &it.color));
        let [before, head, after] = tokens.map(|token| token?.stored().map(String::from));
        let (is_gone, is_changed) = (is.is_none(), was != is);
        let is_meant = is_changed || is_meant(file);
        let (field, file) = (field.clone(), file.clone());
        Change { field, before, head, after, file, is_gone, is_changed, is_meant }
    };
    let all = after.tokens.iter().chain(gone).chain(head.tokens.iter().filter(is_only_at_head));
    all.map(change).collect()
}
