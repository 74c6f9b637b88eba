//! An update reaches every variant or none, and takes nobody's work.

use futures_util::future::join_all;
use serde_json::{Map, Value, json};

use crate::support::batch::stickers;
use crate::support::client::Client;
use crate::support::site::{Backend, Site};

pub async fn an_update_is_told_first_and_answered_once(Site { a, b, .. }: &Site) {
    let parent = &a.create("any", json!({"x": 1, "y": 1})).await;
    let before_any = || a.update_variants(parent, 1).header("Idempotency-Key", "none");
    assert_eq!(before_any().await.ok()["items"], json!([]));
    let trashed = &a.variant(parent, json!({})).await;
    let (all_own, jade) = (
        &a.variant(parent, json!({"x": 5, "y": 5})).await,
        &a.variant(parent, json!({"x": 5})).await,
    );
    let grandchild = &a.variant(jade, json!({})).await;
    assert_eq!(before_any().await.ok()["items"], json!([]));
    a.throw_away(trashed).await;
    let listed = b.in_pages_of(1, format!("templates?parent={parent}")).await;
    let listed: Value = listed.iter().map(|it| json!([it["id"], it["variants"]])).collect();
    assert_eq!(listed, json!([[jade, 1], [all_own, 0]]));
    assert_eq!(b.get(format!("templates/{parent}")).await.ok()["variants"], 2);

    a.change(parent, json!({"x": 2, "y": 2})).await;
    let items = |revision| {
        json!({"items": [
            {"template": jade, "name": "Jade", "revision": revision, "changed": ["/y"], "kept": ["/x"]},
            {"template": all_own, "name": "Jade", "revision": revision, "changed": [], "kept": ["/x", "/y"]},
        ]})
    };
    let dry_run = json!({"revision": 2, "dry_run": true});
    let dry_run = b.post(format!("templates/{parent}/variants/update")).json(dry_run).await.ok();
    assert_eq!((dry_run, b.read(jade).await.0), (items(1), 1));
    let mut events = b.get(format!("templates/{all_own}/events")).events().await;
    let update = || a.update_variants(parent, 2).header("Idempotency-Key", "update");
    assert_eq!(update().await.ok(), items(2));
    let heard = events.until("revision", |_| true).await.data;
    assert_eq!(
        json!([heard["kind"], heard["parent"], heard["source_revision"], heard["author"]]),
        json!(["parent_update", {"id": parent, "revision": 2}, 2, "ops-a"])
    );
    let again = &b.pass_on(parent).await[0];
    assert_eq!(json!([again["revision"], again["changed"], again["kept"]]), json!([2, [], []]));
    let audit = a.every(format!("audit?action=template.variants_updated&subject={parent}")).await;
    assert_eq!(
        Vec::from_iter(audit.iter().map(|it| &it["detail"])),
        ["Lantern festival: 2 to revision 2"]
    );

    a.post(format!("templates/{trashed}/restore")).await.ok();
    a.change(parent, json!({"z": 3})).await;
    assert_eq!(b.pass_on(parent).await[2]["changed"], json!(["/x", "/y", "/z"]));
    assert_eq!(update().await.ok(), items(2));
    assert_eq!(
        b.update_variants(parent, 2).await.problem(409, "variant_ahead")["template"],
        **jade
    );
    b.update_variants(parent, 4).await.problem(404, "not_found");
    assert_eq!(b.read(grandchild).await.0, 1);
    b.pass_on(jade).await;
    assert_eq!(b.read(grandchild).await.1, json!({"x": 5, "y": 2, "z": 3}));
}

pub async fn one_variant_stops_them_all(Site { a, b, .. }: &Site) {
    a.put("schemas/not-both").json(json!({"not": {"required": ["x", "y"]}})).await.expect(201);
    let parent = &a.create("not-both", json!({})).await;
    let (odd, plain) =
        (&a.variant(parent, json!({"y": 1})).await, &a.variant(parent, json!({})).await);
    a.patch(format!("templates/{odd}?base=1")).json(json!({"name": "Odd one"})).await.ok();
    a.change(parent, json!({"x": 1})).await;
    let is_stopped = async |status, code| {
        for dry_run in [true, false] {
            let update = b.post(format!("templates/{parent}/variants/update"));
            let refusal = update.json(json!({"revision": 2, "dry_run": dry_run})).await;
            assert_eq!(refusal.problem(status, code)["template"], **odd);
            assert!(refusal.text().contains("Odd one"));
        }
        assert_eq!((b.read(plain).await.0, &b.parent_of(plain).await["revision"]), (1, &json!(1)));
    };
    is_stopped(422, "invalid_config").await;
    a.reset(odd, 2, &["/y"]).await.ok();
    let hold = a.hold(odd).await;
    is_stopped(423, "template_held").await;
    let holds = format!("{hold}, {}", a.hold(parent).await);
    a.update_variants(parent, 2).header("Hold-Token", holds).await.ok();
    assert_eq!(b.read(plain).await, (2, json!({"x": 1})));
}

/// Each edit is to a field that the updates change and the resets name, so it must conflict or stay.
pub async fn no_edit_that_races_an_update_or_a_reset_is_lost(Site { a, b, .. }: &Site) {
    const ROUNDS: usize = 12;
    let all = |value: usize| {
        Value::Object(Map::from_iter((0..ROUNDS).map(|n| (n.to_string(), json!(value)))))
    };
    let parent = &a.create("any", all(0)).await;
    let ids = join_all((0..3).map(|_| a.variant(parent, json!({})))).await;
    let mut answered = Vec::new();
    for round in 0..ROUNDS {
        a.change(parent, all(round + 1)).await;
        let bases = join_all(ids.iter().map(|id| b.read(id))).await;
        let field = &format!("/{round}");
        let race = ids.iter().zip(bases).map(async |(id, (base, _))| {
            let edit = b.edit(id, base, json!({round.to_string(): "mine"}));
            let (edit, reset) = tokio::join!(edit, a.reset(id, base, &[field]));
            assert!(
                [edit.status, reset.status].iter().all(|it| matches!(it, 200 | 409)),
                "{edit:?} {reset:?}"
            );
            (edit.status == 200).then(|| (id, field.clone()))
        });
        let update = a.update_variants(parent, round as i64 + 2);
        let (edits, update) = tokio::join!(join_all(race), update);
        update.ok();
        answered.extend(edits.into_iter().flatten());
    }
    for id in &ids {
        let (mut expected, mut own) = (all(ROUNDS), Vec::new());
        for (_, field) in answered.iter().filter(|(edited, _)| *edited == id) {
            *expected.pointer_mut(field).unwrap() = json!("mine");
            own.push(field);
        }
        own.sort();
        assert_eq!((a.read(id).await.1, a.own(id).await), (expected, json!(own)));
    }
}

on_both!(a_parent_has_up_to_500_variants_and_updates_them_at_once);

async fn a_parent_has_up_to_500_variants_and_updates_them_at_once(backend: Backend) {
    let Site { a, b, .. } = &Site::start(backend).await;
    let parent = &a.create("any", json!({})).await;
    let make = async |client: &Client| {
        let mut refusals = 0;
        for _ in 0..126 {
            let reply = client.post("templates").json(json!({"name": "V", "parent": parent})).await;
            if reply.status != 201 {
                reply.problem(409, "too_many_variants");
                refusals += 1;
            }
        }
        refusals
    };
    assert_eq!(join_all([a, b, a, b].map(make)).await.iter().sum::<i32>(), 4);
    let outsider = a.create("any", json!({})).await;
    a.set_parent(&outsider, 1, Some(parent)).await.problem(409, "too_many_variants");

    a.add_files(parent, &stickers(2)).await;
    let items = b.pass_on(parent).await;
    let items = items.as_array().unwrap();
    assert_eq!(items.len(), 500);
    assert!(items.iter().all(|it| it["changed"] == json!(["stickers/0.png", "stickers/1.png"])));
    assert_eq!(a.assets(items[499]["template"].as_str().unwrap()).await, a.assets(parent).await);
}

#[tokio::test]
async fn what_is_own_is_bounded_and_so_is_a_page_of_it() {
    let Site { a, .. } = &Site::start(Backend::Sqlite).await;
    let parent = &a.create("any", json!({})).await;
    let long_key = |letter: &str, length| json!({letter.repeat(length): 1});
    let too_much = json!({"name": "V", "parent": parent, "config": long_key("a", 270_000)});
    a.post("templates").json(too_much).await.problem(413, "too_large");
    let ids = join_all((0..18).map(|_| a.variant(parent, long_key("a", 250_000)))).await;
    a.edit(&ids[0], 1, long_key("b", 20_000)).await.problem(413, "too_large");

    let page = a.get("templates").await.ok();
    assert_eq!(page["items"].as_array().unwrap().len(), 17);
    let rest = a.get(format!("templates?cursor={}", page["next_cursor"].as_str().unwrap())).await;
    assert_eq!(rest.ok()["items"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn an_update_that_would_take_too_much_memory_is_refused() {
    let Site { a, .. } = &Site::start(Backend::Sqlite).await;
    let parent = &a.create("any", json!({})).await;
    let ids = join_all((0..70).map(|_| a.variant(parent, json!({})))).await;
    a.change(parent, json!({"large": "x".repeat(1_000_000)})).await;

    a.update_variants(parent, 2).await.problem(413, "too_large");
    assert_eq!(a.read(&ids[69]).await, (1, json!({})));
}
