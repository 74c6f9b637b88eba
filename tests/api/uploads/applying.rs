//! `themekeep apply` beside operators, other runs and faults.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use themekeep::model::Timestamp;

use super::rig::{Rig, assert_mentions, paths};
use crate::campaigns::acts::day;
use crate::support::batch::{Files, files, hashes, png};
use crate::support::gate::Gate;
use crate::support::in_time;
use crate::support::node::{Node, Setup};
use crate::support::site::Backend;

on_both!(races_and_killed_runs_lose_nothing_and_double_nothing);

const APPLY: [&str; 5] = ["apply", "t", "--slug", "lantern", "--json"];
const UPLOADS: &str = "/uploads?base";

/// A CI job's machine, with the folder `t`.
struct Checkout(Setup);

impl Checkout {
    /// A null `config` is no `theme.json`.
    fn of(url: &str, token: &str, config: Value, files: &Files) -> Self {
        let setup = Setup::new(&[("url", url), ("token", token)]);
        std::fs::create_dir(setup.folder.join("t")).unwrap();
        let theme = (!config.is_null()).then(|| ("theme.json".into(), config.to_string().into()));
        for (name, bytes) in files.clone().into_iter().chain(theme) {
            let file = setup.folder.join("t").join::<String>(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write::<_, Vec<u8>>(file, bytes).unwrap();
        }
        Self(setup)
    }

    async fn apply(self, flags: &[&str], code: i32) -> Value {
        let output = self.0.run(&[&APPLY, flags].concat()).await;
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Returns once its progress has a line with `step`.
    async fn start(&self, step: &'static str) -> Child {
        let mut command = self.0.command(&APPLY);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let reached = tokio::task::spawn_blocking(move || {
            let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
            assert!(lines.any(|line| line.unwrap().contains(step)), "it ended before {step:?}");
            child
        });
        in_time(step, reached).await.unwrap()
    }
}

/// Holds `run` at its request with `text`, until `meanwhile` is done.
async fn overtaken(
    (gate, text): (&Gate, &str),
    run: Checkout,
    code: i32,
    meanwhile: impl Future<Output = Value>,
) -> Value {
    gate.hold(text, 0);
    let other = async {
        gate.until_stopped(1).await;
        meanwhile.await;
        gate.open();
    };
    tokio::join!(run.apply(&[], code), other).0
}

fn accent(color: &str) -> Value {
    json!({"colors": {"accent": color}})
}

async fn races_and_killed_runs_lose_nothing_and_double_nothing(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let (ops, token) = (&rig.b, rig.a.token.as_deref().unwrap());
    let gate = Gate::start(rig.a.url.trim_start_matches("http://").parse().unwrap()).await;
    let through_gate = format!("http://{}", gate.port.address());
    let gated = |config, files: &Files| Checkout::of(&through_gate, token, config, files);
    let direct = |config, files: &Files| Checkout::of(&ops.url, token, config, files);
    let (one, two) = (files([("one.png", png("one"))]), files([("two.png", png("two"))]));

    let first = direct(accent("#111"), &one).apply(&[], 0);
    let second =
        overtaken((&gate, "POST /api/v1/templates "), gated(accent("#111"), &one), 0, first).await;
    assert_eq!(
        json!([second["created"], second["revision"], second["job"]]),
        json!([false, 2, null])
    );

    // Merged from the older base, the other run's link and file would pass for an operator's.
    let other = direct(json!({"colors": {"accent": "#111", "link": "#222"}}), &two);
    overtaken((&gate, UPLOADS), gated(accent("#333"), &one), 0, other.apply(&[], 0)).await;
    assert_eq!(ops.read("lantern").await, (4, accent("#333")));
    assert_eq!(ops.assets("lantern").await, hashes(&one));

    let edit = async |base, patch| ops.edit("lantern", base, patch).await.ok();
    let beside = edit(4, json!({"header": {"text": "#444"}}));
    let report = overtaken((&gate, UPLOADS), gated(accent("#555"), &one), 0, beside).await;
    assert_eq!(paths(&report["not_in_git"], "fields"), ["/header"]);
    assert_eq!(report["job"]["files_total"], 1, "only theme.json is sent");
    let report =
        overtaken((&gate, UPLOADS), gated(accent("#777"), &one), 3, edit(6, accent("#666"))).await;
    let clash = &report["error"]["conflicts"][0];
    assert_eq!([&clash["base"], &clash["theirs"], &clash["yours"]], ["#555", "#666", "#777"]);

    // The operator's value goes into Git. That makes no revision, but is the base from now on.
    gate.cut(UPLOADS, 0);
    let mend = async { (gate.until_stopped(1).await, gate.open()) };
    let (report, _) = tokio::join!(gated(accent("#666"), &one).apply(&[], 0), mend);
    assert_eq!(report["revision"], 7);

    rig.hold_blob_writes(0);
    direct(accent("#999"), &files([("stuck.png", png("stuck"))])).apply(&["--wait", "0s"], 5).await;
    assert_eq!(ops.every("templates/lantern/uploads").await[0]["state"], "cancelled");

    // A run is killed with its job under way, and its commit is reverted.
    let change = direct(accent("#888"), &files([("three.png", png("three"))]));
    let mut killed = change.start("Waiting for the job").await;
    killed.kill().and_then(|()| killed.wait()).unwrap();
    let revert = direct(accent("#666"), &one);
    let mut next = revert.start("Waiting for the upload").await;
    rig.gate().open();
    let ended = in_time("the run ends", tokio::task::spawn_blocking(move || next.wait())).await;
    assert!(ended.unwrap().unwrap().success());
    let config = json!({"colors": {"accent": "#666"}, "header": {"text": "#444"}});
    assert_eq!(
        (ops.read("lantern").await, ops.assets("lantern").await),
        ((9, config), hashes(&one))
    );

    rig.a.delete("templates/lantern?base=9").await.expect(204);
    for flags in [&[][..], &["--dry-run"]] {
        let refused = direct(accent("#111"), &one).apply(flags, 1).await;
        assert_mentions(&refused["error"], &["in the trash"]);
    }
    rig.a.post("templates/lantern/purge").await.expect(204);
}

#[tokio::test]
async fn a_folder_without_a_config_binds_and_unbinds_and_a_backup_keeps_the_base() {
    let node = Node::start(&[]).await;
    let ops = node.client("ops-a", "admin").await;
    let grant = ["token", "create", "ci", "--role", "none", "--grant", "default=editor"];
    let token = node.stdout_of(&grant).await;
    let folder = |config, files: &Files| Checkout::of(&node.url(), &token, config, files);
    let bare = |files: &Files| folder(Value::Null, files);
    let tokens = |color| {
        (
            "a.tokens.json",
            json!({"red": {"$type": "color", "$value": color}}).to_string().into_bytes(),
        )
    };
    let (send, gift) = (("icons/send.png", png("send")), ("icons/gift.png", png("gift")));

    bare(&files([])).apply(&[], 4).await;
    let broken =
        bare(&files([send.clone(), ("background.png", b"text".into())])).apply(&[], 4).await;
    assert_eq!(paths(&broken["error"], "files"), ["background.png"]);
    assert!(ops.every("templates").await.is_empty());
    bare(&files([send.clone()])).apply(&["--dry-run", "--collection", "typo"], 1).await;

    let stray = (".themekeep/export.json", b"stale".into());
    bare(&files([send.clone(), gift.clone(), tokens("#F00"), stray])).apply(&[], 0).await;
    ops.edit("lantern", 2, json!({"background": {"image": "asset:icons/gift.png"}})).await.ok();
    let fewer = files([send, tokens("#E00")]);
    let refused = bare(&fewer).apply(&[], 3).await;
    assert_eq!(paths(&refused["error"], "conflicts"), ["/background/image"]);
    let hold = ops.hold("lantern").await;
    bare(&fewer).apply(&["--force"], 5).await;
    ops.delete("templates/lantern/hold").header("hold-token", hold).await.expect(204);
    let unpublished = bare(&fewer).apply(&["--force", "--publish"], 6).await;
    assert_eq!(unpublished["revision"], 4);
    let bound = json!({"icons": {"send": "asset:icons/send.png"}, "tokens": {"red": "#E00"}, "background": {}});
    assert_eq!((ops.read("lantern").await.1, ops.assets("lantern").await), (bound, hashes(&fewer)));

    let submodule = bare(&files([tokens("#E00")]));
    std::fs::create_dir(submodule.0.folder.join("t/icons")).unwrap();
    assert_mentions(&submodule.apply(&[], 4).await["error"], &["nothing in icons/"]);
    let linked = bare(&files([tokens("#E00"), ("kit/send.png", png("send"))]));
    std::os::unix::fs::symlink("kit", linked.0.folder.join("t/icons")).unwrap();
    assert_mentions(&linked.apply(&[], 4).await["error"], &["a link at icons"]);

    ops.edit("lantern", 4, json!({"colors": {"accent": "{tokens.red}"}})).await.ok();
    let send = ("icons/send.png", png("send"));
    let unfit = bare(&files([send])).apply(&["--dry-run"], 4).await;
    assert_eq!(paths(&unfit["error"], "errors"), ["/colors/accent"]);
    let dry = ["--dry-run", "--publish"];
    assert_eq!(
        paths(&bare(&fewer).apply(&dry, 3).await["unpublished"], "fields"),
        ["/colors/accent"]
    );
    bare(&fewer).apply(&["--dry-run", "--publish", "--with-edits"], 0).await;
    ops.edit("lantern", 5, json!({"colors": null})).await.ok();

    let wrong = folder(accent("#111"), &files([])).apply(&["--force"], 4).await;
    assert_mentions(&wrong["error"], &["--allow-wipe"]);
    folder(accent("#111"), &files([])).apply(&["--schema", "any"], 2).await;

    // A record that the batch belies is refused.
    let id = &ops.get("templates/lantern/applied").await.ok()["id"];
    let record = json!({"replaces": id, "config": {}, "files": {}}).to_string().into_bytes();
    let batch = files([(".themekeep/apply.json", record), gift]);
    ops.fails(ops.upload("lantern", "base=6&apply=true", &batch), "invalid_batch").await;

    let backup = node.folder.join("backup");
    node.stdout_of(&["backup", backup.to_str().unwrap()]).await;
    let restored = Setup::new(&[]);
    restored.stdout_of(&["restore", backup.to_str().unwrap()]).await;
    let restored = restored.start().await;
    let other = Checkout::of(&restored.url(), &token, accent("#111"), &files([]));
    let removed = &other.apply(&["--allow-wipe"], 0).await["changes"]["removed"];
    assert_eq!(removed, &json!(["a.tokens.json", "icons/send.png"]));
}

#[tokio::test]
async fn a_rerun_moves_the_end_and_leaves_what_operators_have_decided() {
    let node = Node::start(&[]).await;
    let (ops, token) = (node.client("ops-a", "admin").await, node.token("ci", "publisher").await);
    let start = Timestamp::now().to_string();
    let run = async |at: &str, end| {
        let flags = ["--publish", "--pending", "cancel", "--at", at, "--ends-at", &day(end)];
        let folder = Checkout::of(&node.url(), &token, accent("#111"), &files([]));
        let published = folder.apply(&flags, 0).await["published"].take();
        json!([published["is_new"], published["release"]["ends_at"]])
    };
    ops.post("templates").json(json!({"name": "Lantern", "slug": "lantern"})).await.expect(201);
    run(&start, 20).await;
    let live = ops.every("templates/lantern/releases").await[0]["revision"].take();
    let back = json!({"revision": 1, "replaces": live, "publish_at": day(10)});
    ops.publish_one("lantern", back).await.expect(201);
    let long_ago = "2020-01-01T00:00:00Z";

    assert_eq!(run(&start, 20).await, json!([false, day(20)]));
    assert_eq!(run(long_ago, 21).await, json!([true, day(21)]));
    let moved = json!({"revision": live, "ends_at": day(22), "pending": "keep"});
    ops.publish_one("lantern", moved).await.expect(201);
    assert_eq!(run(long_ago, 21).await, json!([false, day(22)]));

    assert_eq!(ops.every("templates/lantern/releases?state=scheduled").await.len(), 1);
}
