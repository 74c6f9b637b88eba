//! The cases that the merge of values and that of files do not settle alone.

use serde_json::{Value, json};

use super::difference::Difference;
use super::plan::{Merge, Plan};
use super::wipe::suspicion;
use crate::client::{Needs, Version};
use crate::model::Sha256;

/// Each file is `PATH` or `PATH=CONTENT`.
fn version(config: Value, files: &str) -> Version {
    let file = |file: &str| {
        let (path, content) = file.split_once('=').unwrap_or((file, ""));
        (path.parse().unwrap(), Sha256::of(content.as_bytes()))
    };
    Version::new(config, files.split_whitespace().map(file).collect())
}

/// The same conflicts are found with and without `force`, which then gives `forced`.
/// The folder's `lottie` shows `frame`.
#[track_caller]
fn assert_plan([base, theirs, mine]: [Version; 3], clashing: &[&str], forced: Version) {
    let lottie = mine.files.keys().filter(|path| path.as_str() == "lottie");
    let needs: Needs = lottie.map(|path| (path.clone(), vec!["frame".parse().unwrap()])).collect();
    for force in [false, true] {
        let merge = Merge { base: &base, theirs: &theirs, mine: &mine, needs: &needs, force };
        let Plan { wanted, conflicts } = merge.plan().unwrap();
        assert_eq!(Vec::from_iter(conflicts.iter().map(|it| it.path.as_str())), clashing);
        if force || clashing.is_empty() {
            assert_eq!((&wanted.config, &wanted.files), (&forced.config, &forced.files));
        }
    }
}

#[test]
fn force_wins_only_the_clashes_and_an_equal_edit_is_none() {
    let sides = [
        version(json!({"a": 1, "b": 1, "c": 1, "d": 1, "e": 1}), "a b c d e"),
        version(json!({"a": 2, "b": 2, "c": 2, "d": 1, "own": 2}), "a=2 b=2 c=2 d own"),
        version(json!({"a": 3, "b": 2, "c": 1}), "a=3 b=2 c"),
    ];
    let forced = version(json!({"a": 3, "b": 2, "c": 2, "own": 2}), "a=3 b=2 c=2 own");
    assert_plan(sides, &["/a", "a"], forced);
}

#[test]
fn a_first_apply_removes_nothing() {
    let theirs = version(json!({"s": {"a": 1, "b": 1, "own": 1}}), "a b own");
    let mine = version(json!({"s": {"a": 2, "b": 1, "new": 2}}), "a=2 b new");
    let forced = version(json!({"s": {"a": 2, "b": 1, "own": 1, "new": 2}}), "a=2 b own new");
    assert_plan([Version::empty(), theirs, mine], &["/s/a", "a"], forced);
}

#[test]
fn the_last_icon_leaves_an_operators_icons_but_a_stated_section_clashes() {
    let sides = [
        version(json!({"icons": {"a": "asset:a"}, "dark": {"a": 1}}), "a"),
        version(
            json!({"icons": {"a": "asset:a", "b": "asset:b"}, "dark": {"a": 1, "b": 1}}),
            "a b",
        ),
        Version::empty(),
    ];
    assert_plan(sides, &["/dark"], version(json!({"icons": {"b": "asset:b"}}), "b"));
}

#[test]
fn tokens_that_leave_the_files_leave_operators_values_beside_them() {
    let sides = [
        json!({"tokens": {"old": {"a": 1}, "gone": {"a": 1, "b": 1}}, "dark": {"tokens": {"a": 1}}}),
        json!({
            "tokens": {"old": {"a": 1, "own": 2}, "gone": {"a": 1}},
            "dark": {"tokens": {"a": 1}, "colors": {"own": 2}},
        }),
        json!({"tokens": {"new": {"a": 1}}}),
    ];
    let kept =
        json!({"tokens": {"old": {"own": 2}, "new": {"a": 1}}, "dark": {"colors": {"own": 2}}});
    assert_plan(sides.map(|config| version(config, "")), &[], version(kept, ""));
}

#[test]
fn an_animation_comes_back_with_its_images() {
    let with = |files| version(json!({}), files);
    let (base, changed) = ("lottie frame", "lottie=2 frame");
    assert_plan([base, "", base].map(with), &[], with(""));
    assert_plan([base, "lottie=own", base].map(with), &[], with("lottie=own"));
    let sides = [base, "", changed].map(with);
    let needs = Needs::from([("lottie".parse().unwrap(), vec!["frame".parse().unwrap()])]);
    let [base, theirs, mine] = &sides;
    let forced = Merge { base, theirs, mine, needs: &needs, force: true }.plan().unwrap();
    assert_eq!(forced.wanted.files, mine.files);
    assert_plan(["frame", "", changed].map(with), &["frame"], with(changed));
}

#[test]
fn a_value_and_the_removal_of_its_file_clash_whoever_made_which() {
    let folder = || version(json!({"x": "asset:b"}), "a b set/c");
    let named = || json!({"x": "asset:a", "y": ["asset:a"], "z": "asset:set/"});
    let (naming, removing) =
        (|| version(named(), "a b set/c"), || version(json!({"x": "asset:b"}), "b"));
    assert_plan([folder(), naming(), removing()], &["/x", "/y", "/z"], removing());
    assert_plan([folder(), removing(), naming()], &["a", "set/c"], naming());
}

#[test]
fn a_wrong_folder_is_told_from_a_removal() {
    let icons = || json!({"icons": {"a": "asset:a"}, "tokens": {"red": "#F00"}});
    let stated = version(json!({"icons": {"a": "asset:a"}, "colors": {"accent": "red"}}), "a");
    for (applied, mine, has_theme_file, is_wrong) in [
        (&stated, version(json!({"colors": {}}), ""), true, false),
        (&stated, version(json!({}), "a"), true, false),
        (&stated, version(json!({"header": {}}), "b"), true, true),
        (&stated, version(icons(), "a"), false, true),
        (&version(icons(), "a b"), version(json!({}), "b"), false, false),
        (&Version::empty(), version(json!({}), "b"), false, false),
    ] {
        assert_eq!(suspicion(applied, &mine, has_theme_file).is_some(), is_wrong, "{mine:?}");
    }
}

#[test]
fn an_edit_is_unpublished_if_neither_the_folder_nor_the_live_revision_has_it() {
    let live =
        version(json!({"s": {"old": 1, "own": 1, "cut": 1}, "t": {"old": 1}}), "old own cut");
    let mine = version(json!({"u": {"new": 1}}), "new");
    let result = json!({"s": {"own": 1, "draft": 1}, "t": {}, "u": {"new": 1}});
    let unpublished = |mine: &Version| {
        let result = version(result.clone(), "own new draft");
        let difference = Difference::between_apart_from(&live, &result, mine);
        Vec::from_iter(difference.lines().map(|(verb, what)| format!("{verb} {what}")))
    };
    assert_eq!(unpublished(&mine), ["set /s/draft to 1", "add draft"]);
    let with_cut = version(json!({"s": {"cut": 1, "draft": 1}, "u": {"new": 1}}), "new draft cut");
    assert_eq!(unpublished(&with_cut), ["unset /s/cut", "remove cut"]);
}
