//! A few places that stand for many.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

const MOST_LEVELS: usize = 6;
/// `{"path":""},`
const BYTES_AROUND_A_PATH: usize = 12;

/// Each of `paths` is at or inside one of these, which are as deep as fits in about `most_bytes`.
pub fn sketch<'a>(paths: &[&'a str], most_bytes: usize) -> BTreeSet<&'a str> {
    let cut_to = |levels: usize| {
        let (mut places, mut bytes) = (BTreeSet::new(), 0);
        for &path in paths {
            let place = path.match_indices('/').nth(levels).map_or(path, |(end, _)| &path[..end]);
            bytes += if places.insert(place) { place.len() + BYTES_AROUND_A_PATH } else { 0 };
            if bytes > most_bytes {
                return None;
            }
        }
        Some(places)
    };
    (1..=MOST_LEVELS).map_while(cut_to).last().unwrap_or_else(|| [""].into())
}

/// The [`sketch`] of a JSON list of changes, as a list of changes without values.
pub fn sketch_of_changes(changes: &str) -> serde_json::Result<String> {
    const MOST_BYTES: usize = 512;
    #[derive(Serialize, Deserialize)]
    struct Place<T> {
        path: T,
    }
    let changes: Vec<Place<String>> = serde_json::from_str(changes)?;
    let paths = Vec::from_iter(changes.iter().map(|change| change.path.as_str()));
    let places = sketch(&paths, MOST_BYTES).into_iter().map(|path| Place { path });
    serde_json::to_string(&Vec::from_iter(places))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_cut_no_shorter_than_they_must_be() {
        let paths = ["/a/b/1", "/a/b/2", "/a/c", "/d"];
        for (bytes, places) in
            [(66, &paths[..]), (65, &["/a/b", "/a/c", "/d"]), (45, &["/a", "/d"]), (27, &[""])]
        {
            assert_eq!(Vec::from_iter(sketch(&paths, bytes)), places);
        }
    }
}
