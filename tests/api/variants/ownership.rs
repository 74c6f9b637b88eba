//! What each kind of write makes a variant's own, and what gives it back.

use serde_json::json;

use crate::support::site::Site;

pub async fn every_kind_of_write_is_recorded(Site { a, b, .. }: &Site) {
    let config = json!({"a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "list": [1], "s": {"x": 1}});
    let parent = a.create("any", config).await;
    let new = json!({"name": "Jade", "parent": parent, "config": {"a": 2, "s": {"x": 1}}});
    let create = || b.post("templates").json(new.clone()).header("Idempotency-Key", "jade");
    let made = create().await.expect(201);
    let id = made["id"].as_str().unwrap();
    let tie =
        json!({"id": parent, "name": "Lantern festival", "revision": 1, "own": ["/a", "/s/x"]});
    assert_eq!((&made["parent"], &made["schema"]), (&tie, &json!("any")));
    assert_eq!(made, a.get(format!("templates/{id}")).await.ok());

    a.edit(id, 1, json!({"b": null, "new": {"x": 1}})).await.ok();
    let steps = json!([{"op": "add", "path": "/list/-", "value": 2}]);
    b.patch(format!("templates/{id}/config?base=1")).json_patch(steps).await.ok();
    let mut stale_form = made["config"].clone();
    stale_form["c"] = json!(2);
    a.put(format!("templates/{id}/config?base=1")).json(stale_form).await.ok();
    let edits = json!({"edits": [{"template": id, "base": 4, "patch": {"d": 2, "a": 1}}]});
    b.post("edits").json(edits).await.ok();
    a.patch(format!("templates/{id}?base=5")).json(json!({"name": "Green"})).await.ok();
    assert_eq!(b.own(id).await, json!(["/a", "/b", "/c", "/d", "/list", "/new/x", "/s/x"]));
    assert_eq!(create().await.expect(201), made);

    for n in [2, 3] {
        let all = json!({"a": n, "b": n, "c": n, "e": n, "list": [n], "s": {"x": n}, "new": {"x": n, "y": n}});
        a.change(&parent, all).await;
        b.pass_on(&parent).await;
    }
    let expected = json!({"a": 1, "c": 2, "d": 2, "e": 3, "list": [1, 2], "s": {"x": 1}, "new": {"x": 1, "y": 3}});
    assert_eq!(a.read(id).await, (8, expected));
}

pub async fn undo_and_restore_take_ownership_back(Site { a, b, .. }: &Site) {
    let parent = a.create("any", json!({"x": 1, "y": 1})).await;
    let id = &a.variant(&parent, json!({})).await;
    let state = async || {
        let tie = b.parent_of(id).await;
        json!([b.read(id).await.1, tie["revision"], tie["own"]])
    };
    a.edit(id, 1, json!({"x": 5})).await.ok();
    b.undo(id, 2).await.ok();
    assert_eq!(state().await, json!([{"x": 1, "y": 1}, 1, []]));
    a.post(format!("templates/{id}/revisions/2/restore?base=3")).await.ok();
    b.reset(id, 4, &["/x"]).await.ok();
    a.undo(id, 5).await.ok();
    assert_eq!(state().await, json!([{"x": 5, "y": 1}, 1, ["/x"]]), "a reset, undone");

    a.change(&parent, json!({"x": 2, "y": 2})).await;
    a.pass_on(&parent).await;
    b.undo(id, 7).await.ok();
    assert_eq!(state().await, json!([{"x": 5, "y": 1}, 1, ["/x"]]), "an update, undone");
    a.pass_on(&parent).await;
    a.change(&parent, json!({"z": 3})).await;
    a.pass_on(&parent).await;
    b.undo(id, 9).await.ok();
    let after_a_later_update = json!([{"x": 5, "y": 1, "z": 3}, 3, ["/x", "/y"]]);
    assert_eq!(state().await, after_a_later_update);

    b.edit(id, 11, json!({"late": 1})).await.ok();
    a.post(format!("templates/{id}/revisions/1/restore?base=11")).await.ok();
    assert_eq!(state().await, json!([{"x": 1, "y": 1, "late": 1}, 1, ["/late"]]));
}

pub async fn a_reset_takes_only_what_its_author_saw(Site { a, b, .. }: &Site) {
    let config =
        json!({"s": {"x": 1, "y": 1}, "gone": {"x": 1, "y": 1}, "flat": {"x": 1}, "list": [1]});
    let parent = a.create("any", config.clone()).await;
    let id = &a.variant(&parent, json!({"s": {"x": 2}, "gone": null, "flat": 7, "more": 1})).await;
    a.change(&parent, json!({"s": {"x": 9}})).await;
    for path in ["/flat/x", "/list/0", "/typo", "typo.png", "../a.png"] {
        a.reset(id, 1, &["/s", path]).await.problem(400, "invalid_request");
    }
    a.reset(id, 1, &[]).await.problem(400, "invalid_request");
    a.reset(id, 9, &["/s"]).await.problem(422, "unknown_base");
    a.reset(&parent, 2, &["/s"]).await.problem(409, "wrong_state");

    b.edit(id, 1, json!({"s": {"y": 2}})).await.ok();
    let clash = &a.reset(id, 1, &["/s"]).await.problem(409, "edit_conflict")["conflicts"][0];
    assert_eq!((&clash["path"], &clash["changed_by"]), (&json!("/s/y"), &json!("ops-b")));
    let reset = || a.reset(id, 1, &["/s/x", "/gone/x", "/more"]).header("Idempotency-Key", "reset");
    let answer = reset().await.ok();
    let expected = json!({"s": {"x": 1, "y": 2}, "gone": {"x": 1}, "flat": 7, "list": [1]});
    assert_eq!((&answer["config"], reset().await.ok()), (&expected, answer.clone()));
    assert_eq!(b.own(id).await, json!(["/flat", "/gone/y", "/s/y"]));
    assert_eq!(b.reset(id, 2, &["/more", "/list"]).await.ok()["revision"], 3, "a second operator");

    b.edit(id, 3, json!({"s": {"y": 1}})).await.ok();
    let only_ownership = a.reset(id, 4, &["/s/y"]).await.ok();
    assert_eq!((&only_ownership["revision"], &only_ownership["changed"]), (&json!(5), &json!([])));
    let entry = b.get(format!("templates/{id}/revisions/5")).await.ok();
    assert_eq!((&entry["kind"], &entry["reset"]), (&json!("reset"), &json!(["/s/y"])));
    assert_eq!(b.reset(id, 5, &[""]).await.ok()["config"], config);
    assert_eq!(a.own(id).await, json!([]));
}
