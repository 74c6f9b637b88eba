//! What a variant keeps and takes: in the awkward cases, and after any run of edits.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::tests::{applied, document, seeded};
use super::{Own, Pointer, diff};

fn own_after(parent: &Value, variant: &Value) -> Own {
    let mut own = Own::default();
    own.note(&diff(parent, variant)).unwrap();
    own
}

#[test]
fn an_update_keeps_what_is_own_whatever_becomes_of_its_section() {
    // The parent, the variant, the parent later, the variant then, and what it has kept.
    let cases = json!([
        [{}, {"s": {"a": 1}}, {"s": {"b": 2}}, {"s": {"a": 1, "b": 2}}, []],
        [{"s": {"a": 1, "b": 1}}, {"s": {"a": 2, "b": 1}}, {}, {"s": {"a": 2}}, ["/s/a"]],
        [{"s": {"b": 1}}, {"s": {"a": 2, "b": 1}}, {"s": 7}, {"s": {"a": 2}}, ["/s/a"]],
        [{"s": {"a": 1, "b": 1}}, {"s": {"b": 1}}, {"s": 7}, {"s": 7}, ["/s/a"]],
        [{"s": {"a": 1, "b": 1}}, {"s": {"b": 1}}, {}, {}, ["/s/a"]],
        [{"s": {"a": 1}}, {}, {"s": {"a": 1, "b": 1}}, {}, ["/s"]],
        [{"s": 7}, {"s": {"a": 1}}, {"s": {"b": 1}}, {"s": {"a": 1}}, ["/s"]],
        [{"l": [1], "m": [1]}, {"l": [1, 2], "m": [1]}, {"l": [3], "m": [3]}, {"l": [1, 2], "m": [3]}, ["/l"]],
        [{"a": 1, "a/b": 1, "ab": 1}, {"a": null, "a/b": 1, "ab": 1}, {"a/b": 2, "ab": 2}, {"a": null, "a/b": 2, "ab": 2}, ["/a"]],
    ]);
    for case in cases.as_array().unwrap() {
        let own = own_after(&case[0], &case[1]);
        assert_eq!(applied(&case[1], &own.follow(&case[1], &case[2])), case[3], "{case}");
        assert_eq!(json!(own.shields(&case[0], &case[2])), case[4], "{case}");
    }
}

#[test]
fn one_field_of_an_own_section_can_be_released_unless_another_value_is_in_its_way() {
    let (parent, field) =
        (json!({"s": {"t": {"a": 1, "b": 1}, "c": 1}}), Pointer::from_escaped("/s/t/a"));
    let mut own = own_after(&parent, &json!({}));
    assert_eq!(own.split(&field, &json!({"s": 7}), &parent), Err(Pointer::from_escaped("/s")));

    own.split(&field, &json!({}), &parent).unwrap();
    own.release(field.as_str());
    assert_eq!(json!(own), json!(["/s/c", "/s/t/b"]));
    assert_eq!(
        applied(&json!({}), &own.follow(&json!({}), &parent)),
        json!({"s": {"t": {"a": 1}}})
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn own_values_never_change_and_all_else_is_the_parents(
        mut parent in document(),
        steps in prop::collection::vec((any::<bool>(), document()), 1..8),
    ) {
        let (mut mine, mut own) = (parent.clone(), Own::default());
        for (is_update, next) in steps {
            if is_update {
                let updated = applied(&mine, &own.follow(&mine, &next));
                for field in own.paths().map(Pointer::from_escaped) {
                    prop_assert_eq!(field.get(&updated), field.get(&mine));
                }
                (mine, parent) = (updated, next);
            } else {
                own.note(&diff(&mine, &next)).unwrap();
                mine = next;
            }
            prop_assert_eq!(own.follow(&mine, &parent), []);
            for change in diff(&parent, &mine) {
                let path = change.path.as_str();
                prop_assert!(own.covers(path) || own.within(path).next().is_some(), "{path}");
            }
        }
        own.release("");
        prop_assert_eq!(applied(&mine, &own.follow(&mine, &parent)), parent);
    }
}
