//! Making and deleting collections, and granting roles in them.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::eventually;
use crate::support::node::Setup;
use crate::support::site::{Backend, Site};

on_both!(collections_and_grants_are_managed_and_backed_up);

async fn collections_and_grants_are_managed_and_backed_up(backend: Backend) {
    let site = Site::start(backend).await;
    a_collection_keeps_what_a_request_leaves_out(&site).await;
    a_bad_grant_is_refused_by_name(&site).await;
    two_admins_keep_each_others_grants(&site).await;
    a_deletion_never_strands_a_template(&site).await;

    let admin = &site.a;
    let grant = ["token", "create", "ci", "--grant", "agency=editor"];
    let token = site.nodes[0].stdout_of(&grant).await.trim_end().to_owned();
    let id = admin.create_in("agency", json!({})).await;
    admin.put("collections/default").json(json!({"require_review": true})).await.ok();
    let (target, backup) = (Setup::new(&[]), site.nodes[0].folder.join("backup"));
    site.nodes[0].stdout_of(&["backup", backup.to_str().unwrap()]).await;
    target.stdout_of(&["restore", backup.to_str().unwrap()]).await;
    let restored = target.start().await;
    for list in ["collections", "users", "tokens"] {
        assert_eq!(admin.at(restored.url()).every(list).await, admin.every(list).await);
    }
    let seen = Client::new(restored.url(), Some(token)).every("templates").await;
    assert_eq!(Vec::from_iter(seen.iter().map(|template| &template["id"])), [&id]);
}

async fn a_collection_keeps_what_a_request_leaves_out(site: &Site) {
    let put = |body: Value| site.a.put("collections/agency").json(body);
    for _ in 0..2 {
        put(json!({"require_review": true})).header("Idempotency-Key", "k").await.expect(201);
    }
    assert_eq!(put(json!({})).await.ok()["require_review"], true);
    assert_eq!(put(json!({"require_review": false})).await.ok()["require_review"], false);
    assert_eq!(site.a.audited("collection.stored").await.len(), 2);
    site.a.put("collections/Agency").await.problem(400, "invalid_request");
    site.a.delete("collections/default").await.problem(409, "wrong_state");
    assert_eq!(site.a.in_pages_of(1, "collections").await.len(), 2);

    let nobody = site.member(json!({})).await;
    assert_eq!(nobody.get("session").await.ok()["role"], "none");
    for list in ["collections", "templates", "uploads", "locks", "schedule"] {
        assert_eq!(nobody.get(list).await.ok()["items"], json!([]), "{list}");
    }
    nobody.get("schemas").await.problem(403, "forbidden");
}

async fn a_bad_grant_is_refused_by_name(site: &Site) {
    let (admin, node) = (&site.a, &site.nodes[0]);
    let before = admin.every("audit").await;
    let many = Value::from_iter((0..501).map(|number| (format!("c{number}"), "viewer")));
    for (role, grants, named) in [
        ("none", json!({"agency": "editor", "agnecy": "editor"}), "\"agnecy\""),
        ("none", json!({"My Agency": "editor"}), "\"My Agency\""),
        ("none", json!({"agency": "app"}), "`app`"),
        ("none", many, "500"),
        ("app", json!({"agency": "editor"}), "app"),
    ] {
        let mut body = json!({"name": "mei", "role": role, "grants": grants});
        let token = admin.post("tokens").json(body.clone()).await.expect(400);
        body["password"] = "a long password".into();
        for problem in [token, admin.post("users").json(body).await.expect(400)] {
            assert!(problem["detail"].as_str().unwrap().contains(named), "{problem}");
        }
    }
    for kind in ["user", "token"] {
        let command = [kind, "create", "mei", "--grant", "agnecy=editor"];
        let output = node.run_with_input(&command, "a long password\n").await;
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains("\"agnecy\""), "{said}");
    }
    assert_eq!(admin.every("audit").await, before);
    assert_eq!(admin.every("users").await.len(), 0);
}

async fn two_admins_keep_each_others_grants(site: &Site) {
    let (admin, other) = (&site.a, site.a.at(site.b.url.clone()));
    let user = json!({"name": "mei", "role": "none", "password": "a long password",
        "grants": {"agency": "viewer", "default": "viewer"}});
    let id = admin.post("users").json(user).await.expect(201)["id"].take();
    let path = format!("users/{}", id.as_str().unwrap());
    let grant = async |admin: &Client, grants: Value| {
        admin.patch(&path).json(json!({"grants": grants})).await
    };
    admin.add_collection("brand").await;
    let changes = [
        grant(admin, json!({"agency": "editor"})),
        grant(&other, json!({"brand": "admin"})),
        grant(&other, json!({"default": null})),
    ];
    assert!(join_all(changes).await.iter().all(|reply| reply.status == 200));
    grant(admin, json!({"agency": null, "gone": "viewer"})).await.expect(400);
    let both = json!({"agency": "editor", "brand": "admin"});
    assert_eq!(admin.every("users").await[0]["grants"], both);
    assert_eq!(admin.audited("user.grants_changed").await.len(), 3);

    // Another collection that takes the name later is none of theirs.
    let member = site.member(both).await;
    let id = member.create_in("brand", json!({})).await;
    member.trash(&id).await;
    assert_eq!(member.get("collections/brand").await.ok()["templates"], 0);
    admin.delete("collections/brand").await.problem(409, "wrong_state");
    for _ in 0..2 {
        member.purge(&id).header("Idempotency-Key", "k").await.expect(204);
    }
    admin.delete("collections/brand").await.expect(204);
    admin.add_collection("brand").await;
    let left = json!({"agency": "editor"});
    assert_eq!(admin.every("users").await[0]["grants"], left);
    eventually("the grant ends", async || member.get("session").await.ok()["grants"] == left).await;
}

async fn a_deletion_never_strands_a_template(site: &Site) {
    let (admin, other) = (&site.a, site.a.at(site.b.url.clone()));
    for round in 0..6 {
        let (name, id) = (format!("race-{round}"), admin.create("any", json!({})).await);
        admin.add_collection(&name).await;
        let enter = match round % 2 {
            0 => admin.move_to(&id, &name),
            _ => admin.post("templates").json(json!({"name": "New", "collection": name})),
        };
        let (entered, deleted) = tokio::join!(enter, other.delete(format!("collections/{name}")));
        let statuses = (entered.status, deleted.status);
        assert!(matches!(statuses, (200 | 201, 409) | (404, 204)), "{statuses:?}");
    }
}
