//! The OpenAPI document, made from the routes that are really served.

use std::sync::LazyLock;

use actix_web::App;
use actix_web::dev::ResourceDef;
use actix_web::http::Method;
use utoipa::openapi::path::{Operation, PathItem};
use utoipa::openapi::security::{
    ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityRequirement, SecurityScheme,
};
use utoipa::openapi::{Content, OpenApi, Ref, ResponseBuilder};
use utoipa_actix_web::AppExt;

use super::{auth, problem, routes};
use crate::model::{Problem, RevisionEntry};
use crate::store::Person;

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "Themekeep",
        description = "Chat-room themes that many operators edit at once, without losing an update. A route's security requirement names the least role that may call it, which on a template's routes a grant in its collection may give, and then whether the role `app` or a room's pass may too."
    ),
    components(schemas(Problem, Person, RevisionEntry))
)]
struct Frame;

/// It takes megabytes, so a node keeps only what it needs of it, from when it first does.
pub fn document() -> OpenApi {
    let app = App::new().into_utoipa_app().openapi(<Frame as utoipa::OpenApi>::openapi());
    let (_, mut document) = app.configure(routes::configure).split_for_parts();
    let components = document.components.get_or_insert_default();
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    components.add_security_scheme("pass", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    components.add_security_scheme(
        "cookie",
        SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::new(auth::COOKIE))),
    );
    for PathItem { get, put, post, delete, patch, .. } in document.paths.paths.values_mut() {
        [get, put, post, delete, patch].into_iter().flatten().for_each(add_what_all_share);
    }
    document
}

pub(super) fn json() -> &'static [u8] {
    static JSON: LazyLock<Vec<u8>> =
        LazyLock::new(|| serde_json::to_vec(&document()).unwrap_or_default());
    &JSON
}

/// Any route may answer with a problem, and takes the cookie wherever it takes a token.
fn add_what_all_share(operation: &mut Operation) {
    let content = Content::new(Some(Ref::from_schema_name("Problem")));
    let problem = ResponseBuilder::new()
        .description("A problem. Its `code` says which.")
        .content(problem::CONTENT_TYPE, content);
    operation.responses.responses.insert("default".to_owned(), problem.into());
    if let Some(security) = &mut operation.security {
        let by_token = serde_json::to_value(&*security).unwrap_or_default();
        security.push(SecurityRequirement::new("cookie", by_token[0]["token"][0].as_str()));
    }
}

/// The methods that some route takes at `path`.
pub(super) fn methods_at(path: &str) -> &'static [Method] {
    static PATTERNS: LazyLock<Vec<(ResourceDef, Vec<Method>)>> = LazyLock::new(|| {
        let compile = |(pattern, item): (&String, _)| {
            (ResourceDef::new(pattern.replace("{path}", "{path:.+}")), methods_of(item))
        };
        document().paths.paths.iter().map(compile).collect()
    });
    PATTERNS.iter().find(|(pattern, _)| pattern.is_match(path)).map_or(&[], |(_, methods)| methods)
}

fn methods_of(item: &PathItem) -> Vec<Method> {
    let methods = [
        (Method::GET, &item.get),
        (Method::HEAD, &item.get),
        (Method::PUT, &item.put),
        (Method::POST, &item.post),
        (Method::DELETE, &item.delete),
        (Method::PATCH, &item.patch),
    ];
    methods
        .into_iter()
        .filter(|(_, operation)| operation.is_some())
        .map(|(method, _)| method)
        .collect()
}
