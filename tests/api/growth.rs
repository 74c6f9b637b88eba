//! What is asked of a large template, or a large catalog, reads little of it and is still right.
//!
//! These count the bytes that SQLite reads, which unlike a time are the same on any machine.

use serde_json::{Value, json};

use crate::campaigns::acts::with_numbers;
use crate::removal::acts::Tables;
use crate::support::batch::{files, png};
use crate::support::node::Node;
use crate::support::site::Backend;

on_both!(
    a_conflict_finds_its_author_behind_large_revisions,
    a_change_to_one_file_reads_only_what_surrounds_it,
);

fn bytes_read(node: &Node) -> u64 {
    node.counter("io", "rchar:")
}

async fn a_conflict_finds_its_author_behind_large_revisions(backend: Backend) {
    let (mut site, tables) = Tables::with_site(backend, &[]).await;
    let (a, b) = (site.a.clone(), site.b.clone());
    let id = a.create("any", json!({"old": 0, "many": {}})).await;
    let rename = |name| json!({"name": name});
    b.edit(&id, 1, json!({"old": 1})).await.ok();
    b.patch(format!("templates/{id}?base=2")).json(rename("Theirs")).await.ok();
    // Too many to be listed in the revision's row, so each of these stands for all of `many`.
    for (base, prefix) in [(3, "a"), (4, "b")] {
        let many: Value = (0..100).map(|n| (format!("{prefix}{n}"), 1)).collect();
        b.edit(&id, base, json!({"many": many})).await.ok();
    }
    for base in 5..15 {
        a.edit(&id, base, json!({"text": format!("{base}{}", "x".repeat(150_000))})).await.ok();
    }
    assert_eq!(tables.count("revision_texts").await, 12);

    for has_forgotten in [false, true] {
        if has_forgotten {
            site.nodes[0].restart().await;
        }
        let before = bytes_read(&site.nodes[0]);
        for (edit, revision) in [
            (a.edit(&id, 1, json!({"old": 2})), 2),
            (a.patch(format!("templates/{id}?base=1")).json(rename("Mine")), 3),
            (a.edit(&id, 1, json!({"many": {"a7": 2}})), 4),
        ] {
            let conflict = &edit.await.problem(409, "edit_conflict")["conflicts"][0];
            assert!(conflict["changed_in"] == revision && conflict["changed_by"] == "ops-b");
        }
        let bytes = bytes_read(&site.nodes[0]) - before;
        assert!(bytes < 2 << 20, "{bytes} bytes were read");
    }
}

async fn a_change_to_one_file_reads_only_what_surrounds_it(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[]).await;
    let lottie = json!({"fr": 1, "layers": [], "assets": [{"p": "pile/frame.png"}]});
    let batch = files([
        ("gift.json", lottie.to_string().into()),
        ("pile/frame.png", png("")),
        ("Été/Sole", vec![1]),
    ]);
    let (a, id) = (&site.a, site.a.template_with(&batch).await);
    // Their long type makes the list 12 MB.
    let pile = format!("INSERT INTO assets (template, path, since, until, sha256, generation, size, content_type, needs)
        SELECT template, 'pile/' || n, since, until, sha256, generation, size, '{}', ''
        FROM assets, numbers WHERE path = 'Été/Sole'", "x".repeat(500));
    tables.run(&format!("{} {pile}", with_numbers(20_000))).await;
    let upload = |path| a.upload(&id, "base=2", &files([(path, vec![2])]));
    let delete = |path| a.delete(format!("templates/{id}/assets/{path}")).header("If-Match", "*");

    let before = bytes_read(&site.nodes[0]);
    a.edit(&id, 2, json!({"all": "asset:pile/", "few": "asset:Été/"})).await.ok();
    a.edit(&id, 3, json!({"none": "asset:été/"})).await.problem(422, "invalid_config");
    for clashing in ["PILE/19999", "Pile", "pile/7/deeper", "éTÉ/sole", "été", "été/SOLE/deeper"]
    {
        let job = a.fails(upload(clashing), "invalid_batch").await;
        assert_eq!(job["error"]["files"][0]["rule"], "path_clash", "{clashing}");
    }
    for needed in ["pile/frame.png", "Été/Sole"] {
        delete(needed).await.problem(409, "asset_in_use");
    }
    a.succeeds(upload("pile/new")).await;
    a.succeeds(upload("Été/Sole")).await;
    delete("pile/1").await.ok();
    let bytes = bytes_read(&site.nodes[0]) - before;
    assert!(bytes < 8 << 20, "{bytes} bytes were read");

    // Its image is nowhere near it.
    a.succeeds(a.upload(&id, "base=2", &files([("other.json", lottie.to_string().into())]))).await;
}

#[tokio::test]
async fn a_search_reads_names_and_no_configs() {
    let (site, tables) = Tables::with_site(Backend::Sqlite, &[]).await;
    site.a.create("any", json!({"text": "x".repeat(3000)})).await;
    site.a.put("collections/agency").await.expect(201);
    let member = site.member(json!({"default": "viewer", "agency": "viewer"})).await;
    let copies = "INSERT INTO templates (id, name, folded_name, schema, revision, assets_revision, created_at, updated_at, updated_by, config)
        SELECT randomblob(16), n, n, schema, 1, 1, 1, 1, updated_by, config FROM templates, numbers";
    tables.run(&format!("{} {copies}", with_numbers(3000))).await;

    let before = bytes_read(&site.nodes[0]);
    for client in [&site.a, &member] {
        for (query, found) in [
            ("q=2999", 1),
            ("q=fest&collection=default", 1),
            ("trashed=true", 0),
            ("status=live", 0),
        ] {
            assert_eq!(client.every(format!("templates?{query}")).await.len(), found, "{query}");
        }
    }
    let bytes = bytes_read(&site.nodes[0]) - before;
    assert!(bytes < 4 << 20, "{bytes} bytes were read");
}
