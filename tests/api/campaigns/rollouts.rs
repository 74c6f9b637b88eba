//! An app may ask for any revision that has been live, and for no other.

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};
use themekeep::model::Sha256;

use super::acts::day;
use crate::support::batch::{files, png};
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(a_revision_is_served_from_its_release_until_its_withdrawal);

const FORMS: [&str; 4] = ["", ".css", ".tokens.json", ".zip"];

async fn a_revision_is_served_from_its_release_until_its_withdrawal(backend: Backend) {
    let site = Site::start(backend).await;
    let (ops, app, id) = (&site.a, site.anonymous(), &site.a.drafts(1).await[0]);
    let batch = files([("slip.png", png("slip"))]);
    ops.succeeds(ops.upload(id, "base=1&exact_paths=true", &batch)).await;
    for revision in 3..=6 {
        let slip = (revision == 3).then_some("asset:slip.png");
        let colors = json!({"accent": format!("#00{revision}")});
        ops.edit(id, revision - 1, json!({"colors": colors, "extensions": {"slip": slip}}))
            .await
            .ok();
    }
    let served = async |wanted: &[i64]| {
        let mut found = Vec::new();
        for revision in 0..=7 {
            let theme = app.get(format!("/themes/{id}?revision={revision}")).await;
            found.extend(theme.json()["revision"].as_i64().filter(|_| theme.status == 200));
        }
        found == wanted
    };
    let publish = async |release: Value| ops.publish_one(id, release).await.expect(201);

    let (first, mut as_live) = (publish(json!({"revision": 2})).await, Vec::new());
    for form in FORMS {
        as_live.push(ops.get(format!("/themes/{id}{form}")).await.body);
    }
    // Revision 3 is replaced at the instant at which it falls due, unless it is published too late for that.
    let publish_at = Utc::now() + TimeDelta::milliseconds(500);
    publish(json!({"revision": 3, "publish_at": publish_at})).await;
    let live = publish(json!({"revision": 4, "publish_at": publish_at})).await;
    let was_live = if live["state"] == "scheduled" { vec![2, 4] } else { vec![2, 3, 4] };
    publish(json!({"revision": 5, "publish_at": day(1)})).await;
    eventually("what has been live is served", async || served(&was_live).await).await;
    let slip = Sha256::of(&png("slip"));
    for path in [format!("/files/{slip}.png"), format!("/themes/{id}/files/{slip}/slip.png")] {
        assert_eq!(app.get(&path).await.status, if was_live.contains(&3) { 200 } else { 404 });
    }
    for (form, body) in FORMS.iter().zip(as_live) {
        assert_eq!(app.get(format!("/themes/{id}{form}?revision=2")).await.body, body, "{form}");
    }
    app.get(format!("/themes/{id}?revision=latest")).await.problem(400, "invalid_request");

    ops.on_release(&first, "withdraw").await.expect(204);
    for form in FORMS {
        for revision in [2, 5, 6] {
            ops.get(format!("/themes/{id}{form}?revision={revision}"))
                .await
                .problem(404, "not_found");
        }
    }
    ops.get(format!("/themes/{id}?revision=4")).await.ok();
    ops.on_release(&live, "withdraw").await.expect(204);
    eventually("no node serves any", async || served(&[]).await).await;
}
