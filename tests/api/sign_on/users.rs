//! Who somebody becomes, and with which rights.

use serde_json::{Value, json};

use super::provider::{Provider, cookie};
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(an_identity_gets_its_rights_anew_each_time);

const RULES: &str = "admins => admin; agency => spring=editor; lost => unmade=admin";

async fn an_identity_gets_its_rights_anew_each_time(backend: Backend) {
    let provider = Provider::start().await;
    let site = Site::start_with(backend, &provider.settings(RULES)).await;
    let (admin, browser) = (&site.a, [&site.nodes[0].anonymous(), &site.anonymous()]);
    let with = async |claims: Value| provider.sign_on(browser, claims).await;
    let refusal = async |claims| with(claims).await.problem(403, "sign_on_failed")["reason"].take();
    admin.put("collections/spring").json(json!({})).await.expect(201);
    let local = json!({"name": "OPS-A", "role": "publisher", "password": "a long password"});
    let local = admin.post("users").json(local).await.expect(201);

    assert_eq!(refusal(json!({"groups": ["lost", "other"]})).await, "no_access");
    assert!(site.nodes[0].process.log().contains("the collection `unmade`"));
    assert_eq!(admin.every("users").await, std::slice::from_ref(&local));

    let first = with(json!({"groups": ["admins"]})).await;
    let (you, signed_in) = (first.ok(), cookie(&first, "themekeep_session"));
    let user = format!("users/{}", you["id"].as_str().unwrap());
    assert!(you["id"] != local["id"] && you["name"].as_str().unwrap().starts_with("ops-a ("));
    assert_eq!(admin.get("setup").await.ok()["needed"], false);
    admin.patch(&user).json(json!({"disabled": true})).await.problem(409, "last_admin");
    for change in [
        json!({"role": "viewer"}),
        json!({"grants": {"spring": "admin"}}),
        json!({"password": "a long password"}),
    ] {
        admin.patch(&user).json(change).await.problem(409, "wrong_state");
    }
    let guess = json!({"name": you["name"], "password": ""});
    browser[0].post("session").json(guess).await.problem(401, "unauthenticated");

    let renamed = json!({"groups": "agency", "preferred_username": " new\u{0}\nname"});
    assert_eq!(with(renamed).await.ok()["id"], you["id"]);
    let listed = admin.every("users").await;
    assert_eq!(listed[0], local);
    assert_eq!(
        json!(["name", "role", "grants", "identity"].map(|field| &listed[1][field])),
        json!(["newname", "none", {"spring": "editor"}, {"issuer": provider.url, "subject": "s-1"}])
    );
    let namesake = json!({"sub": "s-2", "groups": "agency", "preferred_username": "newname"});
    assert_ne!(with(namesake).await.ok()["id"], you["id"]);

    // A userinfo endpoint that is down is not a removed group.
    let session = async || browser[0].get("session").header("cookie", &signed_in).await.status;
    with(json!({})).await.problem(503, "provider_unavailable");
    assert_eq!(session().await, 200);
    assert_eq!(refusal(json!({"groups": []})).await, "no_access");
    eventually("the first sign-in ends", async || session().await == 401).await;

    admin.patch(&user).json(json!({"disabled": true})).await.ok();
    assert_eq!(refusal(json!({"groups": ["admins"]})).await, "disabled");
    let changes = admin.every("audit?action=user.role_changed").await;
    assert_eq!(changes.last().unwrap()["detail"], "admin to none");
}
