//! What is believed of a provider, and how much is asked of it.

use std::time::Instant;

use futures_util::future::join_all;
use serde_json::json;

use super::provider::{Attempt, DISCOVERY, Provider, SECRET};
use crate::support::eventually;
use crate::support::node::Node;

#[tokio::test]
async fn only_a_good_answer_to_this_browsers_request_signs_in() {
    let provider = Provider::start().await;
    let node = Node::start(&provider.settings("* => viewer")).await;
    let (browser, began) = (node.anonymous(), Instant::now());
    let mut attempts = join_all((0..50).map(|_| Attempt::start(&browser))).await;
    assert!(provider.times_asked(DISCOVERY) as u64 <= 1 + began.elapsed().as_secs() / 2);

    let [attempt, other] = [attempts.remove(0), attempts.remove(0)];
    assert_eq!(attempt.query["code_challenge_method"], "S256");
    let mixed = Attempt { cookie: other.cookie, query: attempt.query.clone() };
    assert_eq!(mixed.finish(&browser).await.problem(403, "sign_on_failed")["reason"], "stale");
    assert_eq!(provider.times_asked("/token"), 0);

    provider.answer("/userinfo", "200 OK", json!({"sub": "s-2", "groups": []}));
    for (claims, key) in [
        (json!({"groups": []}), &*"x".repeat(32)),
        (json!({"groups": [], "nonce": other.query["nonce"]}), SECRET),
        (json!({"groups": [], "iss": format!("{}/other", provider.url)}), SECRET),
        (json!({"groups": [], "aud": "other"}), SECRET),
        (json!({"groups": [], "aud": ["themekeep", "other"]}), SECRET),
        (json!({"groups": [], "azp": "other"}), SECRET),
        (json!({"groups": [], "exp": 1}), SECRET),
        (json!({"groups": [], "sub": ""}), SECRET),
        // The userinfo endpoint then speaks of somebody else.
        (json!({}), SECRET),
    ] {
        provider.vouch(&attempt, &claims, key);
        let problem = attempt.finish(&browser).await.problem(403, "sign_on_failed");
        assert_eq!(problem["reason"], "unverified", "{claims}");
    }
    let unusual = json!({
        "groups": [], "aud": ["themekeep", "other"], "azp": "themekeep",
        "email_verified": "true", "updated_at": "2026-01-01T00:00:00Z",
    });
    provider.vouch(&attempt, &unusual, SECRET);
    assert_eq!(attempt.finish(&browser).await.ok()["name"], "ops-a");

    provider.answer("/token", "307 Go\r\nlocation: /moved", json!({}));
    attempt.finish(&browser).await.problem(403, "sign_on_failed");
    assert_eq!(provider.times_asked("/moved"), 0);
    provider.answer("/token", "200 OK", json!("a".repeat(2 << 20)));
    attempt.finish(&browser).await.problem(503, "provider_unavailable");

    provider.answer("/token", "400 No", json!({"error": "invalid_grant"}));
    let is_limited = async || {
        let replies = join_all((0..40).map(|_| attempt.finish(&browser))).await;
        replies.iter().any(|reply| reply.status == 429)
    };
    eventually("made-up codes are no longer passed on", is_limited).await;

    let mut document = provider.document();
    document["authorization_endpoint"] = json!("javascript:alert(1)");
    provider.answer(DISCOVERY, "200 OK", document);
    let is_refused = async || browser.post("sign-on").json(json!({})).await.status == 503;
    eventually("nobody is sent to such an address", is_refused).await;
    assert!(!node.process.log().contains(SECRET));
}
