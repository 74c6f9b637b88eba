//! Revisions, differences, undo and restore.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::site::{Backend, Site};

on_both!(
    every_revision_reads_back_as_it_was_served,
    undo_takes_back_one_revision_and_restore_merges_like_a_put,
    a_page_of_large_revisions_ends_early_and_loses_none,
);

fn random_object(random: &mut StdRng, depth: u32) -> Value {
    let member = |random: &mut StdRng| {
        let key = ["a", "b", "c", "d", "e/~", ""][random.random_range(0..6)];
        let value = match random.random_range(0..6) {
            0 => Value::Null,
            1 => json!([random.random::<f64>(), null]),
            2 | 3 if depth > 0 => random_object(random, depth - 1),
            _ => json!(random.random::<u64>()),
        };
        (key, value)
    };
    (0..random.random_range(1..4)).map(|_| member(random)).collect()
}

async fn every_revision_reads_back_as_it_was_served(backend: Backend) {
    let (site, mut random) = (Site::start(backend).await, StdRng::seed_from_u64(7));
    let id = site.a.create("any", json!({})).await;
    let mut served = vec!["{}".to_owned()];
    // Past two snapshots, with stale bases, refusals and both nodes.
    while served.len() < 300 {
        let client = [&site.a, &site.b][random.random_range(0..2)];
        let base = served.len().saturating_sub(random.random_range(0..3)).max(1);
        let path = format!("templates/{id}/config?base={base}");
        let reply = match random.random_range(0..10) {
            0 => client.put(path).json(random_object(&mut random, 2)).await,
            1 if base > 1 => client.post(format!("templates/{id}/revisions/{base}/undo")).await,
            _ => client.patch(path).json(random_object(&mut random, 2)).await,
        };
        if reply.status != 409 && reply.ok()["revision"] != served.len() {
            served.push(reply.json()["config"].to_string());
        }
    }

    for (revision, config) in (1..).zip(&served) {
        assert_eq!(
            &site.b.get(format!("templates/{id}/config?revision={revision}")).await.text(),
            config
        );
    }
    let listed = site.a.in_pages_of(70, format!("templates/{id}/revisions")).await;
    assert!(listed.iter().map(|entry| entry["revision"].as_i64().unwrap()).eq((1..=300).rev()));
    for missing in [0, 301, i64::MIN] {
        site.a
            .get(format!("templates/{id}/config?revision={missing}"))
            .await
            .problem(404, "not_found");
    }
    site.nodes[0].stdout_of(&["verify"]).await;
}

async fn undo_takes_back_one_revision_and_restore_merges_like_a_put(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"x": 1, "y": 1})).await;
    site.a.edit(&id, 1, json!({"x": 2})).await.ok();
    site.b.edit(&id, 2, json!({"y": 2})).await.ok();
    let revision = |action: &str| site.b.post(format!("templates/{id}/revisions/{action}"));

    assert_eq!(revision("2/undo").await.ok()["config"], json!({"x": 1, "y": 2}));
    revision("2/undo").await.problem(409, "edit_conflict");
    revision("1/undo").await.problem(409, "wrong_state");
    revision("9/undo").await.problem(404, "not_found");

    site.a.edit(&id, 4, json!({"unseen": true})).await.ok();
    assert_eq!(
        revision("1/restore?base=4").await.ok()["config"],
        json!({"x": 1, "y": 1, "unseen": true})
    );

    let newest = &site.a.every(format!("templates/{id}/revisions")).await[0];
    let changes = json!([{"path": "/y", "before": 2, "after": 1}]);
    assert_eq!(
        ["author", "kind", "source_revision", "changes"].map(|key| &newest[key]),
        [&json!("ops-b"), &json!("restore"), &json!(1), &changes]
    );
    let diff = site.a.get(format!("templates/{id}/diff?from=6&to=2")).await.ok();
    assert_eq!(
        diff["changes"],
        json!([{"path": "/x", "before": 1, "after": 2}, {"path": "/unseen", "before": true}])
    );
}

async fn a_page_of_large_revisions_ends_early_and_loses_none(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    for base in 1..=6 {
        site.a.edit(&id, base, json!({"text": base.to_string().repeat(900_000)})).await.ok();
    }
    let path = format!("templates/{id}/revisions");
    assert_eq!(site.b.get(&path).await.ok()["items"].as_array().unwrap().len(), 3);
    assert_eq!(site.b.every(&path).await.len(), 7);
}
