//! Who is whose parent: adopting and detaching, loops, the trash, purges and backups.

use futures_util::future::join_all;
use sea_orm::{ConnectionTrait, Database};
use serde_json::{Value, json};

use crate::support::batch::{files, png};
use crate::support::node::Setup;
use crate::support::postgres::fresh_database;
use crate::support::site::{Backend, Site};

pub async fn a_template_gets_and_loses_a_parent(Site { a, b, .. }: &Site) {
    let named =
        json!({"name": "Root", "slug": "root", "schema": "any", "config": {"x": 1, "y": 1}});
    let parent = a.post("templates").json(named).await.expect(201)["id"].take();
    a.add_files("root", &files([("a.png", png("a"))])).await;
    for (field, value) in [("from", "root"), ("schema", "any"), ("starter", "dark")] {
        let new = json!({"name": "V", "parent": "root", field: value});
        a.post("templates").json(new).await.problem(400, "invalid_request");
    }
    let listed = json!({"name": "V", "parent": "root", "config": [1]});
    a.post("templates").json(listed).await.problem(422, "invalid_config");
    let other = &a.create("chat-room", json!({})).await;
    a.set_parent(other, 1, Some("root")).await.problem(409, "other_schema");
    a.put(format!("templates/{other}/parent?base=1"))
        .json(json!({}))
        .await
        .problem(400, "malformed_body");

    let (config, id) = (json!({"x": 1, "z": 1}), &a.create("any", json!({"x": 1, "z": 1})).await);
    assert_eq!(b.set_parent(id, 1, Some("root")).await.ok()["config"], config);
    let tie = json!({"id": parent, "name": "Root", "revision": 2, "own": ["/y", "/z", "a.png"]});
    assert_eq!(a.parent_of(id).await, tie);
    assert_eq!(a.set_parent(id, 1, Some("root")).await.ok()["revision"], 2);
    a.set_parent(id, 1, None).await.problem(409, "wrong_state");
    a.undo(id, 2).await.problem(409, "wrong_state");
    let copy = a.post("templates").json(json!({"name": "Copy", "from": id})).await.expect(201);
    assert_eq!(copy["parent"], Value::Null);

    let mut lowest = id.clone();
    for _ in 0..3 {
        lowest = a.variant(&lowest, json!({})).await;
    }
    let too_low = json!({"name": "V", "parent": lowest});
    a.post("templates").json(too_low).await.problem(409, "too_many_levels");
    a.set_parent("root", 2, copy["id"].as_str()).await.problem(409, "too_many_levels");
    let refusal = a.set_parent("root", 2, Some(id)).await.problem(409, "parent_loop");
    let around = r#""Root" follows "Lantern festival" follows "Root""#;
    assert!(refusal["detail"].as_str().unwrap().contains(around), "{refusal}");
    a.set_parent("root", 2, Some("root")).await.problem(409, "parent_loop");

    b.set_parent(id, 2, None).await.ok();
    a.post(format!("templates/{id}/revisions/2/restore?base=3")).await.ok();
    assert_eq!((a.parent_of(id).await, a.pass_on("root").await), (Value::Null, json!([])));
    assert_eq!(a.every("templates?parent=root").await, [Value::Null; 0]);
    assert_eq!(a.every(format!("audit?action=template.parent_set&subject={id}")).await.len(), 2);
}

pub async fn racing_requests_close_no_loop(Site { a, b, .. }: &Site) {
    for _ in 0..4 {
        let ids = join_all((0..3).map(|_| a.create("any", json!({})))).await;
        let tie =
            async |n: usize| [a, b, b][n].set_parent(&ids[n], 1, Some(&ids[(n + 1) % 3])).await;
        let mut replies = join_all((0..3).map(tie)).await;
        replies.retain(|reply| reply.status != 200);
        assert_eq!(replies.len(), 1);
        replies[0].problem(409, "parent_loop");
    }
}

pub async fn variants_outlive_their_parent(Site { a, b, .. }: &Site) {
    let parent = &a.create("any", json!({"x": 1})).await;
    let id = &a.variant(parent, json!({"x": 2})).await;
    a.add_files(parent, &files([("a.png", png("only here"))])).await;
    a.pass_on(parent).await;

    let purged = &a.variant(parent, json!({})).await;
    a.throw_away(purged).await;
    a.post(format!("templates/{purged}/purge")).await.expect(204);

    a.throw_away(parent).await;
    assert_eq!(b.reset(id, 2, &["/x"]).await.ok()["config"]["x"], 1);
    b.update_variants(parent, 2).await.problem(404, "not_found");
    b.post("templates")
        .json(json!({"name": "V", "parent": parent}))
        .await
        .problem(404, "not_found");
    assert_eq!(b.every(format!("templates?parent={parent}")).await[0]["parent"]["id"], **parent);

    a.post(format!("templates/{parent}/purge")).await.expect(204);
    assert_eq!(b.parent_of(id).await, Value::Null);
    b.get(format!("templates?parent={parent}")).await.problem(404, "not_found");
    b.reset(id, 3, &["/x"]).await.problem(409, "wrong_state");
    assert_eq!(b.undo(id, 3).await.ok()["config"]["x"], 2);
    assert_eq!(b.download(id, "a.png").await.body, png("only here"));
    b.set_parent(id, 4, Some("root")).await.ok();
}

/// `verify` sees here all that the other checks have left.
pub async fn a_backup_keeps_lineages_across_the_gap(site: &Site, backend: Backend) {
    let parent = &site.a.create("any", json!({"x": 1, "y": 1})).await;
    let id = &site.a.variant(parent, json!({"x": 2})).await;
    let backup = site.nodes[0].folder.join("backup");
    let backup = backup.to_str().unwrap();
    site.nodes[0].stdout_of(&["backup", backup]).await;
    let target = match backend {
        Backend::Sqlite => Setup::new(&[("database_url", &fresh_database().await)]),
        Backend::Postgres => Setup::new(&[]),
    };
    target.stdout_of(&["restore", backup]).await;
    let node = target.start().await;
    let a = site.a.at(node.url());

    a.change(parent, json!({"x": 3, "y": 3})).await;
    a.update_variants(parent, 2).await.problem(404, "not_found");
    let item = &a.pass_on(parent).await[0];
    assert_eq!(json!([item["changed"], item["kept"]]), json!([["/y"], ["/x"]]));
    let jumped = item["revision"].as_i64().unwrap();
    a.reset(id, jumped - 1, &["/x"]).await.problem(422, "unknown_base");
    assert_eq!(a.reset(id, 1, &["/x"]).await.ok()["config"], json!({"x": 3, "y": 3}));
    a.undo(id, jumped).await.ok();
    let tie = a.parent_of(id).await;
    assert_eq!(json!([tie["revision"], tie["own"]]), json!([1, ["/x"]]));
    node.stdout_of(&["verify"]).await;

    let database = Database::connect(format!("sqlite://{backup}/themekeep.db")).await.unwrap();
    let of_purged = "DELETE FROM lineages WHERE template NOT IN (SELECT id FROM templates)";
    assert_eq!(database.execute_unprepared(of_purged).await.unwrap().rows_affected(), 0);
    database.execute_unprepared("UPDATE lineages SET own = '[]'").await.unwrap();
    database.close().await.unwrap();
    let printed = node.failure_of(&["verify", "--backup", backup]).await;
    assert!(printed.contains(&format!(r#"template {id}: "/x" is neither its own"#)), "{printed}");
}
