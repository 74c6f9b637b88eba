//! `themekeep publish` can be run again, and undoes nothing unasked.

use serde_json::{Value, json};

use super::machine;
use crate::support::eventually;
use crate::support::gate::Gate;
use crate::support::proxy::Proxy;
use crate::support::site::{Backend, Site};
use crate::uploads::rig::assert_mentions;

const LATER: &str = "2099-02-03T00:00:00+08:00";

/// The slug `t`, at revision 3.
async fn template(site: &Site, collection: &str) {
    let new = json!({"name": "T", "slug": "t", "schema": "any", "collection": collection});
    site.a.post("templates").json(new).await.expect(201);
    for base in [1, 2] {
        site.a.edit("t", base, json!({"n": base})).await.ok();
    }
}

async fn releases(site: &Site) -> Value {
    let all = site.a.every("templates/t/releases").await;
    all.iter().map(|release| json!([release["revision"], release["state"]])).collect()
}

#[tokio::test]
async fn a_second_run_does_nothing_and_going_back_takes_a_flag() {
    let site = Site::start(Backend::Sqlite).await;
    template(&site, "default").await;
    let ci = machine(&site.a);

    let schedule = format!("publish t --revision 1 --at {LATER}");
    assert_mentions(ci.exits(0, &schedule).await, &["scheduled for 2099-02-02T16:00"]);
    assert_eq!(ci.reports(0, &schedule).await["is_new"], false);
    assert_mentions(ci.exits(3, "publish t").await, &["revision 1", "`--pending cancel`"]);
    let fix = format!("publish t --pending keep --note fix --ends-at {LATER}");
    assert_eq!(ci.reports(0, &fix).await["release"]["note"], "fix");
    assert_mentions(ci.exits(0, "publish t").await, &["already live", "leaves the catalogue"]);

    let refusal = ci.exits(3, "publish t --revision 2").await;
    assert_mentions(&refusal, &["`--replaces 3`", "`--pending keep`"]);
    assert!(!refusal.contains("\"replaces\""), "{refusal}");
    assert_mentions(
        ci.exits(3, "publish t --pending keep --revision 2 --replaces none").await,
        &["s 3`"],
    );
    let past = ci.exits(2, "publish t --revision 2 --at 2020-01-01T00:00:00Z").await;
    assert_mentions(past, &["`--at` is 2020"]);
    assert_eq!(releases(&site).await.as_array().unwrap().len(), 2);

    let back = "publish t --revision 2 --replaces 3 --pending cancel --ends-at never";
    assert_eq!(ci.reports(0, back).await["release"]["ends_at"], json!(null));
    assert_eq!(ci.reports(0, back).await["is_new"], false);
    let mut all = releases(&site).await.as_array().unwrap().clone();
    all.sort_by_key(Value::to_string);
    assert_eq!(json!(all), json!([[1, "cancelled"], [2, "live"], [3, "replaced"]]));

    ci.exits(0, &format!("publish t --at {LATER}")).await;
    let postponed = ci.exits(0, "publish t --at 2099-06-01T00:00:00Z").await;
    assert_mentions(postponed, &["also scheduled for 2099-02-02T16:00"]);
}

#[tokio::test]
async fn a_lost_answer_makes_no_second_release() {
    let site = Site::start(Backend::Sqlite).await;
    template(&site, "default").await;
    let gate = Gate::start(site.nodes[0].port.address()).await;
    let proxy = Proxy::start(gate.port.address()).await;
    let ci = machine(&site.a.at(format!("http://{}", proxy.address())));

    gate.hold("POST /api/v1/", 0);
    let lose_the_answer = async {
        gate.until_stopped(1).await;
        proxy.drop_replies();
        gate.open();
        eventually("it lands", async || releases(&site).await != json!([])).await;
        proxy.restore();
    };
    let (report, ()) = tokio::join!(ci.reports(0, "publish t"), lose_the_answer);

    assert_eq!((&report["is_new"], releases(&site).await), (&json!(true), json!([[3, "live"]])));
}

#[tokio::test]
async fn a_release_in_review_is_a_success_and_is_submitted_once() {
    let site = Site::start(Backend::Sqlite).await;
    site.a.put("collections/reviewed").json(json!({"require_review": true})).await.expect(201);
    template(&site, "reviewed").await;
    let ci = machine(&site.a);

    for command in ["publish t".to_owned(), format!("publish t --at {LATER}")] {
        assert_mentions(ci.exits(0, &command).await, &["Revision 3 is in review"]);
        assert_mentions(ci.exits(0, &format!("{command} --note again")).await, &["already in"]);
    }

    assert_eq!(releases(&site).await, json!([[3, "in_review"], [3, "in_review"]]));
    assert_mentions(ci.exits(0, "list --status in_review").await, &["-     review   T"]);
}
