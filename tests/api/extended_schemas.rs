//! A schema that extends `chat-room` has all that `chat-room` has, in its own sections too.

use sea_orm::{ConnectionTrait, Database};
use serde_json::{Value, json};

use crate::public::published::{Published, unzip};
use crate::rooms::rig::{Rig, accent};
use crate::support::batch::{files, whole_png};
use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::node::Setup;
use crate::support::process::copy_folder;
use crate::support::site::{Backend, Site};
use crate::uploads::desk::Desk;

on_both!(a_voice_room_has_seats, what_is_live_follows_its_schema_and_is_never_spoiled_by_it);

fn voice_room() -> Value {
    serde_json::from_str(include_str!("../../docs/examples/voice-room.schema.json")).unwrap()
}

fn replace(admin: &Client, schema: Value) -> Request {
    admin.put("schemas/voice").header("If-Match", "*").json(schema)
}

async fn a_voice_room_has_seats(backend: Backend) {
    let site = Site::start(backend).await;
    let stored = site.a.put("schemas/voice").json(voice_room()).await.expect(201);
    let made = json!({"name": "Stage", "schema": "voice", "starter": "light"});
    let made = site.b.post("templates").json(made).await.expect(201);
    let id = made["id"].as_str().unwrap();
    let (templates, schemas) = (site.b.every("templates").await, site.b.every("schemas").await);
    for told in [&stored, &made, &templates[0], &schemas[1], &schemas[2]] {
        assert_eq!(told["extends"], "chat-room", "{told}");
    }
    assert_eq!(schemas[0], json!({"name": "any", "built_in": true, "extends": null}));
    assert_eq!(site.b.get("schemas/voice").await.ok(), voice_room());
    let whole = site.b.get("schemas/voice?composed=true").await.ok();
    let sections = &whole["properties"]["dark"]["properties"];
    assert!(sections["seats"].is_object() && sections["colors"].is_object(), "{whole}");

    let batch = files([("background.png", whole_png("a")), ("frame.txt", "A note".into())]);
    let job = site.b.succeeds(site.b.upload(id, "base=1", &batch)).await;
    assert_eq!(job["bound"][0]["field"], "/background/image");
    let typo = site.b.edit(id, 2, json!({"seat": {}})).await.problem(422, "invalid_config");
    assert_eq!(typo["errors"][0]["limit"], "seats");
    let seats = json!({
        "seats": {
            "host": {"background": "{colors.accent}", "name": "auto", "frame": "asset:frame.txt"},
            "guest": {"name": "black"},
        },
        "dark": {"seats": {"host": {"background": "gold"}}},
        "customizable": ["/seats/host/ring"],
    });
    let live = Published::after_edit(&site, id, seats).await;

    let config = &live.theme["config"];
    assert_eq!(config["seats"]["host"]["name"], "#FFFFFF");
    assert_eq!(
        config["dark"]["seats"],
        json!({"host": {"background": "#FFD700", "name": "#000000"}})
    );
    let css = live.app.get(format!("/themes/{id}.css")).await.text();
    for line in ["--tk-seats-host-background: #2B5FE3;", "--tk-typography-size: 15px;"] {
        assert!(css.contains(line), "{css}");
    }
    let checks = site.b.get(format!("templates/{id}/checks")).await.ok();
    let found = Vec::from_iter(checks["findings"].as_array().unwrap().iter().map(|it| &it["path"]));
    assert_eq!(found, ["/dark/seats/guest/name", "frame.txt"], "{checks}");
}

async fn what_is_live_follows_its_schema_and_is_never_spoiled_by_it(backend: Backend) {
    let site = Site::start(backend).await;
    site.a.put("schemas/voice").json(json!({"type": "object"})).await.expect(201);
    let id = site.a.create("voice", json!({})).await;
    let ring = |color: &str| json!({"seats": {"host": {"ring": color}}});
    let refused = async |schema: Value| {
        let problem = replace(&site.a, schema).await.problem(422, "invalid_schema");
        assert_eq!(problem["template"], id);
        problem
    };

    Published::after_edit(&site, &id, ring("{colors.accent}")).await;
    assert_eq!(refused(voice_room()).await["errors"][0]["rule"], "missing_color");
    site.a.edit(&id, 2, ring("red")).await.ok();
    let problem = refused(voice_room()).await;
    assert!(problem["detail"].as_str().unwrap().starts_with("Revision 2 of"), "{problem}");

    let live = Published::after_edit(&site, &id, ring("teal")).await;
    let delivered = async || {
        let zip = unzip(&live.zip().await.body);
        let theme = live.app.get(format!("/themes/{id}")).await.ok();
        [theme["config"].clone(), serde_json::from_slice(&zip["theme.json"]).unwrap()]
    };
    assert_eq!(delivered().await, [ring("teal"), ring("teal")]);
    replace(&site.a, voice_room()).await.ok();
    let is_hex = async || delivered().await == [ring("#008080"), ring("#008080")];
    eventually("apps get hex", is_hex).await;

    site.a.edit(&id, 4, json!({"seats": null})).await.ok();
    let no_seats = refused(json!({"x-extends": "chat-room"})).await;
    assert_eq!(no_seats["errors"][0]["path"], "/seats/host/ring");
    let problem = refused(json!({"type": "object"})).await;
    assert!(problem["detail"].as_str().unwrap().contains("cannot stop extending"), "{problem}");

    let release = |revision| {
        site.a.post(format!("templates/{id}/releases")).json(json!({"revision": revision}))
    };
    release(5).await.expect(201);
    replace(&site.a, json!({"x-extends": "chat-room"})).await.ok();
    assert_eq!(release(4).await.problem(422, "invalid_config")["errors"][0]["path"], "/seats");
}

#[tokio::test]
async fn a_rooms_accent_reaches_its_seats_in_both_modes() {
    let rig = Rig::start(Backend::Sqlite).await;
    let admin = &rig.site.a;
    admin.put("schemas/voice").json(voice_room()).await.expect(201);
    let host = json!({"background": "{colors.accent}", "name": "auto"});
    let config = json!({
        "customizable": ["/colors/accent", "/seats/host/ring"],
        "colors": {"accent": "#000", "link": "#00F"},
        "seats": {"host": host},
        "dark": {"colors": {"link": "#0FF"}},
    });
    let theme = admin.create("voice", config).await;
    admin.release_head(&theme).await;

    let overrides =
        json!({"colors": {"accent": "#FF0"}, "seats": {"host": {"ring": "{colors.link}"}}});
    let room =
        rig.app.edit_room("stage", 0, json!({"theme": theme, "overrides": overrides})).await.ok();

    let look = &rig.fetch(&room["url"], "").await.ok()["config"];
    assert_eq!(
        look["seats"]["host"],
        json!({"background": "#FF0", "name": "#000000", "ring": "#00F"})
    );
    assert_eq!(look["dark"]["seats"], json!({"host": {"ring": "#0FF"}}));
}

#[tokio::test]
async fn push_binds_a_new_file_beside_an_edit_to_the_seats() {
    let site = Site::start(Backend::Sqlite).await;
    site.a.put("schemas/voice").json(voice_room()).await.expect(201);
    let id = site.a.create("voice", json!({})).await;
    let desk = Desk::of(&site.b.url, site.b.token.as_ref().unwrap(), id.clone()).await;

    desk.write("theme.json", json!({"seats": {"count": 8}}).to_string());
    desk.write("icons/mic.png", whole_png("mic"));
    desk.push(&[]).await;

    let pushed = json!({"seats": {"count": 8}, "icons": {"mic": "asset:icons/mic.png"}});
    assert_eq!(site.a.read(&id).await.1, pushed);
}

#[tokio::test]
async fn a_schema_that_cannot_be_joined_is_told_why() {
    let site = Site::start(Backend::Sqlite).await;
    let color = json!({"$ref": "#/$defs/color"});
    let own = |section: Value| json!({"properties": {"own": section}});
    for (mut schema, reason) in [
        (json!({"x-extends": "any"}), r#"only "chat-room" can be extended"#),
        (json!({"properties": {"colors": {}}}), "already has /properties/colors"),
        (json!({"properties": {"dark": {"properties": {"icons": {}}}}}), "dark/properties/icons"),
        (json!({"$defs": {"color": {}}}), "already has /$defs/color"),
        (json!({"properties": []}), "/properties must be an object"),
        (own(json!({"$ref": "#/$defs/colour"})), r##""#/$defs/colour" cannot be followed"##),
        (own(json!({"anyOf": [color, {"type": "string"}]})), "two meanings"),
        (own(json!({"$ref": "#/$defs/color", "x-text-on": "background"})), "`x-text-on` of"),
        (own(json!({"type": "text"})), "/properties/own/type"),
    ] {
        schema.as_object_mut().unwrap().entry("x-extends").or_insert("chat-room".into());
        let problem = site.a.put("schemas/voice").json(schema).await.problem(422, "invalid_schema");
        assert!(problem["detail"].as_str().unwrap().contains(reason), "{problem}");
    }
    site.a.put("schemas/voice").json(voice_room()).await.expect(201);
    assert_eq!(replace(&site.a, json!({})).await.ok()["extends"], Value::Null);
}

#[tokio::test]
async fn a_schema_of_the_first_release_extends_nothing_until_it_is_stored_again() {
    let setup = Setup::new(&[]);
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.1.0/data");
    copy_folder(kept, setup.folder.path()).await;
    let file = setup.folder.join("data/themekeep.db");
    let database = Database::connect(format!("sqlite://{}", file.display())).await.unwrap();
    let rows = r#"('voice', 1, '{"x-extends":"chat-room"}'), ('odd', 1, '{"x-extends":7}')"#;
    database.execute_unprepared(&format!("INSERT INTO schemas VALUES {rows}")).await.unwrap();
    database.close().await.unwrap();
    let node = setup.start().await;
    let admin = node.client("upgrader", "admin").await;

    admin.create("odd", json!({"free": 1})).await;
    let id = admin.create("voice", json!({"free": 1})).await;
    let extends = async || admin.get(format!("templates/{id}")).await.ok()["extends"].clone();
    assert_eq!(extends().await, Value::Null);
    admin.edit(&id, 1, json!({"free": null})).await.ok();
    replace(&admin, json!({"x-extends": "chat-room"})).await.ok();
    assert_eq!(extends().await, "chat-room");
}

/// Publishes `live`, mends it in a draft, and adds `demands` to the schema. Nothing reads the theme
/// before that, since a node keeps the schema that it read for a second.
async fn outgrown(admin: &Client, live: Value, mend: Value, demands: Value) -> String {
    let mut schema = voice_room();
    schema["properties"]["badges"] = json!({"type": "array"});
    admin.put("schemas/voice").json(schema.clone()).await.expect(201);
    let id = admin.create("voice", live).await;
    admin.publish_one(&id, json!({"revision": 1})).await.expect(201);
    admin.edit(&id, 1, mend).await.ok();
    json_patch::merge(&mut schema, &demands);
    replace(admin, schema).await.ok();
    id
}

#[tokio::test]
async fn rooms_are_dressed_and_checked_though_the_live_revision_lacks_what_is_now_required() {
    let either = json!({"anyOf": [{"required": ["seats"]}, {"required": ["badges"]}]});
    for demands in [json!({"required": ["seats"]}), either] {
        let rig = Rig::start(Backend::Sqlite).await;
        let live = json!({"colors": {"accent": "#111111"}, "customizable": ["/colors"]});
        let mend = json!({"seats": {"guest": {"name": "black"}}});
        let id = outgrown(&rig.site.a, live, mend, demands).await;
        rig.app.edit_room("stage", 0, json!({"theme": id})).await.ok();

        let room = rig.app.edit_room("stage", 1, accent("#222222")).await.ok();
        let refused = rig.app.edit_room("stage", 2, accent("{colors.nope}")).await;

        rig.look_where(&room, |config| config["colors"]["accent"] == "#222222").await;
        assert_eq!(refused.problem(422, "invalid_config")["errors"][0]["rule"], "missing_color");
    }
}

#[tokio::test]
async fn a_rooms_own_value_needs_the_keys_that_the_live_revision_lacks() {
    let (rig, mended) = (Rig::start(Backend::Sqlite).await, json!({"badges": [{"icon": "star"}]}));
    let live = json!({"badges": [{"label": "theirs"}], "customizable": ["/badges"]});
    let demands = json!({"properties": {"badges": {"items": {"required": ["icon"]}}}});
    let id = outgrown(&rig.site.a, live, mended.clone(), demands).await;
    let dress = |it| rig.app.edit_room("stage", 0, json!({"theme": id, "overrides": it}));

    let refused = dress(json!({"badges": [{"label": "mine"}]})).await;

    assert_eq!(refused.problem(422, "invalid_config")["errors"][0]["rule"], "required");
    dress(mended).await.ok();
}
