//! In a collection with review, nothing reaches apps without a second person.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use themekeep::model::Timestamp;

use crate::campaigns::acts::{day, items, members};
use crate::removal::acts::Tables;
use crate::support::client::{Client, Request};
use crate::support::node::{Node, Setup};
use crate::support::site::Backend;
use crate::webhooks::receiver::{ALLOW_LOOPBACK, Receiver};

on_both!(nothing_goes_live_without_a_second_person);

/// The admin makes the others' tokens. The reviewer uses the second node, if there is one.
struct Team {
    admin: Client,
    author: Client,
    reviewer: Client,
}

async fn nothing_goes_live_without_a_second_person(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[ALLOW_LOOPBACK]).await;
    let admin = site.a.clone();
    for (name, review) in [("strict", true), ("stricter", true), ("free", false)] {
        let collection = admin.put(format!("collections/{name}"));
        collection.json(json!({"require_review": review})).await.expect(201);
    }
    let grants = json!({"strict": "publisher", "stricter": "publisher", "free": "publisher"});
    let author = admin.with_grants("author", grants.clone()).await;
    let reviewer = admin.with_grants("reviewer", grants).await.at(site.b.url.clone());
    let team = Team { admin, author, reviewer };

    Box::pin(team.one_release_is_approved()).await;
    Box::pin(team.verdicts_exclude_each_other()).await;
    Box::pin(team.an_approval_meets_the_rules_of_its_moment()).await;
    Box::pin(team.a_group_waits_as_one()).await;
    Box::pin(team.there_is_no_way_round()).await;
    Box::pin(team.a_late_approval_is_refused(&tables)).await;
    Box::pin(team.what_waits_is_bounded_and_kept(&site.nodes[0], &tables)).await;
}

impl Client {
    async fn with_grants(&self, name: &str, grants: Value) -> Client {
        let token = json!({"name": name, "role": "none", "grants": grants});
        let made = self.post("tokens").json(token).await.expect(201);
        Client::new(self.url.clone(), made["token"].as_str().map(str::to_owned))
    }

    /// A theme that the catalogue would list, with three revisions.
    async fn draft_in(&self, collection: &str) -> String {
        let config = json!({"listing": {"tags": ["festive"]}});
        let id = self.create_in(collection, json!({"name": "Lanterns", "config": config})).await;
        for base in 1..3 {
            self.edit(&id, base, json!({"listing": {"order": base}})).await.ok();
        }
        id
    }

    async fn submit(&self, id: &str, request: Value) -> Value {
        let release = self.publish_one(id, request).await.expect(201);
        assert_eq!((&release["state"], &release["review"]), (&json!("in_review"), &Value::Null));
        release
    }

    fn review_of(&self, release: &Value) -> Request {
        let [template, id] = ["template", "id"].map(|it| release[it].as_str().unwrap());
        self.get(format!("templates/{template}/releases/{id}/review"))
    }

    /// Newest first. Each filter must agree with the whole list.
    async fn release_states(&self, id: &str) -> Value {
        let all = self.in_pages_of(2, format!("templates/{id}/releases")).await;
        for state in ["live", "scheduled", "cancelled", "in_review", "rejected", "expired"] {
            let some = self.every(format!("templates/{id}/releases?state={state}")).await;
            assert!(some.iter().eq(all.iter().filter(|it| it["state"] == state)), "{state}");
        }
        members(&all, "/state")
    }
}

fn says(problem: Value, words: &str) {
    assert!(problem["detail"].as_str().unwrap().contains(words), "{problem}");
}

impl Team {
    async fn approved(&self, id: &str, request: Value) -> Value {
        self.reviewer.on_release(&self.author.submit(id, request).await, "approve").await.ok()
    }

    async fn one_release_is_approved(&self) {
        let Self { admin, author, reviewer } = self;
        let receiver = Receiver::healthy().await;
        receiver.subscribe(admin, &["release.in_review"]).await;
        let id = &author.draft_in("strict").await;
        author.publish_one(id, json!({"revision": 9})).await.problem(422, "unknown_base");
        let slip = author.publish_one(id, json!({"revision": 1, "replaces": 1}));
        slip.await.problem(409, "release_conflict");

        let release = author.submit(id, json!({"revision": 2, "ends_at": day(9)})).await;
        let message = receiver.at_least(1).await.remove(0).body;
        assert_eq!(message["data"]["release"], release["id"]);
        for path in [format!("/themes/{id}"), format!("/themes/{id}?revision=2")] {
            author.get(path).await.expect(404);
        }
        assert!(
            author.every("/themes").await.is_empty() && admin.every("schedule").await.is_empty()
        );
        let listed = author.every("templates?status=in_review").await;
        assert_eq!(
            (members(&listed, "/id"), members(&listed, "/in_review")),
            (json!([id]), json!([true]))
        );

        // The admin made the author's token.
        for (caller, may) in [(author, false), (admin, false), (reviewer, true)] {
            let entry = json!({"release": release, "name": "Lanterns", "collection": "strict", "count": 1, "deadline": day(9), "can_approve": may});
            assert_eq!(caller.every("reviews").await, [entry]);
            assert_eq!(caller.every("reviews?can_approve=true").await.len(), usize::from(may));
            assert_eq!(caller.review_of(&release).await.ok()["can_approve"], may);
            if !may {
                caller.on_release(&release, "approve").await.problem(403, "forbidden");
            }
        }
        let admins = admin.submit(id, json!({"revision": 3})).await;
        reviewer.on_release(&admins, "approve").await.problem(403, "forbidden");
        assert_eq!(reviewer.every("reviews?can_approve=true").await.len(), 1);
        admin.on_release(&admins, "cancel").await.expect(204);

        let approve = || {
            let request = reviewer.on_release(&release, "approve").header("Idempotency-Key", "k");
            request.json(json!({"note": "Fine", "replaces": {id: null}}))
        };
        let (first, repeat) = tokio::join!(approve(), approve());
        let live = first.ok();
        assert_eq!(live, repeat.ok());
        for kept in ["id", "author", "author_id", "created_at", "ends_at"] {
            assert_eq!(live[kept], release[kept], "{kept}");
        }
        let review = &live["review"];
        assert_eq!(
            json!([review["by"], review["note"], review["at"]]),
            json!(["reviewer", "Fine", live["publish_at"]])
        );
        assert_eq!(reviewer.get(format!("/themes/{id}")).await.ok()["revision"], 2);
        assert_eq!(members(&reviewer.every("/themes").await, "/id"), json!([id]));
        assert_eq!(author.release_states(id).await, json!(["cancelled", "live"]));
        assert_eq!(author.review_of(&release).await.ok()["items"][0]["release"], live);
        says(
            reviewer.on_release(&release, "approve").await.problem(409, "wrong_state"),
            "reviewer has approved",
        );
        for (action, count) in
            [("submitted", 2), ("approved", 1), ("published", 1), ("cancelled", 1)]
        {
            assert_eq!(admin.audited(&format!("release.{action}")).await.len(), count, "{action}");
        }
    }

    async fn verdicts_exclude_each_other(&self) {
        let Self { author, reviewer, .. } = self;
        let id = &author.draft_in("strict").await;
        let release = author.submit(id, json!({"revision": 1})).await;
        let reject = |release, body| reviewer.on_release(release, "reject").json(body);
        for body in [json!({}), json!({"note": " "}), json!({"note": "a\nb"})] {
            reject(&release, body).await.problem(400, "invalid_request");
        }
        let rejected = reject(&release, json!({"note": "Too red"})).await.ok();
        assert_eq!(
            json!([rejected["state"], rejected["review"]["note"]]),
            json!(["rejected", "Too red"])
        );
        assert_eq!(
            members(&author.every("reviews?outcomes=true").await, "/release"),
            json!([rejected])
        );
        assert!(reviewer.every("reviews?outcomes=true").await.is_empty());
        reviewer.on_release(&release, "approve").await.problem(409, "wrong_state");

        let release = author.submit(id, json!({"revision": 1})).await;
        let (approval, rejection, cancel) = tokio::join!(
            reviewer.on_release(&release, "approve"),
            reject(&release, json!({"note": "No"})).into_future(),
            author.on_release(&release, "cancel"),
        );
        let state = match [approval.status, rejection.status, cancel.status] {
            [200, 409, 409] => "live",
            [409, 200, 204] => "rejected",
            [409, 409, 204] => "cancelled",
            other => panic!("{other:?}"),
        };
        assert_eq!(author.release_states(id).await, json!([state, "rejected"]));
    }

    async fn an_approval_meets_the_rules_of_its_moment(&self) {
        let Self { author, reviewer, .. } = self;
        let id = &author.draft_in("strict").await;
        let approve = |release, body| reviewer.on_release(release, "approve").json(body);
        let overtaken = author.submit(id, json!({"revision": 3, "publish_at": day(2)})).await;
        let stale = author.submit(id, json!({"revision": 2, "replaces": null})).await;
        self.approved(id, json!({"revision": 1, "ends_at": day(9)})).await;
        let later = author.publish_one(id, json!({"revision": 1, "publish_at": day(2)}));
        let later = later.await.expect(201);
        let refusal = approve(&overtaken, json!({})).await.problem(409, "release_conflict");
        assert_eq!(refusal["scheduled"], json!([later]));

        let cancelling = author.submit(id, json!({"revision": 3, "pending": "cancel"})).await;
        let item = &reviewer.review_of(&cancelling).await.ok()["items"][0];
        assert_eq!(
            json!([item["replaces"], item["ends_at"], item["cancels"]]),
            json!([1, day(9), [later]])
        );

        let refusal = approve(&stale, json!({})).await.problem(409, "release_conflict");
        says(refusal, &format!(r#"{{"{id}": 1}}"#));
        approve(&stale, json!({"replaces": {id: 1}})).await.problem(409, "release_conflict");
        let live = approve(&stale, json!({"replaces": {id: 1}, "pending": "keep"})).await.ok();
        assert_eq!(live["ends_at"], day(9));
        let states = json!(["in_review", "scheduled", "replaced", "live", "in_review"]);
        assert_eq!(author.release_states(id).await, states);

        approve(&cancelling, json!({"replaces": {id: 1}})).await.problem(409, "release_conflict");
        let live = approve(&cancelling, json!({})).await.ok();
        author.on_release(&live, "withdraw").await.expect(204);
        let states = json!(["withdrawn", "cancelled", "withdrawn", "withdrawn", "cancelled"]);
        assert_eq!(author.release_states(id).await, states);
    }

    async fn a_group_waits_as_one(&self) {
        let Self { admin, author, reviewer } = self;
        let mut ids = Vec::new();
        for collection in ["stricter", "free", "strict"] {
            ids.push(author.draft_in(collection).await);
        }
        let request = json!({"items": items(&ids, 1), "publish_at": day(1)});
        let group = author.publish_group(request.clone()).await;
        assert_eq!(members(&group, "/state"), json!(vec!["in_review"; 3]));

        let partial =
            admin.with_grants("partial", json!({"free": "publisher", "strict": "publisher"})).await;
        let (listed, read) =
            (partial.every("reviews").await, partial.review_of(&group[1]).await.ok());
        assert_eq!(
            json!([listed[0]["release"], listed[0]["count"], listed[0]["can_approve"]]),
            json!([group[1], 2, false])
        );
        assert_eq!(members(read["items"].as_array().unwrap(), "/release"), json!(group[1..]));
        for refused in [
            partial.on_release(&group[1], "approve"),
            partial.on_release(&group[1], "reject").json(json!({"note": "No"})),
            partial.cancel_group(&group[1]),
        ] {
            assert!(!refused.await.problem(403, "forbidden").to_string().contains(&ids[0]));
        }
        let outsider = admin.with_grants("outsider", json!({"default": "publisher"})).await;
        assert!(outsider.every("reviews").await.is_empty());
        outsider.cancel_group(&group[0]).await.problem(404, "not_found");

        let second = author.publish_group(request).await;
        assert_eq!(
            members(&reviewer.in_pages_of(1, "reviews").await, "/release"),
            json!([group[0], second[0]])
        );
        author.cancel_group(&second[0]).await.expect(204);
        author.on_release(&group[2], "cancel").await.expect(204);
        let approve = || reviewer.on_release(&group[1], "approve");
        approve().json(json!({"replaces": {&ids[2]: null}})).await.problem(409, "wrong_state");
        assert_eq!(approve().await.ok()["state"], "scheduled");
        for (id, state) in ids.iter().zip(["scheduled", "scheduled", "cancelled"]) {
            assert_eq!(author.release_states(id).await, json!(["cancelled", state]));
        }

        // The link to a group outlives its first template.
        let third = author.publish_group(json!({"items": items(&ids[1..], 1)})).await;
        admin.trash(&ids[1]).await;
        let read = reviewer.review_of(&third[0]).await.ok();
        let states = members(read["items"].as_array().unwrap(), "/release/state");
        assert_eq!(json!([states, read["can_approve"]]), json!([["cancelled", "in_review"], true]));
        assert_eq!(reviewer.on_release(&third[1], "approve").await.ok()["state"], "live");
    }

    async fn there_is_no_way_round(&self) {
        let Self { admin, author, reviewer } = self;
        let id = &author.draft_in("free").await;
        let publish = async |request| author.publish_one(id, request).await.expect(201);
        assert_eq!(publish(json!({"revision": 1})).await["state"], "live");
        let schedule = publish(json!({"revision": 2, "publish_at": day(1)})).await;
        let refusal = author.move_to(id, "strict").await.problem(409, "wrong_state");
        assert_eq!(refusal["reason"], "unapproved_schedule");
        author.on_release(&schedule, "cancel").await.expect(204);
        author.move_to(id, "strict").await.ok();
        author.move_to(id, "free").await.problem(403, "forbidden");

        // Live but never approved, and approved but never live.
        author.submit(id, json!({"revision": 1})).await;
        let schedule = self.approved(id, json!({"revision": 2, "publish_at": day(1)})).await;
        author.on_release(&schedule, "cancel").await.expect(204);
        reviewer.on_release(&author.submit(id, json!({"revision": 2})).await, "approve").await.ok();
        self.approved(id, json!({"revision": 3})).await;
        assert_eq!(publish(json!({"revision": 2, "replaces": 3})).await["state"], "live");
        assert_eq!(
            publish(json!({"revision": 3, "publish_at": day(1)})).await["state"],
            "scheduled"
        );
        author.move_to(id, "stricter").await.ok();

        admin.move_to(id, "free").await.ok();
        let waiting = author.every(format!("templates/{id}/releases?state=in_review")).await;
        author.on_release(&waiting[0], "approve").await.problem(403, "forbidden");
        admin.trash(id).await;
        admin.post(format!("templates/{id}/restore")).await.ok();
        says(
            reviewer.on_release(&waiting[0], "approve").await.problem(409, "wrong_state"),
            "cancelled",
        );
    }

    async fn a_late_approval_is_refused(&self, tables: &Tables) {
        let Self { author, reviewer, .. } = self;
        let id = &author.draft_in("strict").await;
        let deadline: Timestamp = serde_json::from_value(json!(day(3))).unwrap();
        for time in ["publish_at", "ends_at"] {
            let release = author.submit(id, json!({"revision": 1, time: deadline})).await;
            // In place of waiting for the deadline.
            let (from, to) = (deadline.0, Timestamp::now().0 - 1000);
            let sql =
                format!("UPDATE submissions SET waits_until = {to} WHERE waits_until = {from}");
            tables.run(&sql).await;
            says(
                reviewer.on_release(&release, "approve").await.problem(409, "wrong_state"),
                "expired",
            );
            assert_eq!(
                author.every("reviews?outcomes=true").await[0]["release"]["id"],
                release["id"]
            );
        }
        assert_eq!(author.release_states(id).await, json!(["expired", "expired"]));
        assert_eq!(author.get(format!("templates/{id}")).await.ok()["in_review"], false);
        assert!(reviewer.every("reviews").await.is_empty());
    }

    async fn what_waits_is_bounded_and_kept(&self, node: &Node, tables: &Tables) {
        let Self { admin, author, reviewer } = self;
        let id = &author.draft_in("strict").await;
        let send = |_| author.publish_one(id, json!({"revision": 1})).into_future();
        let sent: Vec<_> = stream::iter(0..104).map(send).buffered(8).collect().await;
        let count = |status| sent.iter().filter(|it| it.status == status).count();
        assert_eq!((count(201), count(413)), (100, 4));

        let (backup, target) = (node.folder.join("backup"), Setup::new(&[]));
        node.stdout_of(&["backup", backup.to_str().unwrap()]).await;
        target.stdout_of(&["restore", backup.to_str().unwrap()]).await;
        let copy = target.start().await;
        let restored = reviewer.at(copy.url());
        for list in ["reviews", "schedule"] {
            assert_eq!(admin.at(copy.url()).every(list).await, admin.every(list).await);
        }
        admin.at(copy.url()).on_release(&sent[0].json(), "approve").await.problem(403, "forbidden");
        restored.on_release(&sent[0].json(), "approve").await.ok();

        let before = tables.count("submissions").await;
        admin.trash(id).await;
        admin.purge(id).await.expect(204);
        assert_eq!(tables.count("submissions").await, before - 100);
        tables.run("UPDATE submissions SET revision = 99").await;
        assert!(node.failure_of(&["verify"]).await.contains("lacks its revision"));
    }
}
