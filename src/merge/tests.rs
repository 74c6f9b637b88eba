//! Seeded properties of the merge, and strategies for the planner's tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

pub const BOUNDS: Bounds = Bounds { bytes: 1 << 20, depth: 64 };

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Few keys and few values, so that independent documents often meet.
fn key() -> impl Strategy<Value = String> {
    prop::sample::select(vec!["a", "b", "c", "", "x/~\"é", "0", "-"]).prop_map(str::to_owned)
}

fn object_of(value: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::vec((key(), value), 0..4).prop_map(Value::from_iter)
}

fn value() -> impl Strategy<Value = Value> {
    let leaf = prop::sample::select(vec![
        json!(null),
        json!(1),
        json!(2),
        json!("s"),
        json!([]),
        json!([1, {"a": 1}]),
    ]);
    leaf.prop_recursive(2, 8, 3, object_of)
}

pub fn document() -> impl Strategy<Value = Value> {
    object_of(value())
}

pub fn patch() -> impl Strategy<Value = Patch> {
    let pointer = || {
        prop::collection::vec(key(), 1..3)
            .prop_map(|keys| keys.iter().fold(Pointer::root(), |at, key| at.child(key)))
    };
    let op = prop::sample::select(vec![
        "add", "add", "add", "remove", "replace", "move", "copy", "test",
    ]);
    let step = (op, pointer(), pointer(), value()).prop_map(|(op, path, from, value)| {
        serde_json::from_value(json!({"op": op, "path": path, "from": from, "value": value}))
            .unwrap()
    });
    prop_oneof![
        document().prop_map(Patch::Merge),
        prop::collection::vec(step, 1..3).prop_map(Patch::Steps)
    ]
}

pub fn applied(document: &Value, changes: &[Change]) -> Value {
    let mut document = document.clone();
    apply(&mut document, changes).unwrap();
    document
}

/// The four rules as the manual states them, with nothing clever. `Err` is a conflict.
fn by_the_rules(
    base: Option<&Value>,
    theirs: Option<&Value>,
    yours: Option<&Value>,
) -> Result<Option<Value>, ()> {
    match (base, theirs, yours) {
        _ if yours == base => Ok(theirs.cloned()),
        _ if theirs == base => Ok(yours.cloned()),
        (None | Some(Value::Object(_)), Some(Value::Object(t)), Some(Value::Object(y))) => {
            let mut merged = serde_json::Map::new();
            for key in t
                .keys()
                .chain(y.keys())
                .chain(base.and_then(Value::as_object).into_iter().flat_map(|b| b.keys()))
            {
                let value =
                    by_the_rules(base.and_then(|base| base.get(key)), t.get(key), y.get(key))?;
                merged.extend(value.map(|value| (key.clone(), value)));
            }
            Ok(Some(merged.into()))
        }
        _ => Err(()),
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_stored_diff_leads_from_one_document_to_the_other(before in document(), after in document()) {
        let stored = serde_json::to_string(&diff(&before, &after)).unwrap();
        prop_assert_eq!(applied(&before, &serde_json::from_str::<Vec<Change>>(&stored).unwrap()), after);
    }

    #[test]
    fn patches_agree_with_the_json_patch_crate(before in document(), patch in patch()) {
        let mut expected = before.clone();
        let succeeded = match &patch {
            Patch::Merge(patch) => { ::json_patch::merge(&mut expected, patch); true }
            Patch::Steps(steps) => ::json_patch::patch(&mut expected, steps).is_ok(),
        };
        let ours = patch.changes(&before, BOUNDS).map(|changes| applied(&before, &changes));
        prop_assert_eq!(ours.ok(), succeeded.then_some(expected));
    }

    #[test]
    fn the_merge_follows_the_rules_and_loses_neither_side(base in document(), one in document(), other in document()) {
        let [theirs, yours] = [one, other].map(|patch| applied(&base, &Patch::Merge(patch).changes(&base, BOUNDS).unwrap()));
        let Merged { changes, clashes } = three_way(&base, &theirs, &yours, &[]);
        let merged = applied(&theirs, &changes);
        let expected = by_the_rules(Some(&base), Some(&theirs), Some(&yours));
        prop_assert_eq!(clashes.is_empty().then(|| merged.clone()), expected.ok().flatten());

        for change in diff(&base, &theirs).iter().chain(&diff(&base, &yours)).filter(|_| clashes.is_empty()) {
            // An object that both sides made holds the keys of both.
            let after = change.after.as_ref().map(|after| after.parse().unwrap());
            if !after.as_ref().is_some_and(Value::is_object) {
                prop_assert_eq!(change.path.get(&merged), after.as_ref());
            }
        }
    }
}

#[test]
fn a_patch_that_doubles_the_document_is_stopped_as_it_runs() {
    let double = |n| {
        serde_json::from_value(json!({"op": "copy", "from": "/a", "path": format!("/a/{n}")}))
            .unwrap()
    };
    let bomb = Patch::Steps((0..60).map(double).collect());
    assert_eq!(bomb.changes(&json!({"a": {"x": "12345678"}}), BOUNDS), Err(Excess::Bytes.into()));
}

#[test]
fn a_patch_that_would_shift_members_without_end_is_stopped() {
    let wide: Value = (0..20_000).map(|n| (n.to_string(), 0)).collect();
    let remove =
        |n| serde_json::from_value(json!({"op": "remove", "path": format!("/{n}")})).unwrap();
    assert_eq!(
        Patch::Steps((0..20_000).map(remove).collect()).changes(&wide, BOUNDS),
        Err(Excess::Work.into())
    );
    assert_eq!(applied(&wide, &diff(&wide, &json!({"7": 0}))), json!({"7": 0}));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_outline_reads_and_changes_a_text_as_its_tree_would(
        mut tree in document(),
        patches in prop::collection::vec(patch(), 1..12),
    ) {
        let (mut outline, mut text) = (Outline::default(), tree.to_string());
        for patch in patches {
            let excerpt = outline.excerpt(&text, &patch.footprint()).unwrap();
            let changes = patch.clone().changes(&tree, BOUNDS);
            prop_assert_eq!(&patch.changes(&excerpt, BOUNDS), &changes);
            let changes = changes.unwrap_or_default();
            changes.iter().for_each(|change| outline.splice(&mut text, change).unwrap());
            tree = applied(&tree, &changes);
            prop_assert_eq!(&text, &tree.to_string());
        }
    }
}
