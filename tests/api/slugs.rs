//! A slug is given once, and stands for its template's id everywhere.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::batch::{files, png};
use crate::support::site::{Backend, Site};

on_both!(a_slug_stands_for_the_id, a_slug_is_unique_and_never_changes);

async fn a_slug_stands_for_the_id(backend: Backend) {
    let site = Site::start(backend).await;
    let (anonymous, forger) = (
        site.anonymous(),
        crate::support::client::Client::new(site.b.url.clone(), Some("tk_0".into())),
    );
    site.b.get("templates/lantern").await.problem(404, "not_found");
    let made = site
        .a
        .post("templates")
        .json(json!({"name": "Lantern", "slug": "lantern"}))
        .await
        .expect(201);
    assert_eq!(site.b.get("templates/lantern").await.ok(), made);

    // Until it is published, a slug in use looks like any other to an outsider.
    for (client, path) in
        [(&anonymous, "/themes/"), (&anonymous, "templates/"), (&forger, "templates/")]
    {
        let (used, unused) =
            (client.get(format!("{path}lantern")).await, client.get(format!("{path}other")).await);
        assert_eq!((used.status, used.json()), (unused.status, unused.json()));
    }

    site.b.edit("lantern", 1, json!({"colors": {"accent": "#F00"}})).await.ok();
    site.b
        .succeeds(site.b.upload("lantern", "base=2", &files([("icons/a b.png", png([1]))])))
        .await;
    let several =
        json!({"edits": [{"template": "lantern", "base": 3, "patch": {"extensions": {}}}]});
    assert_eq!(site.b.post("edits").json(several).await.ok()["items"][0]["template"], made["id"]);
    assert_eq!(
        site.b.get("templates/lantern/assets/icons/a%20b.png?revision=3").await.body,
        png([1])
    );
    let copy =
        site.b.post("templates").json(json!({"name": "Copy", "from": "lantern"})).await.expect(201);
    assert_eq!(
        (&copy["slug"], &copy["config"]["colors"]["accent"]),
        (&json!(null), &json!("#F00"))
    );

    site.a.post("templates/lantern/releases").json(json!({"revision": 4})).await.expect(201);
    crate::support::eventually("the theme is live", async || {
        anonymous.get("/themes/lantern").await.status == 200
    })
    .await;
    assert!(anonymous.get("/themes/lantern.css").await.text().contains("--tk-colors-accent: #F00"));
    site.a.delete("templates/lantern?base=4").await.expect(204);
    assert_eq!(site.a.post("templates/lantern/restore").await.ok()["id"], made["id"]);
}

async fn a_slug_is_unique_and_never_changes(backend: Backend) {
    let site = Site::start(backend).await;
    let ids = join_all((0..6).map(|_| site.a.create("any", json!({})))).await;
    let name = |n: usize, slug: &str| {
        [&site.a, &site.b][n % 2]
            .patch(format!("templates/{}?base=1", ids[n]))
            .json(json!({"slug": slug}))
    };
    for bad in
        ["", "Lantern", "a.b", "a/b", "灯", &"a".repeat(101), &ids[0], &ids[0].replace('-', "")]
    {
        name(0, bad).await.problem(400, "invalid_request");
    }

    let replies = join_all((0..6).map(|n| name(n, "lantern").into_future())).await;
    let (won, lost): (Vec<usize>, Vec<usize>) = (0..6).partition(|n| replies[*n].status == 200);
    assert_eq!(won.len(), 1);
    lost.iter().for_each(|n| drop(replies[*n].problem(409, "name_taken")));
    site.a
        .post("templates")
        .json(json!({"name": "New", "slug": "lantern"}))
        .await
        .problem(409, "name_taken");

    assert_eq!(name(won[0], "lantern").await.ok()["revision"], 2);
    name(won[0], "other").await.problem(409, "wrong_state");
    site.a.patch("templates/lantern?base=2").json(json!({"name": "Renamed"})).await.ok();
    site.a.post("templates/lantern/revisions/2/undo").await.ok();
    let template = site.b.get("templates/lantern").await.ok();
    assert_eq!((&template["id"], &template["slug"]), (&json!(ids[won[0]]), &json!("lantern")));
}
