//! Who may dress a room in a limited edition, and what a pass may do with one.

use reqwest::Method;
use serde_json::json;

use crate::rooms::rig::{Rig, accent, theme};
use crate::support::eventually;
use crate::support::site::Backend;

on_both!(only_an_owner_brings_an_edition_into_a_room);

async fn only_an_owner_brings_an_edition_into_a_room(backend: Backend) {
    let rig = Rig::start_with(backend, &[("pass_requests_per_minute", "28")]).await;
    let (admin, app) = (&rig.site.a, &rig.app);
    let jade = json!({"name": "Jade", "slug": "jade", "config": theme()});
    let id = admin.post("templates").json(jade).await.expect(201)["id"].take();
    admin.release_head("jade").await;
    let (ann, bo) = (rig.host("lounge", "ann").await, rig.host("lounge", "bo").await);
    let (choice, free) = (|| json!({"theme": "jade"}), || json!({"theme": rig.theme}));
    app.edit_room("early", 0, choice()).await.ok();
    admin.put_edition("jade", json!({"stock": 1})).await.expect(201);

    ann.edit_room("lounge", 0, choice()).await.problem(403, "not_claimed");
    bo.claim("jade", "ann").await.problem(403, "forbidden");
    let claimed = ann.post("templates/jade/edition/claims").await;
    assert_eq!(claimed.expect(201)["user"], "ann");
    assert_eq!(ann.every("claims").await, [claimed.json()]);
    assert!(bo.every("claims").await.is_empty());
    bo.get("claims?user=ann").await.problem(403, "forbidden");
    let (late, read) = (bo.claim("jade", "bo").await, bo.get("templates/jade/edition").await);
    late.problem(409, "sold_out");
    assert_eq!(read.ok()["claimed"], 1);
    let (unknown, nobody) = (bo.get("templates/other/edition").await, rig.site.anonymous());
    unknown.problem(404, "not_found");
    let secret = json!({"name": "Secret", "slug": "secret", "config": theme()});
    admin.post("templates").json(secret).await.expect(201);
    assert_eq!(bo.claim("secret", "bo").await.body, bo.claim("other", "bo").await.body);
    admin.put_edition("secret", json!({"stock": 1})).await.expect(201);
    assert_eq!(bo.get("templates/secret/edition").await.body, unknown.body);
    app.get("templates/secret/edition").await.ok();
    let stranger = nobody.get("templates/other/edition").await;
    stranger.problem(401, "unauthenticated");
    let mut replies = vec![claimed, late, read, unknown, stranger];
    for path in ["claims", "templates/jade/edition", "templates/jade/edition/claims"] {
        replies.push(nobody.request(Method::OPTIONS, path).await);
        replies.last().unwrap().expect(204);
    }
    for reply in replies {
        assert_eq!(reply.header("access-control-allow-origin"), "*", "{reply:?}");
    }

    for (caller, query, code) in [
        (&bo, "", "not_claimed"),
        (&bo, "&user=ann", "forbidden"),
        (app, "", "not_claimed"),
        (app, "&user=Ann", "not_claimed"),
        (admin, "", "not_claimed"),
    ] {
        let edit = caller.patch(format!("rooms/lounge?base=0{query}")).json(json!({"theme": id}));
        edit.await.problem(403, code);
    }
    assert_eq!(app.patch("rooms/other?base=0&user=ann").json(choice()).await.ok()["theme"], id);
    ann.edit_room("lounge", 0, choice()).await.ok();

    // A room that has it keeps it, whoever edits. But once it has left, only an owner brings it back.
    app.edit_room("early", 1, choice()).await.ok();
    bo.edit_room("lounge", 1, choice()).await.ok();
    assert_eq!(bo.edit_room("lounge", 1, accent("red")).await.ok()["theme"], id);
    bo.edit_room("lounge", 2, free()).await.ok();
    for base in [0, 2, 3] {
        bo.edit_room("lounge", base, choice()).await.problem(403, "not_claimed");
    }
    eventually("claims count against a pass's rate", async || {
        bo.claim("jade", "bo").await.status == 429
    })
    .await;
}
