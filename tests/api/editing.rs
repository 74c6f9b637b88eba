//! Bases, merging and conflicts.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::site::{Backend, Site};

on_both!(
    a_stale_form_keeps_what_it_never_touched,
    a_conflict_lists_every_clash_and_writes_nothing,
    a_patch_names_its_fields_on_purpose,
    a_write_must_name_its_base,
    edits_from_one_base_all_land_once,
    no_increment_is_lost,
    a_base_older_than_the_nodes_memory_still_merges,
    a_config_comes_back_as_it_was_sent,
);

async fn a_stale_form_keeps_what_it_never_touched(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site
        .a
        .create("chat-room", json!({"header": {"text": "#111"}, "colors": {"link": "#222"}}))
        .await;
    site.a.edit(&id, 1, json!({"header": {"text": "#AAA"}})).await.ok();

    let form = json!({"header": {"text": "#111"}, "colors": {"link": "#BBB"}});
    let saved = site.b.put(format!("templates/{id}/config?base=1")).json(form).await;

    let both = json!({"header": {"text": "#AAA"}, "colors": {"link": "#BBB"}});
    assert_eq!(
        saved.ok(),
        json!({"revision": 3, "assets_revision": 1, "changed": ["/colors/link"], "config": both})
    );
    assert_eq!((saved.header("etag"), site.a.read(&id).await), ("\"3\"", (3, both)));
}

async fn a_conflict_lists_every_clash_and_writes_nothing(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"x": null, "y": {"z": 1}, "free": 1})).await;
    site.a
        .put(format!("templates/{id}/config?base=1"))
        .json(json!({"x": 2, "y": {"z": 1}, "free": 1}))
        .await
        .ok();
    site.b.edit(&id, 2, json!({"y": null})).await.ok();
    site.a.edit(&id, 3, json!({"other": true})).await.ok();
    let before = site.a.read(&id).await;

    let mut problem = site
        .b
        .edit(&id, 1, json!({"x": 3, "y": {"z": 2}, "free": 2}))
        .await
        .problem(409, "edit_conflict");

    for conflict in problem["conflicts"].as_array_mut().unwrap() {
        assert!(conflict.as_object_mut().unwrap().remove("changed_at").is_some());
    }
    let (a, b) = (site.a.get("session").await.ok(), site.b.get("session").await.ok());
    let expected = json!([
        {"kind": "config", "path": "/x", "base": null, "theirs": 2, "yours": 3, "changed_by": "ops-a", "changed_by_id": a["id"], "changed_in": 2},
        {"kind": "config", "path": "/y", "base": {"z": 1}, "yours": {"z": 2}, "changed_by": "ops-b", "changed_by_id": b["id"], "changed_in": 3},
    ]);
    assert_eq!((&problem["conflicts"], &problem["revision"]), (&expected, &json!(4)));
    assert_eq!(site.a.read(&id).await, before);
}

async fn a_patch_names_its_fields_on_purpose(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"n": 1, "list": [1, 2]})).await;
    site.a.edit(&id, 1, json!({"n": 2, "list": [1, 2, 3], "new": 1})).await.ok();
    let steps = |steps| site.b.patch(format!("templates/{id}/config?base=1")).json_patch(steps);

    for (request, path) in [
        (site.b.edit(&id, 1, json!({"n": 1})), "/n"),
        (site.b.edit(&id, 1, json!({"n": 2})), "/n"),
        (site.b.edit(&id, 1, json!({"new": null})), "/new"),
        (
            steps(
                json!([{"op": "test", "path": "/n", "value": 1}, {"op": "add", "path": "/m", "value": 1}]),
            ),
            "/n",
        ),
        (steps(json!([{"op": "test", "path": "/list/0", "value": 1}])), "/list"),
    ] {
        assert_eq!(request.await.problem(409, "edit_conflict")["conflicts"][0]["path"], path);
    }
    let copied = steps(json!([{"op": "copy", "from": "/n", "path": "/m"}])).await.ok();
    assert_eq!(copied["config"], json!({"n": 2, "list": [1, 2, 3], "new": 1, "m": 1}));
}

async fn a_write_must_name_its_base(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"n": 1})).await;
    let set = |n: i32| site.b.patch(format!("templates/{id}/config")).json(json!({"n": n}));

    set(2).await.problem(428, "base_required");
    for base in [0, -1, 2, i64::MAX] {
        site.b.edit(&id, base, json!({"n": 2})).await.problem(422, "unknown_base");
    }
    site.b
        .edit(&id, 1, json!({"n": 2}))
        .header("If-Match", "*")
        .await
        .problem(400, "invalid_request");
    set(2).header("If-Match", "\"1\"").await.ok();
    assert_eq!(
        set(3).header("If-Match", "\"1\"").await.problem(412, "revision_mismatch")["revision"],
        2
    );
    // The other node writes, so what this one remembers is stale, and must not decide anything.
    site.a.edit(&id, 2, json!({"n": 3})).await.ok();
    assert_eq!(set(2).header("If-Match", "*").await.ok()["revision"], 4);
    site.a.edit(&id, 4, json!({"n": 5})).await.ok();
    let unchanged = set(5).header("If-Match", "W/\"5\"").await.ok();
    assert_eq!((&unchanged["revision"], &unchanged["changed"]), (&json!(5), &json!([])));
}

async fn edits_from_one_base_all_land_once(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;

    let edit = |n: usize| {
        [&site.a, &site.b][n % 2].edit(&id, 1, json!({format!("k{n}"): n})).into_future()
    };
    let answers: Vec<Value> =
        join_all((0..200).map(edit)).await.iter().map(|reply| reply.ok()).collect();

    let mut revisions: Vec<i64> =
        answers.iter().map(|answer| answer["revision"].as_i64().unwrap()).collect();
    revisions.sort_unstable();
    assert_eq!(revisions, (2..=201).collect::<Vec<_>>());
    assert_eq!(
        site.b.read(&id).await,
        (201, (0..200).map(|n| (format!("k{n}"), json!(n))).collect())
    );
    for answer in answers {
        let kept =
            site.a.get(format!("templates/{id}/config?revision={}", answer["revision"])).await;
        assert_eq!(kept.text(), answer["config"].to_string());
    }
}

async fn no_increment_is_lost(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"n": 0})).await;

    let add_five = async |n: usize| {
        let (client, mut added) = ([&site.a, &site.b][n % 2], 0);
        while added < 5 {
            let (revision, config) = client.read(&id).await;
            match client.edit(&id, revision, json!({"n": config["n"].as_i64().unwrap() + 1})).await
            {
                reply if reply.status == 200 => added += 1,
                reply => drop(reply.problem(409, "edit_conflict")),
            }
        }
    };
    join_all((0..8).map(add_five)).await;

    assert_eq!(site.a.read(&id).await, (41, json!({"n": 40})));
}

async fn a_base_older_than_the_nodes_memory_still_merges(backend: Backend) {
    let mut site = Site::start(backend).await;
    let id = site.a.create("any", json!({"old": 1, "n": 0})).await;
    site.b.edit(&id, 1, json!({"old": 2})).await.ok();
    for n in 2..150 {
        site.a.edit(&id, n, json!({"n": n})).await.ok();
    }
    site.nodes[0].restart().await;

    let problem = site.a.edit(&id, 1, json!({"old": 3})).await.problem(409, "edit_conflict");
    let merged = site.a.edit(&id, 1, json!({"new": 1})).await.ok();

    assert_eq!(
        (&problem["conflicts"][0]["changed_by"], &problem["conflicts"][0]["changed_in"]),
        (&json!("ops-b"), &json!(2))
    );
    assert_eq!(merged["config"], json!({"old": 2, "n": 149, "new": 1}));
}

async fn a_config_comes_back_as_it_was_sent(backend: Backend) {
    let site = Site::start(backend).await;
    let sent = r#"{"z":null,"big":18446744073709551615,"f":0.30000000000000004,"w":1.0,"a/b~":"\u0000夜🏮","":{"y":[{"b":1,"a":2,"c":3}]}}"#;
    let id = site.a.create("any", json!({})).await;
    let config = format!("templates/{id}/config");
    site.a
        .put(format!("{config}?base=1"))
        .body("application/json", format!("\u{feff}{sent}"))
        .await
        .ok();
    assert_eq!(site.b.get(&config).await.text(), sent);

    let reordered = sent.replace(r#""z":null,"#, "").replace(r#","":"#, r#","z":null,"":"#);
    assert_eq!(
        site.a.put(format!("{config}?base=2")).body("application/json", reordered).await.ok()["revision"],
        2
    );

    let steps = json!([
        {"op": "add", "path": "/m", "value": 1}, {"op": "add", "path": "/b", "value": 2},
        {"op": "remove", "path": "/z"}, {"op": "remove", "path": "//y/0/b"}, {"op": "test", "path": "/w", "value": 1},
    ]);
    site.b.patch(format!("{config}?base=2")).json_patch(steps).await.ok();
    let expected = r#"{"big":18446744073709551615,"f":0.30000000000000004,"w":1.0,"a/b~":"\u0000夜🏮","":{"y":[{"a":2,"c":3}]},"m":1,"b":2}"#;
    assert_eq!(site.a.get(&config).await.text(), expected);
    assert_eq!(site.a.get(format!("{config}?revision=2")).await.text(), sent);
}
