//! After a restore, a revision number that was given out before names nothing.

use serde_json::{Value, json};

use crate::support::batch::{files, png};
use crate::support::client::Client;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::site::{Backend, Site};

on_both!(
    a_restore_never_gives_a_number_to_a_second_state,
    a_lost_slug_takes_no_stale_write_to_its_next_template,
    history_reads_across_a_jump,
);

/// A template at revision 2, and a backup of that.
async fn backed_up() -> (Site, String, String) {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({"a": 0, "b": 0})).await;
    site.a.succeeds(site.a.upload(&id, "base=1", &files([("a.png", png([0]))]))).await;
    let backup = site.nodes[0].folder.join("backup").to_str().unwrap().to_owned();
    site.nodes[0].stdout_of(&["backup", &backup]).await;
    (site, id, backup)
}

async fn restored(backend: Backend, arguments: &[&str], caller: &Client) -> (Node, Client) {
    let setup = match backend {
        Backend::Sqlite => Setup::new(&[]),
        Backend::Postgres => Setup::new(&[("database_url", &fresh_database().await)]),
    };
    setup.stdout_of(&[&["restore"], arguments].concat()).await;
    let node = setup.start().await;
    let client = caller.at(node.url());
    (node, client)
}

async fn edited(client: &Client, id: &str, base: i64, patch: Value) -> i64 {
    client.edit(id, base, patch).await.ok()["revision"].as_i64().unwrap()
}

async fn a_restore_never_gives_a_number_to_a_second_state(backend: Backend) {
    let (site, id, backup) = backed_up().await;
    let mut lost = vec![edited(&site.a, &id, 2, json!({"a": 1})).await];

    for round in 0..2 {
        let (node, client) = restored(backend, &[&backup], &site.a).await;
        client.edit(&id, lost[0], json!({"c": 1})).await.problem(422, "unknown_base");
        let next = edited(&client, &id, 2, json!({"b": round + 1})).await;
        assert!(lost.iter().all(|lost| *lost < next) && next < 1 << 53, "{next}");

        for base in &lost {
            let (template, one) = (format!("templates/{id}"), files([("a.png", png([1]))]));
            let config = || client.put(format!("{template}/config")).json(json!({"a": 2, "b": 0}));
            config()
                .header("If-Match", format!("\"{base}\""))
                .await
                .problem(412, "revision_mismatch");
            for write in [
                client.edit(&id, *base, json!({"c": 1})),
                client.put(format!("{template}/config?base={base}")).json(json!({"a": 2, "b": 0})),
                client.patch(format!("{template}?base={base}")).json(json!({"slug": "late"})),
                client.delete(format!("{template}/assets/a.png?base={base}")),
                client.post(format!("{template}/revisions/1/restore?base={base}")),
                client.post(format!("{template}/releases")).json(json!({"revision": base})),
                client
                    .post("edits")
                    .json(json!({"edits": [{"template": id, "base": base, "patch": {}}]})),
                client.upload(&id, &format!("base={base}"), &one),
            ] {
                write.await.problem(422, "unknown_base");
            }
            for read in [
                "config?revision",
                "assets?revision",
                "assets/a.png?revision",
                "export?revision",
                "checks?revision",
                "diff?from",
            ] {
                client.get(format!("{template}/{read}={base}")).await.problem(404, "not_found");
            }
        }
        assert_eq!(client.read(&id).await, (next, json!({"a": 0, "b": round + 1})));
        lost.extend([next, edited(&client, &id, next, json!({"a": 5})).await]);
        node.stdout_of(&["verify"]).await;
    }
}

async fn a_lost_slug_takes_no_stale_write_to_its_next_template(backend: Backend) {
    let (site, kept, backup) = backed_up().await;
    let create = |client: &Client, slug: &str| {
        let template = json!({"name": "New", "slug": slug, "from": kept});
        client.post("templates").header("Idempotency-Key", slug).json(template)
    };
    let slugs = ["made-again", "given-to-an-old-one", "given-to-a-new-one"];
    for slug in slugs {
        assert_eq!(create(&site.a, slug).await.expect(201)["revision"], 1);
        assert_eq!(edited(&site.a, slug, 1, json!({"a": "lost"})).await, 2);
    }

    let (node, client) = restored(backend, &[&backup], &site.a).await;
    let answer = create(&client, slugs[0]).await;
    let made = answer.expect(201);
    assert_eq!(answer.header("etag"), format!("\"{}\"", made["revision"]));
    assert_eq!(create(&client, slugs[0]).await.expect(201), made);
    assert_eq!(client.get(format!("templates/{}", slugs[0])).await.ok(), made);
    let new = client.create("any", json!({"a": 0, "b": 0})).await;
    let give = |id: &str, slug: &str| {
        client.patch(format!("templates/{id}?base=1")).json(json!({"slug": slug}))
    };
    give(&new, slugs[0]).await.problem(409, "name_taken");
    assert_eq!(edited(&client, &new, 1, json!({"b": 1})).await, 2);
    give(&kept, slugs[1]).await.ok();
    give(&new, slugs[2]).await.ok();

    for (slug, id) in slugs.into_iter().zip([made["id"].as_str().unwrap(), &kept, &new]) {
        let (template, before) = (format!("templates/{slug}"), client.read(slug).await);
        for base in 1..=3 {
            let several = json!({"edits": [{"template": slug, "base": base, "patch": {"c": 1}}]});
            for write in [
                client.edit(slug, base, json!({"c": 1})),
                client.post("edits").json(several),
                client.upload(slug, &format!("base={base}"), &files([("a.png", png([1]))])),
            ] {
                write.await.problem(422, "unknown_base");
            }
            let exact = client.put(format!("{template}/config")).json(json!({"c": 1}));
            exact.header("If-Match", format!("\"{base}\"")).await.problem(412, "revision_mismatch");
        }
        assert_eq!(client.read(slug).await, before);
        assert_eq!(edited(&client, slug, before.0, json!({"c": 1})).await, before.0 + 1);
        assert_eq!(edited(&client, id, 1, json!({"d": 1})).await, before.0 + 2);
    }
    assert_eq!(client.download(slugs[0], "a.png").await.body, png([0]));
    node.stdout_of(&["verify"]).await;
}

async fn history_reads_across_a_jump(backend: Backend) {
    let (site, id, backup) = backed_up().await;
    let (node, client) = restored(backend, &[&backup], &site.a).await;
    let mut events = client.get(format!("templates/{id}/events?after=1")).events().await;
    let jumped = edited(&client, &id, 2, json!({"a": 1})).await;
    assert_eq!(edited(&client, &id, 1, json!({"b": 1})).await, jumped + 1);

    for limit in [1, 2, 3, 100] {
        let entries = client.in_pages_of(limit, format!("templates/{id}/revisions")).await;
        assert_eq!(
            Vec::from_iter(entries.iter().map(|entry| &entry["revision"])),
            [jumped + 1, jumped, 2, 1]
        );
        assert_eq!(entries[1]["previous_revision"], 2);
    }
    for revision in [2, jumped, jumped + 1] {
        assert_eq!(events.until("revision", |_| true).await.id, Some(revision));
    }
    assert_eq!(client.get(format!("templates/{id}/diff?to={jumped}")).await.ok()["from"], 2);
    let conflict = client.edit(&id, 1, json!({"a": 2})).await.problem(409, "edit_conflict");
    assert_eq!(conflict["conflicts"][0]["changed_in"], jumped);
    let undone = client.post(format!("templates/{id}/revisions/{jumped}/undo")).await.ok();
    assert_eq!(undone["config"], json!({"a": 0, "b": 1}));

    let new = client.create("any", json!({})).await;
    assert_eq!(edited(&client, &new, 1, json!({"a": 1})).await, 2);
    let again = node.folder.join("backup").to_str().unwrap().to_owned();
    node.stdout_of(&["backup", &again]).await;
    let (_node, moved) = restored(Backend::Sqlite, &["--keep-numbers", &again], &site.a).await;
    assert_eq!(edited(&moved, &id, jumped, json!({"c": 1})).await, jumped + 3);
    assert_eq!(edited(&moved, &new, 2, json!({"a": 2})).await, 3);
}

#[tokio::test]
async fn the_numbers_can_be_made_to_jump_under_a_running_node() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({})).await;
    assert_eq!(edited(&site.a, &id, 1, json!({"a": 1})).await, 2);
    let printed = site.nodes[0].stdout_of(&["skip-numbers"]).await;
    let next = edited(&site.a, &id, 2, json!({"a": 2})).await;
    assert!(next > 1 << 40 && printed.contains(&next.to_string()), "{printed}");
    assert!(Setup::new(&[]).failure_of(&["skip-numbers"]).await.contains("there is no database"));
}
