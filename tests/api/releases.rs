//! A release never undoes another by accident.

use chrono::{TimeDelta, Utc};
use futures_util::future::join_all;
use sea_orm::sqlx::{self, Connection, PgConnection};
use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::node::Node;
use crate::support::postgres::fresh_database;
use crate::support::site::{Backend, Site};

on_both!(
    a_repeated_request_publishes_once,
    a_late_cancel_takes_nothing_offline,
    an_older_schedule_does_not_undo_a_fix_unasked,
    going_back_names_what_it_replaces,
    whatever_a_withdrawal_or_the_trash_ends_is_audited,
    a_summary_has_the_next_schedule_and_who_trashed_it,
);

const LATER: &str = "2999-01-01T00:00:00.000Z";

/// A template at revision 4, as one publisher sees it.
struct Theme {
    client: Client,
    id: String,
}

impl Theme {
    async fn create(client: &Client) -> Self {
        let id = client.create("any", json!({"v": 1})).await;
        for revision in 2..=4 {
            client.edit(&id, revision - 1, json!({"v": revision})).await.ok();
        }
        Self { client: client.clone(), id }
    }

    fn publish(&self, release: Value) -> Request {
        self.client.post(format!("templates/{}/releases", self.id)).json(release)
    }

    fn path(&self, release: &Value) -> String {
        format!("templates/{}/releases/{}", self.id, release["id"].as_str().unwrap())
    }

    fn cancel(&self, release: &Value) -> Request {
        self.client.delete(self.path(release))
    }

    fn withdraw(&self, release: &Value, query: &str) -> Request {
        self.client.post(format!("{}/withdraw?{query}", self.path(release)))
    }

    async fn live(&self) -> Option<i64> {
        self.client.get(format!("/themes/{}", self.id)).await.json()["revision"].as_i64()
    }

    /// Newest first.
    async fn revisions_in(&self, state: &str) -> Vec<i64> {
        let path = format!("templates/{}/releases?state={state}", self.id);
        let releases = self.client.in_pages_of(1, path).await;
        assert!(releases.iter().all(|release| release["state"] == state), "{releases:?}");
        releases.iter().map(|release| release["revision"].as_i64().unwrap()).collect()
    }

    /// The latest entries, oldest first.
    async fn audited(&self, count: usize) -> Vec<String> {
        let me = self.client.get("session").await.ok();
        let line = |entry: &Value| {
            assert_eq!((&entry["subject"], &entry["actor_id"]), (&json!(self.id), &me["id"]));
            let detail = entry["detail"].as_str().unwrap().trim_start_matches("Lantern festival");
            format!("{}{detail}", entry["action"].as_str().unwrap())
        };
        self.client.every("audit").await[..count].iter().rev().map(line).collect()
    }
}

async fn a_repeated_request_publishes_once(backend: Backend) {
    let site = Site::start(backend).await;
    let theme = Theme::create(&site.a).await;
    let elsewhere = Theme { client: site.a.at(site.b.url.clone()), id: theme.id.clone() };
    let body = json!({"revision": 2, "note": " 春节 "});
    let publish = |on: &Theme| on.publish(body.clone()).header("Idempotency-Key", "publish");

    let at_once = [&theme, &elsewhere, &theme, &elsewhere].map(|on| publish(on).into_future());
    let answers: Vec<Value> = join_all(at_once).await.iter().map(|one| one.expect(201)).collect();
    let newer = theme.publish(json!({"revision": 3})).await.expect(201);

    let first = publish(&theme).await.expect(201);
    assert!(answers.iter().all(|answer| *answer == first), "{answers:?}");
    let me = site.a.get("session").await.ok();
    assert_eq!((&first["note"], &first["author_id"]), (&json!("春节"), &me["id"]));
    assert_eq!((theme.live().await, theme.revisions_in("replaced").await), (Some(3), vec![2]));
    let another = theme.publish(json!({"revision": 4})).header("Idempotency-Key", "publish");
    another.await.problem(422, "idempotency_mismatch");

    let scheduled = theme.publish(json!({"revision": 4, "publish_at": LATER})).await.expect(201);
    let ends = || {
        let withdraw = theme.withdraw(&newer, "").header("Idempotency-Key", "withdraw");
        [theme.cancel(&scheduled).header("Idempotency-Key", "cancel"), withdraw]
    };
    for end in ends() {
        end.await.expect(204);
    }
    site.a.delete(format!("templates/{}", theme.id)).header("If-Match", "*").await.expect(204);
    for end in ends() {
        end.await.expect(204);
    }
    theme.cancel(&scheduled).await.problem(404, "not_found");
}

async fn a_late_cancel_takes_nothing_offline(backend: Backend) {
    let site = Site::start(backend).await;
    let theme = Theme::create(&site.a).await;
    let soon = Utc::now() + TimeDelta::milliseconds(500);
    let due = theme.publish(json!({"revision": 2, "publish_at": soon})).await.expect(201);
    let next = theme.publish(json!({"revision": 3, "publish_at": LATER})).await.expect(201);
    eventually("it falls due", async || theme.live().await == Some(2)).await;

    let refusal = theme.cancel(&due).await.problem(409, "wrong_state");
    theme.withdraw(&next, "").await.problem(409, "wrong_state");

    assert!(refusal["detail"].as_str().unwrap().contains("/withdraw"), "{refusal}");
    assert_eq!((theme.live().await, theme.revisions_in("scheduled").await), (Some(2), vec![3]));
    for _ in 0..2 {
        theme.cancel(&next).await.expect(204);
    }
    assert_eq!((theme.live().await, theme.revisions_in("cancelled").await), (Some(2), vec![3]));
}

#[tokio::test]
async fn a_cancel_that_waits_for_the_lock_past_the_due_time_is_too_late() {
    let database = fresh_database().await;
    let node = Node::start(&[("database_url", &database)]).await;
    let theme = Theme::create(&node.client("ops-a", "admin").await).await;
    let release = theme.publish(json!({"revision": 2, "publish_at": LATER})).await.expect(201);
    let mut blocker = PgConnection::connect(&database).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT 1 FROM templates FOR UPDATE").execute(&mut blocker).await.unwrap();

    let cancel = tokio::spawn(theme.cancel(&release).into_future());
    let waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid))";
    eventually("the cancel waits", async || {
        sqlx::query(waiting).fetch_optional(&mut blocker).await.unwrap().is_some()
    })
    .await;
    let fall_due = "UPDATE releases SET publish_at = floor(extract(epoch FROM clock_timestamp()) * 1000); COMMIT";
    sqlx::raw_sql(fall_due).execute(&mut blocker).await.unwrap();

    cancel.await.unwrap().problem(409, "wrong_state");
    assert_eq!(theme.live().await, Some(2));
}

async fn an_older_schedule_does_not_undo_a_fix_unasked(backend: Backend) {
    let site = Site::start(backend).await;
    let theme = Theme::create(&site.a).await;
    let older = theme.publish(json!({"revision": 2, "publish_at": LATER})).await.expect(201);
    theme.publish(json!({"revision": 4, "publish_at": LATER})).await.expect(201);

    let refusal = theme.publish(json!({"revision": 3})).await.problem(409, "release_conflict");

    assert_eq!(refusal["scheduled"], json!([older]));
    assert_eq!((refusal.get("live_revision"), theme.live().await), (Some(&Value::Null), None));
    theme.publish(json!({"revision": 3, "pending": "keep"})).await.expect(201);
    assert_eq!(theme.revisions_in("scheduled").await, [4, 2]);
    theme.publish(json!({"revision": 3, "pending": "cancel"})).await.expect(201);
    assert_eq!((theme.live().await, theme.revisions_in("scheduled").await), (Some(3), vec![4]));
    assert_eq!(
        theme.audited(2).await,
        [&format!("release.cancelled: revision 2 at {LATER}"), "release.published: revision 3"]
    );
}

async fn going_back_names_what_it_replaces(backend: Backend) {
    let site = Site::start(backend).await;
    let theme = Theme::create(&site.a).await;
    theme.publish(json!({"revision": 3, "replaces": null})).await.expect(201);
    theme.publish(json!({"revision": 4, "publish_at": LATER})).await.expect(201);

    for (release, live) in [
        (json!({"revision": 2}), 3),
        (json!({"revision": 4, "replaces": 1}), 3),
        (json!({"revision": 4, "replaces": null}), 3),
        (json!({"revision": 3, "publish_at": LATER}), 4),
    ] {
        let refusal = theme.publish(release).await.problem(409, "release_conflict");
        let advice = format!("\"replaces\": {live}");
        assert_eq!(refusal["live_revision"], live);
        assert!(refusal["detail"].as_str().unwrap().contains(&advice), "{refusal}");
    }

    let elsewhere = Theme { client: site.a.at(site.b.url.clone()), id: theme.id.clone() };
    let rivals = [(&theme, 1), (&elsewhere, 2)].map(|(on, revision)| {
        on.publish(json!({"revision": revision, "replaces": 3})).into_future()
    });
    let mut answers = join_all(rivals).await;
    answers.sort_by_key(|answer| answer.status);
    let (won, lost) = (answers[0].expect(201), answers[1].problem(409, "release_conflict"));
    assert_eq!(lost["live_revision"], won["revision"]);
    assert_eq!(json!(theme.revisions_in("live").await), json!([won["revision"]]));
}

#[tokio::test]
async fn last_years_date_is_refused_and_a_minute_ago_is_now() {
    let site = Site::start(Backend::Sqlite).await;
    let theme = Theme::create(&site.a).await;
    let dated = |ago| theme.publish(json!({"revision": 2, "publish_at": Utc::now() - ago}));

    dated(TimeDelta::days(365)).await.problem(400, "invalid_request");
    assert_eq!(theme.live().await, None);

    let release = dated(TimeDelta::minutes(1)).await.expect(201);
    assert_eq!((&release["publish_at"], theme.live().await), (&release["created_at"], Some(2)));
}

async fn whatever_a_withdrawal_or_the_trash_ends_is_audited(backend: Backend) {
    let site = Site::start(backend).await;
    let theme = Theme::create(&site.a).await;
    let publish = async |revision| theme.publish(json!({"revision": revision})).await.expect(201);
    let schedule = || theme.publish(json!({"revision": 4, "publish_at": LATER}));
    let (stale, _, live) = (publish(1).await, publish(2).await, publish(3).await);
    schedule().await.expect(201);
    let cancelled = format!("release.cancelled: revision 4 at {LATER}");

    theme.withdraw(&stale, "if_live=true").await.problem(409, "wrong_state");
    theme.withdraw(&stale, "").await.expect(204);
    assert_eq!((theme.live().await, theme.revisions_in("scheduled").await), (Some(3), vec![4]));

    theme.withdraw(&live, "if_live=true").await.expect(204);
    assert_eq!((theme.live().await, theme.revisions_in("withdrawn").await), (None, vec![3, 2, 1]));
    assert_eq!(
        theme.audited(3).await,
        [
            "release.withdrawn: revision 1",
            &cancelled,
            "release.withdrawn: revision 3, and 1 before it"
        ]
    );

    theme.withdraw(&live, "if_live=true").await.expect(204);
    publish(2).await;
    theme.withdraw(&live, "if_live=true").await.problem(409, "wrong_state");
    theme.withdraw(&live, "").await.expect(204);
    assert_eq!(theme.live().await, Some(2), "withdrawing again leaves a later release alone");
    schedule().await.expect(201);
    site.a.delete(format!("templates/{}", theme.id)).header("If-Match", "*").await.expect(204);
    assert_eq!(
        theme.audited(3).await,
        [&cancelled, "release.withdrawn: revision 2", "template.trashed"]
    );
}

async fn a_summary_has_the_next_schedule_and_who_trashed_it(backend: Backend) {
    let site = Site::start(backend).await;
    let (theme, me) = (Theme::create(&site.a).await, site.a.get("session").await.ok());
    let listed = async |list: &str| {
        let summary = &site.b.every(list).await[0];
        json!([summary["scheduled_at"], summary["trashed_by"], summary["trashed_by_id"]])
    };
    let (path, sooner) = (format!("templates/{}", theme.id), "2998-01-01T00:00:00.000Z");
    theme.publish(json!({"revision": 1})).await.expect(201);
    theme.publish(json!({"revision": 3, "publish_at": LATER})).await.expect(201);
    let next = theme.publish(json!({"revision": 2, "publish_at": sooner})).await.expect(201);

    assert_eq!(listed("templates").await, json!([sooner, null, null]));
    theme.cancel(&next).await.expect(204);
    assert_eq!(site.b.edit(&theme.id, 4, json!({"v": 5})).await.ok()["revision"], 5);
    assert_eq!(site.b.get(&path).await.ok()["scheduled_at"], LATER);
    site.a.delete(&path).header("If-Match", "*").await.expect(204);
    assert_eq!(listed("templates?trashed=true").await, json!([null, "ops-a", me["id"]]));
    site.a.post(format!("{path}/restore")).await.ok();
    assert_eq!(listed("templates").await, json!([null, null, null]));
}
