//! The catalog and schemas.

use serde_json::{Value, json};

use crate::support::site::{Backend, Site};

on_both!(
    search_finds_any_part_of_a_name_in_any_case,
    the_trash_gives_a_template_back_whole,
    a_rename_is_a_revision_that_merges_and_conflicts,
    starters_and_copies_are_templates_of_their_own,
    a_stored_schema_governs_its_templates_on_every_node,
);

fn names(items: &[Value]) -> Vec<&str> {
    items.iter().map(|item| item["name"].as_str().unwrap()).collect()
}

async fn search_finds_any_part_of_a_name_in_any_case(backend: Backend) {
    let site = Site::start(backend).await;
    for name in ["春节 50%_Off", "50 offers", "ÉTÉ Straße", "it's \"quoted\" \\"] {
        site.a.post("templates").json(json!({"name": name})).await.expect(201);
    }
    for (query, found) in [
        ("", vec!["it's \"quoted\" \\", "ÉTÉ Straße", "50 offers", "春节 50%_Off"]),
        ("春节", vec!["春节 50%_Off"]),
        ("50%25_off", vec!["春节 50%_Off"]),
        ("e\u{301}té strass", vec!["ÉTÉ Straße"]),
        ("'", vec!["it's \"quoted\" \\"]),
        ("%00", vec![]),
    ] {
        assert_eq!(
            names(&site.b.in_pages_of(3, format!("templates?q={query}")).await),
            found,
            "{query}"
        );
    }
}

async fn the_trash_gives_a_template_back_whole(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"n": 1})).await;
    site.b.edit(&id, 1, json!({"n": 2})).await.ok();
    let path = format!("templates/{id}");

    site.a.delete(&path).await.problem(428, "base_required");
    site.a.delete(format!("{path}?base=1")).await.problem(412, "revision_mismatch");
    site.a.delete(&path).header("If-Match", "\"2\"").await.expect(204);

    for part in [
        "",
        "/config",
        "/config?revision=1",
        "/revisions",
        "/diff",
        "/assets",
        "/export",
        "/releases",
        "/events",
        "/checks",
    ] {
        site.b.get(format!("{path}{part}")).await.problem(404, "not_found");
    }
    site.b.edit(&id, 2, json!({"n": 3})).await.problem(404, "not_found");
    site.b.post(format!("{path}/hold")).await.problem(404, "not_found");
    assert_eq!(
        (site.b.every("templates").await.len(), site.b.every("templates?trashed=true").await.len()),
        (0, 1)
    );

    assert_eq!(site.a.post(format!("{path}/restore")).await.ok()["config"], json!({"n": 2}));
    assert_eq!(site.b.edit(&id, 2, json!({"n": 3})).await.ok()["revision"], 3);
}

async fn a_rename_is_a_revision_that_merges_and_conflicts(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    site.a.edit(&id, 1, json!({"n": 1})).await.ok();
    let rename =
        |name: &str| site.b.patch(format!("templates/{id}?base=1")).json(json!({"name": name}));

    assert_eq!(rename(" Spring ").await.ok()["revision"], 3);
    let conflict = &rename("Summer").await.problem(409, "edit_conflict")["conflicts"][0];
    let facts = ["kind", "base", "theirs", "yours", "changed_by"]
        .map(|fact| conflict[fact].as_str().unwrap());
    assert_eq!(facts, ["name", "Lantern festival", "Spring", "Summer", "ops-b"]);
    assert_eq!(names(&site.a.every("templates?q=SPR").await), ["Spring"]);

    site.a.post(format!("templates/{id}/revisions/3/undo")).await.ok();
    assert_eq!(site.b.get(format!("templates/{id}")).await.ok()["name"], "Lantern festival");
}

async fn starters_and_copies_are_templates_of_their_own(backend: Backend) {
    let site = Site::start(backend).await;
    let starters = site.b.every("starters").await;
    assert_eq!(names(&starters), ["light", "dark", "festive"]);
    for starter in starters {
        let made = site
            .b
            .post("templates")
            .json(json!({"name": "New", "starter": starter["name"]}))
            .await
            .expect(201);
        let id = made["id"].as_str().unwrap();
        assert_eq!((&made["schema"], &made["config"]), (&json!("chat-room"), &starter["config"]));
        assert_eq!(site.b.get(format!("templates/{id}/checks")).await.ok()["findings"], json!([]));

        let copy =
            site.a.post("templates").json(json!({"name": "Copy", "from": id})).await.expect(201);
        site.a.edit(id, 1, json!({"bubbles": null})).await.ok();
        assert_eq!(site.a.read(copy["id"].as_str().unwrap()).await, (1, starter["config"].clone()));
    }
}

async fn a_stored_schema_governs_its_templates_on_every_node(backend: Backend) {
    let site = Site::start(backend).await;
    let up_to = |most: i32| json!({"properties": {"n": {"$ref": "#/$defs/n"}}, "$defs": {"n": {"maximum": most}}});
    site.a.put("schemas/counter").json(up_to(5)).await.expect(201);
    let id = site.b.create("counter", json!({"n": 5})).await;
    assert_eq!(
        site.b.edit(&id, 1, json!({"n": 6})).await.problem(422, "invalid_config")["errors"][0]["path"],
        "/n"
    );

    assert_eq!(
        site.a
            .put("schemas/counter")
            .header("If-Match", "*")
            .json(up_to(4))
            .await
            .problem(422, "invalid_schema")["template"],
        id
    );
    site.a.put("schemas/counter").header("If-Match", "*").json(up_to(6)).await.ok();
    site.b.edit(&id, 1, json!({"n": 6})).await.ok();

    // Each of these would be a usable schema if it were fetched.
    let file = site.nodes[0].folder.join("schema.json");
    std::fs::write(&file, "{}").unwrap();
    for outside in [format!("file://{}", file.display()), format!("{}/api/v1/setup", site.a.url)] {
        site.a
            .put("schemas/outside")
            .json(json!({"$ref": outside}))
            .await
            .problem(422, "invalid_schema");
    }
    site.a.put("schemas/wrong").json(json!({"type": 7})).await.problem(422, "invalid_schema");
    site.a.put("schemas/any").json(json!({})).await.problem(409, "name_taken");
    assert_eq!(names(&site.b.in_pages_of(1, "schemas").await), ["any", "chat-room", "counter"]);
    assert_eq!(site.b.get("schemas/counter").await.ok(), up_to(6));
}
