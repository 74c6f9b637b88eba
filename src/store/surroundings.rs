//! The files that bear on a change to a few paths, found without reading the template's list.

use std::collections::{BTreeSet, HashSet};

use sea_orm::sea_query::{Asterisk, Expr, Query, UnionType};
use sea_orm::{ColumnTrait, QueryFilter, QueryOrder, QuerySelect};

use super::assets::{as_spans, covers, covers_any, files_of};
use super::connection::padded;
use super::entities::asset::Column;
use super::{AssetSpan, Result, Store};
use crate::model::{AssetPath, Revision, TemplateId};

/// For more than this, the whole list is read.
const MOST_PLACES: usize = 32;
/// More than the paths of a change, so that if any file stays in a folder, one of these does.
const FILES_PER_PLACE: u64 = 2 * MOST_PLACES as u64;

/// The paths from the first text up to, but not including, the second.
type Place = (String, String);

fn at(path: &str) -> Place {
    // No path has a control character.
    (path.to_owned(), format!("{path}\u{1}"))
}

fn inside(folder: &str) -> Place {
    // `0` comes straight after `/`.
    (format!("{folder}/"), format!("{folder}0"))
}

/// Where a new file could clash with another in any letter case, and the folders that a removal
/// could leave empty.
pub struct Surroundings {
    paths: Vec<AssetPath>,
    places: BTreeSet<Place>,
    has_removals: bool,
}

impl Surroundings {
    /// Each path comes with whether it is removed. `None` if they are too many.
    pub fn of<'a>(changed: impl IntoIterator<Item = (&'a AssetPath, bool)>) -> Option<Self> {
        let (mut paths, mut places, mut has_removals) = (Vec::new(), BTreeSet::new(), false);
        for (path, is_removed) in changed {
            places.insert(inside(path.as_str()));
            if is_removed {
                places.extend(path.folders().map(inside));
            } else {
                let lower = AssetPath::from_stored(path.as_str().to_lowercase());
                places.extend(lower.folders().chain([lower.as_str()]).map(at));
                places.insert(inside(lower.as_str()));
            }
            if places.len() > MOST_PLACES {
                return None;
            }
            paths.push(path.clone());
            has_removals |= is_removed;
        }
        Some(Self { paths, places, has_removals })
    }
}

impl Store {
    /// The files of `revision` in those places: of a large folder, only some.
    pub async fn files_in(
        &self,
        id: TemplateId,
        surroundings: &Surroundings,
        revision: Revision,
    ) -> Result<Vec<AssetSpan>> {
        self.some_in_each(id, &Vec::from_iter(&surroundings.places), revision).await
    }

    /// The changed paths' files in any revision from `from` to `to`, and then those of `to` that
    /// surround them. With a removal, these include every animation that names images.
    pub async fn spans_around(
        &self,
        id: TemplateId,
        surroundings: &Surroundings,
        (from, to): (Revision, Revision),
    ) -> Result<Vec<AssetSpan>> {
        let mut others = self.files_in(id, surroundings, to).await?;
        if surroundings.has_removals {
            // Spelled as in the partial index, which a bound value would not match.
            let animations = files_of(id, covers(to)).filter(Expr::cust("needs <> ''"));
            others.extend(self.spans(animations).await?);
        }
        let mut seen: HashSet<AssetPath> = surroundings.paths.iter().cloned().collect();
        let mut spans =
            self.spans_at(id, &Vec::from_iter(seen.clone()), covers_any(from, to)).await?;
        spans.extend(others.into_iter().filter(|span| seen.insert(span.asset.path.clone())));
        Ok(spans)
    }

    /// As [`Self::asset_spans`], with one of the files in each path that is a folder.
    pub async fn spans_at_or_in(
        &self,
        id: TemplateId,
        paths: &[AssetPath],
        revision: Revision,
    ) -> Result<Vec<AssetSpan>> {
        let mut spans = self.asset_spans(id, paths, revision).await?;
        let found: HashSet<AssetPath> = spans.iter().map(|it| it.asset.path.clone()).collect();
        let mut unmet: HashSet<&str> =
            paths.iter().filter(|path| !found.contains(*path)).map(AssetPath::as_str).collect();
        let candidates = if unmet.len() > MOST_PLACES {
            self.spans(files_of(id, covers(revision))).await?
        } else {
            let folders = Vec::from_iter(unmet.iter().copied().map(inside));
            self.some_in_each(id, &Vec::from_iter(&folders), revision).await?
        };
        for span in candidates {
            let met = span.asset.path.folders().filter(|folder| unmet.remove(*folder)).count();
            if met > 0 && !found.contains(&span.asset.path) {
                spans.push(span);
            }
        }
        Ok(spans)
    }

    /// By their paths, and by those in lower case.
    async fn some_in_each(
        &self,
        id: TemplateId,
        places: &[&Place],
        revision: Revision,
    ) -> Result<Vec<AssetSpan>> {
        let some_in = |(start, end): &Place, column: Column| {
            let files =
                files_of(id, covers(revision)).filter(column.gte(start)).filter(column.lt(end));
            let first = as_spans(files.order_by_asc(column).limit(FILES_PER_PLACE));
            Query::select().column(Asterisk).from_subquery(first, "place").take()
        };
        let query = padded(places)
            .flat_map(|place| {
                [Column::Path, Column::LowerPath].map(|column| some_in(place, column))
            })
            .reduce(|mut all, next| all.union(UnionType::All, next).take());
        let Some(query) = query else { return Ok(Vec::new()) };
        let (mut spans, mut seen) = (self.read_spans(&query).await?, HashSet::new());
        spans.retain(|span| seen.insert(span.asset.path.clone()));
        Ok(spans)
    }
}
