//! Clients that edit, and the check of a history against the answers that they got.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::load::Script;
use crate::support::client::Client;

#[derive(Clone, Copy)]
pub struct Work {
    pub clients: usize,
    /// With more than one, each request goes to a random one, and to a random field.
    pub templates: usize,
    /// Sends `If-Match: *` to shared fields, instead of a real base.
    pub blind: bool,
    /// Takes the template's newest revision as its base, as if it had just read it.
    pub rereads: bool,
    /// Sends a new `Idempotency-Key` with each request.
    pub keyed: bool,
    /// About how much more each config has.
    pub bulk_bytes: usize,
}

pub const HOT: Work =
    Work { clients: 500, templates: 1, blind: false, rereads: false, keyed: false, bulk_bytes: 0 };
/// With the starter theme, these make a config of 2 KB.
const SHARED_FIELDS: usize = 80;

/// The light starter, with `fields` numbers under `extensions`.
pub fn config(fields: usize) -> Value {
    let mut config: Value =
        serde_json::from_str(include_str!("../../config/starters/light.json")).unwrap();
    config["extensions"] = (0..fields).map(|field| (format!("c{field}"), 1_000_000)).collect();
    config
}

/// Half in colour tokens, and half in an app's own records.
fn add_bulk(config: &mut Value, bytes: usize) {
    for n in 0..bytes / 2 / 20 {
        let color = format!("#{:06X}", rand::random_range(0..1 << 24));
        config["tokens"][format!("hue{}", n / 20)][format!("tone{}", n % 20 * 50)] = color.into();
    }
    for n in 0..bytes / 2 / 80 {
        let gift = json!({"id": uuid::Uuid::new_v4(), "price": n, "on": true});
        config["extensions"]["gifts"][format!("gift{n}")] = gift;
    }
}

struct Template {
    id: String,
    /// The newest that any client has been answered with.
    revision: AtomicI64,
}

/// One client. Its base is the last answer that it got for that template. If there is only one
/// template, it has a field of its own.
pub struct Editor {
    work: Work,
    token: Arc<str>,
    templates: Arc<[Template]>,
    bases: Vec<i64>,
    /// What it is sending.
    edit: Edit,
    count: u64,
    answers: Vec<Edit>,
}

#[derive(Clone, Copy)]
struct Edit {
    template: usize,
    field: usize,
    value: u64,
    /// Once it is answered.
    revision: i64,
}

impl Script for Editor {
    /// A random field may have changed since the base. The baseline just overwrites it.
    const REFUSALS: &[&[u8; 3]] = &[b"503", b"409"];

    fn request(&mut self) -> String {
        let (work, edit) = (self.work, &mut self.edit);
        self.count += 1000;
        // Of two lengths, since SQLite rewrites less of a row that keeps its size.
        edit.value = self.count + rand::random_range(0..2) * 100_000_000;
        if work.templates > 1 {
            edit.template = rand::random_range(0..work.templates);
            edit.field = rand::random_range(0..SHARED_FIELDS);
        }
        let base = match work.rereads {
            true => self.templates[edit.template].revision.load(Relaxed),
            false => self.bases[edit.template],
        };
        let (query, mut headers) = match work.blind {
            true => (String::new(), "If-Match: *\r\n".to_owned()),
            false => (format!("?base={base}"), String::new()),
        };
        if work.keyed {
            headers += &format!("Idempotency-Key: {}\r\n", uuid::Uuid::new_v4());
        }
        let body = format!(r#"{{"extensions":{{"c{}":{}}}}}"#, edit.field, edit.value);
        format!(
            "PATCH /api/v1/templates/{}/config{query} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {}\r\n{headers}\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            self.templates[edit.template].id,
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
        self.edit.revision = str::from_utf8(digits).unwrap().parse().unwrap();
        self.templates[self.edit.template].revision.fetch_max(self.edit.revision, Relaxed);
        self.bases[self.edit.template] = self.edit.revision;
        self.answers.push(self.edit);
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
        let mut config = config(fields);
        add_bulk(&mut config, self.bulk_bytes);
        let create = |_| async {
            Template { id: client.create("chat-room", config.clone()).await, revision: 1.into() }
        };
        let templates: Vec<Template> =
            stream::iter(0..self.templates).map(create).buffered(8).collect().await;
        let templates: Arc<[Template]> = templates.into();
        let token: Arc<str> = client.token.as_deref().unwrap_or("none").into();
        let editor = |number: usize| Editor {
            work: self,
            token: token.clone(),
            templates: templates.clone(),
            bases: vec![1; self.templates],
            edit: Edit { template: 0, field: number % fields, value: 0, revision: 0 },
            count: 1_000_000 + number as u64,
            answers: Vec::new(),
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
        for &Edit { template, field, value, revision } in &editor.answers {
            let answer = (revision, format!("c{field}"), value);
            answers.entry(&editor.templates[template].id).or_default().push(answer);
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
