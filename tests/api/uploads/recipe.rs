//! The CI recipe of `docs/git.md`, run as it stands there, in a fresh clone each time.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::rig::assert_mentions;
use crate::support::batch::png;
use crate::support::client::Client;
use crate::support::in_time;
use crate::support::node::Node;
use crate::support::process::Folder;

struct Pipeline {
    folder: Folder,
    variables: Vec<(String, String)>,
}

impl Pipeline {
    /// Its exit code, and all that it printed.
    async fn shell(&self, script: &str) -> (i32, String) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.folder.path());
        shell.env_clear().envs(self.variables.clone());
        let output = tokio::task::spawn_blocking(move || shell.output());
        let output = in_time("the script ends", output).await.unwrap().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), printed)
    }

    async fn git(&self, commands: &str) {
        let (code, printed) = self.shell(&format!("cd origin; {commands}")).await;
        assert_eq!(code, 0, "{printed}");
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let file = self.folder.join("origin/themes/lantern").join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, bytes).unwrap();
    }

    async fn commit(&self, config: &Value) {
        self.write("theme.json", config.to_string());
        self.git("git add -A; git commit -qm 'Change the theme'").await;
    }

    async fn run(&self, branch: &str, expected: i32) -> String {
        self.run_at(branch, "HEAD", expected).await
    }

    async fn run_at(&self, branch: &str, commit: &str, expected: i32) -> String {
        let page = include_str!("../../../docs/git.md");
        let section = page.split_once("## A CI recipe").unwrap().1;
        let recipe = section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
        let clone =
            format!("rm -rf clone; git clone -q origin clone; cd clone; git checkout -q {commit}");
        let (code, printed) = self.shell(&format!("{clone}; BRANCH={branch}\n{recipe}")).await;
        assert_eq!(code, expected, "{printed}");
        assert_eq!(self.shell("git -C clone status --porcelain --ignored").await, (0, "".into()));
        printed
    }
}

async fn live(operator: &Client) -> Value {
    let revision = &operator.get("templates/lantern").await.ok()["live_revision"];
    operator.get(format!("templates/lantern/config?revision={revision}")).await.ok()
}

#[tokio::test]
async fn staging_and_production_follow_a_change_a_revert_and_a_removal_until_a_clash() {
    let (staging, production) = tokio::join!(Node::start(&[]), Node::start(&[]));
    let binary = staging.command(&[]).get_program().to_owned();
    let path = Path::new(&binary).parent().unwrap().display();
    let mut variables = vec![("PATH".into(), format!("{path}:{}", std::env::var("PATH").unwrap()))];
    let mut operators = Vec::new();
    for (name, node) in [("STAGING", &staging), ("PRODUCTION", &production)] {
        let operator = node.client("ops-b", "admin").await;
        operator.put("collections/campaigns").json(json!({})).await.expect(201);
        let grant = ["token", "create", "ci", "--role", "none", "--grant", "campaigns=publisher"];
        variables.push((format!("{name}_TOKEN"), node.stdout_of(&grant).await));
        variables.push((format!("{name}_URL"), node.url()));
        operators.push(operator);
    }
    let (ci, ops) = (Pipeline { folder: Folder::create(), variables }, &operators[1]);
    let theme = |accent: &str| json!({"colors": {"accent": accent, "link": "#AAAAAA"}, "icons": {"send": "asset:send.png"}});

    ci.write("send.png", png("first"));
    ci.git("git init -qb main; git config user.name ci; git config user.email ci@example.com")
        .await;
    ci.commit(&theme("#111111")).await;
    assert_mentions(ci.run("topic", 0).await, &["add     send.png", "lantern would be made"]);
    ops.get("templates/lantern").await.problem(404, "not_found");
    ci.run("main", 0).await;
    let (made, first) = (ops.get("templates/lantern").await.ok(), ops.assets("lantern").await);
    assert_eq!([&made["name"], &made["collection"]], ["Lantern", "campaigns"]);
    assert_eq!(live(ops).await, theme("#111111"));

    ops.edit("lantern", 2, json!({"colors": {"text": "#333333"}})).await.ok();
    ci.write("send.png", png("second"));
    ci.commit(&theme("#222222")).await;
    let said = ["not published yet:\n  set /colors/text to \"#333333\"", "--revision 4`"];
    assert_mentions(ci.run("main", 3).await, &said);
    assert_eq!(live(ops).await, theme("#111111"));
    ops.release_head("lantern").await;
    assert_mentions(ci.run_at("main", "HEAD~", 0).await, &["newer"]);
    assert_eq!(live(ops).await["colors"]["accent"], "#222222");
    assert_ne!(ops.assets("lantern").await, first);

    ci.git("git revert --no-edit HEAD").await;
    ci.run("main", 0).await;
    assert_eq!(live(ops).await["colors"]["accent"], "#111111");
    assert_eq!(ops.assets("lantern").await, first);

    ci.git("git rm -q themes/lantern/send.png").await;
    ci.commit(&json!({"colors": {"accent": "#111111"}})).await;
    ci.run("main", 0).await;
    assert_eq!(live(ops).await, json!({"colors": {"accent": "#111111", "text": "#333333"}}));
    assert!(ops.assets("lantern").await.is_empty());

    // Neither an operator's draft nor their roll-back is any business of a job with the same folder.
    ops.edit("lantern", 6, json!({"colors": {"accent": "#444444"}})).await.ok();
    assert_mentions(ci.run("main", 0).await, &["revision 6 is already live"]);
    let back = json!({"revision": 5, "replaces": 6});
    ops.post("templates/lantern/releases").json(back).await.expect(201);
    assert_mentions(
        ci.run("main", 0).await,
        &["revision 6, which has this folder, was rolled back"],
    );
    assert_eq!(ops.every("templates/lantern/releases").await.len(), 5);

    ci.commit(&json!({"colors": {"accent": "#555555"}})).await;
    let sides =
        ["base    \"#111111\"", "\"#444444\"  (by ops-b in revision 7)", "mine    \"#555555\""];
    assert_mentions(ci.run("main", 3).await, &sides);
    assert_eq!(ops.read("lantern").await.0, 7);
    assert_eq!(live(&operators[0]).await, json!({"colors": {"accent": "#111111"}}));
}
