//! Clients that edit, and the check of a history against the answers that they got.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::load::Script;
use crate::support::client::Client;

#[derive(Clone, Copy)]
pub struct Work {
    pub clients: usize,
    pub templates: usize,
    /// Sends `If-Match: *` to shared fields, instead of a real base to a field of its own.
    pub blind: bool,
}

pub const HOT: Work = Work { clients: 500, templates: 1, blind: false };
/// With the starter theme, these make a config of 2 KB.
const SHARED_FIELDS: usize = 80;

/// The light starter, with `fields` numbers under `extensions`.
pub fn config(fields: usize) -> Value {
    let mut config: Value =
        serde_json::from_str(include_str!("../../config/starters/light.json")).unwrap();
    config["extensions"] = (0..fields).map(|field| (format!("c{field}"), 1_000_000)).collect();
    config
}

/// One client. It takes its templates in turn, and its base is the last answer that it got.
pub struct Editor {
    token: Arc<str>,
    field: usize,
    blind: bool,
    templates: Vec<(Arc<str>, i64)>,
    turn: usize,
    value: u64,
    answers: Vec<(usize, i64, u64)>,
}

impl Script for Editor {
    fn request(&mut self) -> String {
        (self.turn, self.value) = ((self.turn + 1) % self.templates.len(), self.value + 1000);
        let (id, base) = &self.templates[self.turn];
        let (query, header) = if self.blind {
            (String::new(), "If-Match: *\r\n")
        } else {
            (format!("?base={base}"), "")
        };
        let body = format!(r#"{{"extensions":{{"c{}":{}}}}}"#, self.field, self.value);
        format!(
            "PATCH /api/v1/templates/{id}/config{query} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {}\r\n{header}\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            self.token,
            body.len()
        )
    }

    fn answered(&mut self, body: &[u8]) {
        let digits = body
            .strip_prefix(br#"{"revision":"#)
            .unwrap()
            .split(|byte| *byte == b',')
            .next()
            .unwrap();
        let revision = str::from_utf8(digits).unwrap().parse().unwrap();
        self.templates[self.turn].1 = revision;
        self.answers.push((self.turn, revision, self.value));
    }
}

impl Work {
    /// Creates the templates, and spreads the clients over `addresses`.
    pub async fn prepare(
        self,
        client: &Client,
        addresses: &[SocketAddr],
    ) -> Vec<(SocketAddr, Editor)> {
        let fields = if self.blind {
            SHARED_FIELDS
        } else {
            SHARED_FIELDS.max(self.clients / self.templates)
        };
        let create =
            |_| async { Arc::<str>::from(client.create("chat-room", config(fields)).await) };
        let ids: Vec<Arc<str>> =
            stream::iter(0..self.templates).map(create).buffered(8).collect().await;
        let token: Arc<str> = client.token.as_deref().unwrap_or("none").into();
        let editor = |number: usize| {
            let own = ids.iter().skip(number % ids.len()).step_by(self.clients);
            let (templates, value) =
                (own.map(|id| (id.clone(), 1)).collect(), 1_000_000 + number as u64);
            Editor {
                token: token.clone(),
                field: number % fields,
                blind: self.blind,
                templates,
                turn: 0,
                value,
                answers: Vec::new(),
            }
        };
        (0..self.clients)
            .map(|number| (addresses[number % addresses.len()], editor(number)))
            .collect()
    }
}

/// Each template's answers, in order of revision: the revision, the field and the value.
pub fn answers_by_template(editors: &[Editor]) -> HashMap<&str, Vec<(i64, String, u64)>> {
    let mut answers: HashMap<&str, Vec<_>> = HashMap::new();
    for editor in editors {
        for (turn, revision, value) in &editor.answers {
            answers.entry(&editor.templates[*turn].0).or_default().push((
                *revision,
                format!("c{}", editor.field),
                *value,
            ));
        }
    }
    answers.values_mut().for_each(|answers| answers.sort_unstable());
    answers
}

/// Every answer is in the history once, under the revision that it named, and nothing else is.
pub async fn check_history(client: &Client, editors: &[Editor]) {
    for (id, mut answers) in answers_by_template(editors) {
        let mut cursor = String::new();
        while let Some(page) = client
            .get(format!("templates/{id}/revisions?limit=1000{cursor}"))
            .await
            .ok()
            .as_object()
        {
            for entry in
                page["items"].as_array().unwrap().iter().filter(|entry| entry["kind"] == "edit")
            {
                let (revision, field, value) =
                    answers.pop().expect("the history has an edit that was not answered");
                let change = &entry["changes"][0];
                assert_eq!(
                    json!([entry["revision"], change["path"], change["after"]]),
                    json!([revision, format!("/extensions/{field}"), value])
                );
            }
            let Some(next) = page["next_cursor"].as_str() else { break };
            cursor = format!("&cursor={next}");
        }
        assert!(answers.is_empty(), "an answered edit is not in the history");
    }
}
