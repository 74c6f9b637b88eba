//! The manual's examples run, and what it says of the code is true.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use themekeep::model::Code;
use walkdir::WalkDir;

use crate::support::in_time;
use crate::support::node::Node;
use crate::support::site::{Backend, Site};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn files_in(folder: &str, extension: &str) -> Vec<std::path::PathBuf> {
    let paths = WalkDir::new(Path::new(ROOT).join(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

async fn output_of(node: &Node, program: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(node.folder.path())
        .env_clear()
        .env("PATH", std::env::var("PATH").unwrap());
    let output = in_time("the example ends", tokio::task::spawn_blocking(move || command.output()))
        .await
        .unwrap()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success(), "{stdout}{stderr}");
    stdout
}

#[tokio::test]
async fn the_readmes_example_does_what_it_says() {
    let node = Node::start(&[]).await;
    let readme = read("README.md");
    let example = readme.split("```sh\n").nth(2).unwrap().split("```").next().unwrap();
    let example = example
        .replace("target/release/themekeep", node.command(&[]).get_program().to_str().unwrap())
        .replace("http://127.0.0.1:8080", &node.url())
        .replace("@docs/", &format!("@{ROOT}/docs/"));

    let printed = output_of(&node, "bash", &["-ec", &example]).await;

    let answers: Vec<Value> =
        printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    assert_eq!(
        answers[1]["config"],
        json!({"colors": {"accent": "#E53935"}, "background": {"color": "#FFF8E1"}})
    );
    assert_eq!(
        (&answers[2]["code"], &answers[5]["state"]),
        (&json!("edit_conflict"), &json!("live"))
    );
    assert!(
        printed.contains("--tk-colors-accent: #E53935;")
            && printed.contains("--tk-background-image: url("),
        "{printed}"
    );
}

#[tokio::test]
async fn the_example_app_shows_a_theme_and_keeps_it_offline() {
    let mut site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("chat-room", json!({"colors": {"link": "#00F", "text": "#000"}, "dark": {"colors": {"text": "#FFF"}}})).await;
    site.a.post(format!("templates/{id}/releases")).json(json!({"revision": 1})).await.expect(201);
    let (app, url) =
        (format!("{ROOT}/docs/examples/app.mjs"), format!("{}/themes/{id}", site.a.url));

    for (is_online, mode, text) in
        [(true, "light", "#000"), (true, "dark", "#FFF"), (false, "dark", "#FFF")]
    {
        if !is_online {
            site.nodes[0].process.kill();
        }
        let shown: Value =
            serde_json::from_str(&output_of(&site.nodes[0], "node", &[&app, &url, mode]).await)
                .unwrap();
        assert_eq!(shown, json!({"colors": {"link": "#00F", "text": text}}));
    }
}

#[test]
fn every_error_code_is_in_the_manual() {
    let page = read("docs/editing.md");
    for code in Code::ALL {
        let name = format!("`{}`", json!(code).as_str().unwrap());
        assert!(
            page.lines().any(|row| row.contains(&name) && row.contains(&code.status().to_string())),
            "{name}"
        );
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in files_in("docs", "md").into_iter().chain([Path::new(ROOT).join("README.md")]) {
        for link in read(&page)
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_heading = |line: &str| {
                line.starts_with('#')
                    && line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-")
                        == anchor
            };
            assert!(
                target.exists() && (anchor.is_empty() || read(&target).lines().any(is_heading)),
                "{link} in {page:?}"
            );
        }
    }
}
