//! The settings, and getting in without a password or a provider.

use serde_json::json;

use super::provider::{Provider, SECRET, cookie};
use crate::support::node::{Node, Setup};

const NO_CERTIFICATES: [(&str, &str); 2] = [("SSL_CERT_FILE", "/dev/null"), ("SSL_CERT_DIR", "")];

#[tokio::test]
async fn bad_settings_are_refused_by_name_and_nothing_is_written() {
    let provider = Provider::start().await;
    let (whole, secure) = (provider.settings("a => admin"), provider.url.replace("http", "https"));
    let but = |name, value| [&whole[..], &[(name, value)]].concat();
    for (settings, named) in [
        (but("oidc_issuer", ""), "also set `oidc_issuer`"),
        (whole[..1].to_vec(), "`oidc_client_id` and `oidc_client_secret`"),
        (whole[3..].to_vec(), "`oidc_rules` needs"),
        (but("oidc_issuer", "http://id.invalid"), "`oidc_issuer` must be"),
        (but("oidc_rules", "a => admin; b => owner"), "\"b => owner\""),
        (vec![("password_sign_in", "false")], "`password_sign_in`"),
        ([&but("oidc_issuer", &secure)[..], &NO_CERTIFICATES].concat(), "certificates"),
    ] {
        let setup = Setup::new(&settings);
        let said = setup.failure_of(&["serve"]).await;
        assert!(said.contains(named) && !said.contains(SECRET), "{said}");
        assert!(!setup.folder.join("data").exists(), "{named}");
    }

    // In a list, a rule that lacks its rights must not run into the next one's group.
    let setup = Setup::new(&whole[..3]);
    let rules = r#"oidc_rules = ["CN=a,DC=b => admin", "staff", "c => viewer"]"#;
    std::fs::write(setup.folder.join("rules.toml"), rules).unwrap();
    let said = setup.failure_of(&["serve", "--config", "rules.toml"]).await;
    assert!(said.contains("the rule \"staff\""), "{said}");
}

#[tokio::test]
async fn turning_passwords_off_ends_their_sign_ins_and_leaves_links() {
    let provider = Provider::start().await;
    let mut node =
        Node::start(&[&provider.settings("* => viewer")[..], &NO_CERTIFICATES].concat()).await;
    let (admin, browser) = (node.client("ci", "admin").await, node.anonymous());
    let user = json!({"name": "local", "role": "editor", "password": "a long password"});
    let user = admin.post("users").json(user).await.expect(201);
    let password = json!({"name": "local", "password": "a long password"});
    let link = async |node: &Node| {
        let printed = node.stdout_of(&["user", "sign-in-link", "local"]).await;
        json!({"token": printed.trim_end().split_once("/sign-in#").unwrap().1})
    };
    let used = link(&node).await;
    let signed_in = [
        browser.post("session").json(password.clone()).await,
        browser.post("session/link").json(used.clone()).await,
        provider.sign_on([&browser; 2], json!({"groups": []})).await,
    ];
    assert_eq!(signed_in.each_ref().map(|it| it.ok()["has_password"].take()), [true, true, false]);
    browser.post("session/link").json(used).await.problem(403, "forbidden");
    assert!(node.failure_of(&["user", "sign-in-link", "ops-a"]).await.contains("single sign-on"));

    node.setup.set("password_sign_in", "false");
    node.restart().await;
    for (reply, status) in signed_in.iter().zip([401, 200, 200]) {
        let session = browser.get("session").header("cookie", cookie(reply, "themekeep_session"));
        assert_ne!(session.await.expect(status)["has_password"], true);
    }
    browser.post("session").json(password).await.problem(403, "forbidden");
    assert_eq!(browser.get("setup").await.ok()["needed"], false);
    let reset = node.run_with_input(&["user", "reset-password", "local"], "a longer password\n");
    assert!(String::from_utf8(reset.await.stdout).unwrap().contains("Passwords are off"));

    let (unused, user) = (link(&node).await, format!("users/{}", user["id"].as_str().unwrap()));
    for disabled in [true, false] {
        admin.patch(&user).json(json!({"disabled": disabled})).await.ok();
    }
    browser.post("session/link").json(unused).await.problem(403, "forbidden");
}
