//! Data that any version stored opens whole in this one.

use std::path::PathBuf;

use reqwest::Method;
use sea_orm::{ConnectionTrait, Database};
use serde_json::{Value, json};
use themekeep::model::Sha256;

use crate::public::published::unzip;
use crate::removal::acts::Tables;
use crate::support::batch::{self, job_path};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::process::copy_folder;
use crate::support::site::Backend;

/// Whether `now` has all that `then` had. An object may have gained members.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[tokio::test]
async fn every_kept_data_directory_opens_and_restores() {
    let folders =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let versions: Vec<_> =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!versions.is_empty());
    for version in versions {
        let expected: Value =
            serde_json::from_slice(&std::fs::read(version.join("expected.json")).unwrap()).unwrap();
        let (in_place, on_postgres) =
            (Setup::new(&[]), Setup::new(&[("database_url", &fresh_database().await)]));
        copy_folder(version.join("data"), in_place.folder.path()).await;
        on_postgres.stdout_of(&["restore", version.join("data").to_str().unwrap()]).await;

        for (setup, has_jobs) in [(in_place, true), (on_postgres, false)] {
            let node = setup.start().await;
            let client = Client::new(node.url(), expected["token"].as_str().map(str::to_owned));
            for (path, then) in expected["answers"]
                .as_object()
                .unwrap()
                .iter()
                .filter(|(path, _)| has_jobs || *path != "uploads")
            {
                let now = client.get(path).await.ok();
                assert!(keeps(&now, then), "{version:?}, {path}: {now} lacks some of {then}");
            }
            node.anonymous().post("session").json(expected["user"].clone()).await.ok();
            for template in client.every("templates").await {
                can_be_edited_and_published(&client, &template).await;
            }
            node.stdout_of(&["verify"]).await;
        }
    }
}

fn fixture(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/0.1.0", path].iter().collect()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().filter(|items| !items.is_empty()).expect("a list with something in it")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Keys are forgotten after a day and failed jobs after a week, so the fixture's are made young.
async fn make_young(database: &str) {
    let now = chrono::Utc::now().timestamp_millis();
    execute(database, &format!("UPDATE idempotency_keys SET created_at = {now}")).await;
    execute(database, &format!("UPDATE jobs SET finished_at = {now} WHERE state = 'failed'")).await;
}

async fn execute(database: &str, sql: &str) {
    let connection = Database::connect(database).await.unwrap();
    connection.execute_unprepared(sql).await.unwrap();
    connection.close().await.unwrap();
}

/// A node of this version on the data of the PostgreSQL fixture, or of its backup.
struct Upgraded {
    node: Node,
    admin: Client,
    expected: Value,
}

impl Upgraded {
    async fn start(setup: Setup) -> Self {
        let expected = std::fs::read(fixture("postgres/expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let node = setup.start().await;
        let admin = Client::new(node.url(), Some(text(&expected["token"]).to_owned()));
        Self { node, admin, expected }
    }

    fn with_token(&self, token: &Value) -> Client {
        Client::new(self.node.url(), Some(text(token).to_owned()))
    }

    async fn is_whole_and_usable(&self) {
        self.answers_as_before().await;
        self.keeps_unnamed_files_private().await;
        self.knows_its_accounts().await;
        self.repeats_keyed_requests().await;
        self.finds_who_did_what().await;
        let trashed = &self.expected["trashed"];
        self.admin.post(format!("templates/{}/restore", text(&trashed["id"]))).await.ok();
        let [copy, original] = ["id", "copy_of"].map(|id| self.admin.assets(text(&trashed[id])));
        assert_eq!(copy.await, original.await);
        for template in self.admin.every("templates").await {
            can_be_edited_and_published(&self.admin, &template).await;
        }
        self.node.stdout_of(&["verify"]).await;
    }

    async fn answers_as_before(&self) {
        for (path, then) in self.expected["answers"].as_object().unwrap() {
            let mut now = self.admin.get(path).await.ok();
            if path == "audit" {
                // An upgrade or a restore may add entries of its own.
                let entries = now["items"].as_array_mut().unwrap();
                entries.drain(..entries.len() - items(&then["items"]).len());
            }
            assert!(keeps(&now, then), "{path}: {now} lacks some of {then}");
            if let Some((template, revision)) = path.split_once("/assets?") {
                for file in then["items"].as_array().unwrap() {
                    let name = text(&file["path"]).replace('?', "%3F");
                    let bytes =
                        self.admin.get(format!("{template}/assets/{name}?{revision}")).await.body;
                    assert_eq!(Sha256::of(&bytes).to_string(), file["sha256"], "{path}: {name}");
                }
            }
        }
        for url in items(&self.expected["public_urls"]) {
            self.node.anonymous().get(text(url)).await.ok();
        }
    }

    /// The release with a `.env`, which that version gave to anybody.
    async fn keeps_unnamed_files_private(&self) {
        let (app, url) = (self.node.anonymous(), text(&self.expected["public_urls"][0]));
        let theme = url.split_once("/files/").unwrap().0;
        let zipped = unzip(&app.get(format!("{theme}.zip")).await.body);
        assert!(zipped.contains_key("icons/send.png") && !zipped.contains_key(".env"));
        let files = self.admin.assets(theme.trim_start_matches("/themes/")).await;
        assert!(files.contains_key(".env"));
        for (path, sha256) in files {
            let fetched = app.get(format!("{theme}/files/{sha256}/{}", path.replace('?', "%3F")));
            assert_eq!(fetched.await.status, if zipped.contains_key(&path) { 200 } else { 404 });
        }
    }

    async fn finds_who_did_what(&self) {
        let trashed = &self.admin.every("templates?trashed=true").await[0];
        let act = format!("audit?action=template.trashed&subject={}", text(&trashed["id"]));
        assert_eq!(trashed["trashed_by"], self.admin.every(act).await[0]["actor"]);
        for user in self.admin.every("users").await {
            let act = format!("audit?action=user.created&subject={}", text(&user["id"]));
            assert_eq!(self.admin.every(act).await[0]["subject"], user["name"]);
        }
        for template in self.admin.every("templates").await {
            let list = format!("templates/{}/revisions", text(&template["id"]));
            let all = self.admin.every(&list).await;
            let Some(entry) = all.iter().find(|entry| entry["changes"] != json!([])) else {
                continue;
            };
            let filter = url::form_urlencoded::Serializer::new(String::new())
                .append_pair("path", text(&entry["changes"][0]["path"]))
                .append_pair("author", text(&entry["author"]))
                .finish();
            assert_eq!(self.admin.every(format!("{list}?{filter}")).await[0], *entry);
        }
    }

    async fn knows_its_accounts(&self) {
        let sign_in = |user: &Value| self.node.anonymous().post("session").json(user.clone());
        for user in items(&self.expected["users"]) {
            let caller = sign_in(user).await.ok();
            assert_eq!([&caller["name"], &caller["grants"]], [&user["name"], &json!({})]);
        }
        sign_in(&self.expected["disabled_user"]).await.expect(401);
        for (token, role) in items(&self.expected["tokens"]).iter().zip(["editor", "publisher"]) {
            let caller = self.with_token(token).get("session").await.ok();
            assert_eq!([&caller["name"], &caller["role"]], ["ci", role]);
            self.has_its_role_in_every_collection(&self.with_token(token), role).await;
        }
        // Review rests on this.
        let (tokens, admin) =
            (self.admin.every("tokens").await, self.admin.get("session").await.ok());
        for token in tokens {
            let maker = if token["name"] == "ci" { &admin["id"] } else { &Value::Null };
            assert_eq!(&token["created_by_id"], maker, "{token}");
        }
        for token in items(&self.expected["dead_tokens"]) {
            self.with_token(token).get("session").await.expect(401);
        }
    }

    async fn has_its_role_in_every_collection(&self, caller: &Client, role: &str) {
        let old = caller.every("templates").await;
        assert_eq!(old, self.admin.every("templates").await);
        assert!(old.iter().all(|template| template["collection"] == "default"));
        self.admin.add_collection(role).await;
        let new = caller.create_in(role, json!({})).await;
        let moved = caller.move_to(&new, "default").await;
        assert_eq!(moved.status, if role == "publisher" { 200 } else { 403 });
        caller.put("collections/own").await.expect(403);
        self.admin.trash(&new).await;
        self.admin.purge(&new).await.expect(204);
    }

    async fn repeats_keyed_requests(&self) {
        let heads = async || {
            let templates = self.admin.every("templates").await;
            templates.iter().map(|template| template["revision"].clone()).collect::<Vec<_>>()
        };
        let before = heads().await;
        for sent in items(&self.expected["keyed_requests"]) {
            let method: Method = text(&sent["method"]).parse().unwrap();
            let request = self.with_token(&sent["token"]).request(method, text(&sent["path"]));
            let again = request
                .header("idempotency-key", text(&sent["key"]))
                .json(sent["body"].clone())
                .await;
            assert!(again.status < 300, "{sent} now gets {}", again.text());
            for member in ["id", "items"] {
                assert!(keeps(&again.json()[member], &sent["answer"][member]), "{sent}: {again:?}");
            }
        }
        assert_eq!(heads().await, before);
    }
}

/// Nothing that the template already has may stand in the way, whatever today's rules say of it.
async fn can_be_edited_and_published(admin: &Client, template: &Value) {
    let id = text(&template["id"]);
    let (old, mut files) = (template["revision"].as_i64().unwrap(), admin.assets(id).await);
    admin.edit(id, old, json!({"extensions": {"upgraded": "yes"}})).await.ok();
    let added = batch::files([("added.txt", b"after the upgrade".to_vec())]);
    let job = admin.succeeds(admin.upload(id, &format!("base={old}"), &added)).await;
    files.extend(batch::hashes(&added));
    assert_eq!(admin.assets(id).await, files);

    let releases = format!("templates/{id}/releases");
    for release in admin.every(&releases).await {
        if release["state"] == "scheduled" {
            admin.delete(format!("{releases}/{}", text(&release["id"]))).await.expect(204);
        }
    }
    let newest = &job["revision"];
    admin.post(&releases).json(json!({"revision": newest})).await.expect(201);
    let theme = format!("/themes/{id}");
    eventually("apps get it", async || admin.get(&theme).await.json()["revision"] == *newest).await;
    for path in [format!("{theme}.css"), format!("{theme}.zip"), format!("templates/{id}/export")] {
        admin.get(path).await.ok();
    }

    // Every old file can be removed, and brought back from the history.
    let restore = async |revision: &Value| {
        let base = admin.read(id).await.0;
        admin.post(format!("templates/{id}/revisions/{revision}/restore?base={base}")).await.ok()
    };
    restore(&json!(1)).await;
    restore(newest).await;
    assert_eq!(admin.assets(id).await, files);
}

#[tokio::test]
async fn a_postgres_database_of_the_first_release_opens_whole() {
    let database = fresh_database().await;
    execute(&database, &std::fs::read_to_string(fixture("postgres/dump.sql")).unwrap()).await;
    make_young(&database).await;
    let setup = Setup::new(&[("database_url", &database)]);
    std::fs::create_dir(setup.folder.join("data")).unwrap();
    copy_folder(fixture("postgres/assets"), setup.folder.join("data")).await;
    let upgraded = Upgraded::start(setup).await;
    let Upgraded { admin, expected, .. } = &upgraded;

    for then in items(&expected["ended_jobs"]) {
        let mut now = admin.job(then).await;
        now["finished_at"] = then["finished_at"].clone();
        assert!(keeps(&now, then), "{now} lacks some of {then}");
    }
    for (id, revision) in items(&expected["unfinished_jobs"]).iter().zip(2..) {
        assert_eq!(admin.job_in(&json!({"id": id}), "succeeded").await["revision"], revision);
    }
    upgraded.is_whole_and_usable().await;

    let failed = admin.job(&json!({"id": expected["conflicting_job"]})).await;
    let seen = admin.read(text(&failed["template"])).await.0;
    admin.succeeds(admin.post(format!("{}/retry?seen={seen}", job_path(&failed)))).await;
}

on_both!(long_revisions_and_paths_with_capitals_are_migrated);

async fn long_revisions_and_paths_with_capitals_are_migrated(backend: Backend) {
    let mut setup = Setup::new(&[]);
    let data = setup.folder.join("data");
    let url = if backend == Backend::Sqlite {
        copy_folder(fixture("backup"), &data).await;
        format!("sqlite://{}/themekeep.db", data.display())
    } else {
        let url = fresh_database().await;
        execute(&url, &std::fs::read_to_string(fixture("postgres/dump.sql")).unwrap()).await;
        std::fs::create_dir(&data).unwrap();
        copy_folder(fixture("postgres/assets"), &data).await;
        setup.set("database_url", &url);
        url
    };
    let spaces = " ".repeat(20_000);
    let awkward = format!(
        "UPDATE revisions SET snapshot = snapshot || '{spaces}' WHERE revision = 129;
        UPDATE assets SET path = 'ÉTÉ/Notes' WHERE path = 'notes.txt~'"
    );
    execute(&url, &awkward).await;

    setup.token("migrates", "viewer").await;

    setup.stdout_of(&["verify"]).await;
    let tables = Tables(Database::connect(url).await.unwrap());
    for (rows, exist) in [
        ("assets WHERE lower_path = 'été/notes'", true),
        ("assets WHERE lower_path = path", false),
        ("revision_texts WHERE revision = 129 AND snapshot IS NOT NULL", true),
        (r#"revisions WHERE changes LIKE '%{"path":"/colors"}%'"#, true),
        ("revisions WHERE length(changes) > 1024 OR length(snapshot) > 20000", false),
    ] {
        assert_eq!(tables.count(rows).await > 0, exist, "{rows}");
    }
}

async fn restores_whole(setup: Setup) {
    let backup = setup.folder.join("backup");
    copy_folder(fixture("backup"), &backup).await;
    make_young(&format!("sqlite://{}/themekeep.db", backup.display())).await;
    setup.stdout_of(&["restore", "backup"]).await;
    Upgraded::start(setup).await.is_whole_and_usable().await;
}

#[tokio::test]
async fn a_backup_of_the_first_release_restores_into_sqlite() {
    restores_whole(Setup::new(&[])).await;
}

#[tokio::test]
async fn a_backup_of_the_first_release_restores_into_postgres() {
    restores_whole(Setup::new(&[("database_url", &fresh_database().await)])).await;
}
