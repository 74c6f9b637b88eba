//! Every route in the OpenAPI document, tried by nobody and by each role.

use reqwest::Method;
use serde_json::Value;

use crate::support::node::Node;

const ROLES: [&str; 4] = ["viewer", "editor", "publisher", "admin"];
const ID: &str = "01900000-0000-7000-8000-000000000000";

/// The policy, stated apart from the routes. A new route needs a role unless it is listed here.
fn least_role(method: &str, path: &str) -> Option<&'static str> {
    let path = path.strip_prefix("/api/v1").unwrap_or(path);
    let is_under = |folders: &[&str]| folders.iter().any(|folder| path.starts_with(folder));
    match (method, path) {
        ("GET", "/healthz" | "/readyz" | "/openapi.json" | "/setup")
        | ("POST", "/setup" | "/session") => None,
        ("GET", _) if is_under(&["/themes/", "/files/"]) => None,
        _ if is_under(&["/users", "/tokens", "/audit"]) => Some("admin"),
        ("GET", _) | (_, "/session" | "/session/password" | "/templates/{id}/presence") => {
            Some("viewer")
        }
        ("POST", "/schemas/{name}/resolve") => Some("viewer"),
        _ if is_under(&["/schemas", "/blobs", "/templates/{id}/purge"]) => Some("admin"),
        ("DELETE", "/templates/{id}") | (_, "/templates/{id}/restore") => Some("publisher"),
        _ if is_under(&["/templates/{id}/releases"]) => Some("publisher"),
        _ => Some("editor"),
    }
}

fn filled(path: &str) -> String {
    let fill = |part: &str| match part.split_once('}') {
        Some(("revision", rest)) => format!("1{rest}"),
        Some(("sha256", rest)) => "0".repeat(64) + rest,
        Some((_, rest)) => format!("{ID}{rest}"),
        None => part.to_owned(),
    };
    path.split('{').map(fill).collect()
}

#[tokio::test]
async fn every_route_needs_the_role_that_the_policy_says() {
    let node = Node::start(&[]).await;
    let mut callers = vec![(None, node.anonymous())];
    for (rank, role) in ROLES.into_iter().enumerate() {
        callers.push((Some(rank), node.client(role, role).await));
    }
    let document = node.anonymous().get("openapi.json").await.ok();
    let mut walked = 0;
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let method = method.to_uppercase();
            let least = least_role(&method, path);
            assert_eq!(
                operation["security"][0]["token"][0].as_str(),
                least,
                "the document, on {method} {path}"
            );
            let least = least.map(|least| ROLES.iter().position(|role| *role == least).unwrap());
            for (rank, client) in &callers {
                let reply = client
                    .request(Method::from_bytes(method.as_bytes()).unwrap(), filled(path))
                    .await;
                let refusal = (*rank < least).then_some(if rank.is_none() { 401 } else { 403 });
                let got =
                    Some(reply.status).filter(|status| matches!(status, 401 | 403 | 405 | 500..));
                assert_eq!(
                    got,
                    refusal,
                    "{method} {path} as {:?}: {}",
                    rank.map(|rank| ROLES[rank]),
                    reply.text()
                );
            }
            walked += 1;
        }
    }
    assert!(walked > 50, "{walked}");
}

#[tokio::test]
async fn the_document_in_the_docs_is_the_one_that_is_served() {
    let served = Node::start(&[]).await.anonymous().get("openapi.json").await.ok();
    let kept: Value = serde_json::from_str(include_str!("../../docs/openapi.json")).unwrap();
    assert!(served == kept, "run: cargo run -- openapi > docs/openapi.json");
}
