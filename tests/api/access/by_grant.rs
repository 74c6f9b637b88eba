//! Every route, tried on real things by callers from another collection, and from the same one.

use reqwest::Method;
use serde_json::json;

use super::furnished::Names;
use super::{ROLES, filled, least_role};
use crate::support::client::Client;
use crate::support::site::{Backend, Site};

/// The policy. Outside `/templates/{id}`, a new route needs the global role unless it is listed here.
/// One that can name a template or a collection in its query or its body goes into [`SIDE_DOORS`] too.
fn takes_a_grant(method: &str, path: &str) -> bool {
    let path = path.strip_prefix("/api/v1").unwrap_or(path);
    match (method, path) {
        ("GET", "/templates" | "/uploads" | "/locks" | "/schedule" | "/reviews" | "/starters")
        | ("POST", "/templates" | "/edits" | "/releases" | "/schemas/{name}/resolve")
        | ("GET", "/schemas" | "/schemas/{name}" | "/schemas/{name}/versions")
        | ("GET", "/collections" | "/collections/{name}")
        | (_, "/uploads/{job}" | "/uploads/{job}/retry" | "/releases/{group}")
        | (_, "/session" | "/session/password") => true,
        _ => path.starts_with("/templates/{id}"),
    }
}

fn names_a_thing(path: &str) -> bool {
    ["{id}", "{job}", "{group}"].iter().any(|it| path.contains(it))
}

/// Requests that name a template or a collection outside their path. `OWN` is the caller's template.
const SIDE_DOORS: &[(&str, &str, &str)] = &[
    ("GET", "templates?parent={id}", ""),
    ("GET", "templates?collection={name}", ""),
    ("GET", "templates?q={name}", ""),
    ("POST", "templates", r#"{"name": "A", "collection": "{name}"}"#),
    ("POST", "templates", r#"{"name": "A", "collection": "agency", "from": "{id}"}"#),
    ("POST", "templates", r#"{"name": "A", "collection": "agency", "parent": "{id}"}"#),
    ("PUT", "templates/OWN/parent?base=1", r#"{"parent": "{id}"}"#),
    ("PUT", "templates/OWN/collection", r#"{"collection": "{name}"}"#),
    ("PUT", "templates/OWN/collection", r#"{"collection": "agency", "from": "{name}"}"#),
    ("GET", "reviews?outcomes=true", ""),
    ("POST", "templates/OWN/releases/{release}/approve", r#"{"replaces": {"{id}": 1}}"#),
    ("POST", "templates/OWN/releases/{release}/reject", r#"{"note": "No"}"#),
    ("POST", "edits", r#"{"edits": [{"template": "{id}", "patch": {}}]}"#),
    (
        "POST",
        "edits",
        r#"{"edits": [{"template": "OWN", "base": 9, "patch": {}}, {"template": "{id}", "base": 1, "patch": {}}]}"#,
    ),
    (
        "POST",
        "releases",
        r#"{"items": [{"template": "OWN", "revision": 9}, {"template": "{id}", "revision": 1}]}"#,
    ),
];

/// The method, the path and the least role of each route that is not open.
async fn guarded_routes(client: &Client) -> Vec<(String, String, &'static str)> {
    let (document, mut routes) = (client.get("openapi.json").await.ok(), Vec::new());
    for (path, item) in document["paths"].as_object().unwrap() {
        for method in item.as_object().unwrap().keys().map(|method| method.to_uppercase()) {
            routes.extend(least_role(&method, path).map(|least| (method, path.clone(), least)));
        }
    }
    assert!(routes.len() > 70, "{}", routes.len());
    routes
}

#[tokio::test]
async fn a_caller_from_another_collection_finds_nothing() {
    let site = Site::start(Backend::Postgres).await;
    let hidden = Names::furnish(&site, "secret").await;
    site.a.add_collection("agency").await;
    let variant = json!({"parent": hidden.get("id")});
    let (own, unknown) = (site.a.create_in("agency", variant).await, hidden.unknown());
    let trashed = site.a.create_in("secret", json!({"name": "secret", "parent": own})).await;
    site.a.create_in("secret", json!({"name": "secret", "parent": own})).await;
    site.a.trash(&trashed).await;
    let outsider = site.member(json!({"agency": "admin"})).await;

    let answer = async |(method, path, body): (&str, &str, &str), names: &Names| {
        let [path, body] = [path, body].map(|text| names.fill(&text.replace("OWN", &own)));
        let request = outsider.request(method.parse().unwrap(), filled(&path));
        let reply = request.body("application/json", body.clone()).await;
        let text = names.blank(reply.text(), &format!("{path}{body}"));
        let told = hidden.0.iter().find(|(_, secret)| text.contains(secret));
        assert!(told.is_none() && reply.status < 500, "{method} {path}: {text}");
        (reply.status, text)
    };
    let by_slug = [&hidden, &unknown].map(|names| names.with_template(names.get("name")));
    let in_trash = [hidden.with_template(&trashed), unknown.clone()];
    let routes = guarded_routes(&outsider).await;
    let routes = routes.iter().map(|(method, path, _)| (&**method, &**path, ""));
    for request @ (method, path, body) in routes.chain(SIDE_DOORS.iter().copied()) {
        let mut pairs = vec![[hidden.clone(), unknown.clone()]];
        if format!("{path}{body}").contains("{id}") {
            pairs.push(in_trash.clone());
            // Elsewhere a slug is a malformed id, and either that or the role may be refused first.
            if !path.starts_with('/') || path.contains("/templates/{id}") {
                pairs.push(by_slug.clone());
            }
        }
        // Two answers that are alike prove nothing if the route never got as far as the thing.
        if path.starts_with('/') && takes_a_grant(method, path) && names_a_thing(path) {
            let rest = hidden.fill(path).replace("{revision}", "");
            assert!(!rest.contains('{'), "furnish what {path} names");
            let (status, text) = answer(request, &hidden).await;
            assert_eq!(status, 404, "{method} {path}: {text}");
        }
        // The caller's own template: all that can be read of it, and others' things under its id.
        let names_a_part = path.contains("{release}") || path.contains("{preview}");
        if path.contains("{id}") && (names_a_part || method == "GET" && !path.ends_with("/events"))
        {
            pairs.push([&hidden, &unknown].map(|names| names.with_template(&own)));
        }
        for [real, unreal] in pairs {
            let answers = tokio::join!(answer(request, &real), answer(request, &unreal));
            assert_eq!(answers.0, answers.1, "{method} {path} {body}");
        }
    }
    assert_eq!(outsider.every("templates").await[0]["variants"], 0);
    assert_eq!(outsider.every("templates?trashed=true").await.len(), 0);
}

#[tokio::test]
async fn a_grant_gives_its_role_over_its_templates_and_nothing_else() {
    let site = Site::start(Backend::Sqlite).await;
    let names = Names::furnish(&site, "agency").await;
    site.a.add_collection("other").await;
    let mut members = Vec::new();
    for role in ROLES {
        // A higher role elsewhere must not count here.
        let member = site.member(json!({"agency": role, "other": "admin"})).await;
        for list in ["templates", "uploads", "locks", "schedule", "reviews"] {
            assert!(member.get(list).await.text().contains(names.get("id")), "{list}");
        }
        members.push((role, member, site.member(json!({"agency": role})).await));
    }
    for (method, path, least) in guarded_routes(&site.a).await {
        // An update writes to the variants, which may be elsewhere.
        let is_for_here = names_a_thing(&path) && !path.ends_with("/variants/update");
        for (role, also_elsewhere, only_here) in &members {
            let rank = |role| ROLES.iter().position(|known| *known == role);
            let may = takes_a_grant(&method, &path) && rank(*role) >= rank(least);
            let client = if is_for_here { also_elsewhere } else { only_here };
            let verb: Method = method.parse().unwrap();
            let reply = client.request(verb, filled(&names.fill(&path))).0.send().await.unwrap();
            let status = reply.status().as_u16();
            let text = if status < 400 { String::new() } else { reply.text().await.unwrap() };
            let is_hidden = text.contains("There is no template") || text.contains("no_collection");
            let got = Some(status).filter(|it| is_hidden || matches!(it, 401 | 403 | 405 | 500..));
            assert_eq!(got, (!may).then_some(403), "{method} {path} as {role}: {text}");
        }
    }
}
