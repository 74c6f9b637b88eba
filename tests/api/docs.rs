//! The manual's examples run, and what it says of the code is true.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use themekeep::model::Code;
use walkdir::WalkDir;

use crate::support::node::Node;
use crate::support::{eventually, in_time};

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

fn shell_blocks(page: &str) -> Vec<String> {
    let text = read(page);
    text.split("```sh\n").skip(1).map(|it| it.split("```").next().unwrap().to_owned()).collect()
}

/// What the commands print, and those lines of it that are JSON.
async fn run_on(node: &Node, commands: &str) -> (String, Vec<Value>) {
    let commands = commands
        .replace("target/release/themekeep", node.command(&[]).get_program().to_str().unwrap())
        .replace("http://127.0.0.1:8080", &node.url())
        .replace("@docs/", &format!("@{ROOT}/docs/"));
    let printed = output_of(node, "bash", &["-ec", &commands]).await;
    let answers = printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
    (printed, answers)
}

#[tokio::test]
async fn the_readmes_example_does_what_it_says() {
    let node = Node::start(&[]).await;

    let (printed, answers) = run_on(&node, &shell_blocks("README.md")[1]).await;

    let merged = &answers[2]["config"];
    assert_eq!(merged["colors"]["accent"], "#E53935");
    assert_eq!(merged["listing"]["name"]["en"], "Lanterns");
    assert_eq!(answers[3]["code"], "edit_conflict");
    assert_eq!(answers[4]["state"], "live");
    assert!(
        printed.contains("--tk-bubbles-outgoing-background: #00897B;")
            && printed.contains("--tk-background-image: url("),
        "{printed}"
    );
}

#[tokio::test]
async fn the_guide_to_variants_keeps_an_accent_and_then_resets_it() {
    let node = Node::start(&[]).await;

    let (_, answers) = run_on(&node, &shell_blocks("docs/variants.md")[0]).await;

    assert_eq!(answers[3]["items"][0]["kept"], json!(["/colors/accent"]));
    assert_eq!(answers[4]["config"]["colors"], json!({"accent": "#CC0000", "link": "#222222"}));
}

#[tokio::test]
async fn the_guide_to_collections_hides_what_is_not_the_agencys() {
    let node = Node::start(&[]).await;

    let (_, answers) = run_on(&node, &shell_blocks("docs/collections.md")[0]).await;

    let told = [&answers[2]["collection"], &answers[3]["code"], &answers[5]["items"]];
    assert_eq!(json!(told), json!(["agency", "not_found", []]));
}

/// The browser tests run the example app, and the page's script.
#[tokio::test]
async fn the_guide_to_rooms_ends_with_a_look_that_a_pass_has_dressed() {
    let node = Node::start(&[]).await;
    let commands =
        shell_blocks("docs/rooms.md").concat().replace("node docs/", &format!("ls {ROOT}/docs/"));

    let (printed, answers) = run_on(&node, &commands).await;

    assert!(answers.iter().all(|answer| answer["code"].is_null()), "{printed}");
    let wallpaper = answers.last().unwrap()["config"]["background"]["image"].as_str().unwrap();
    assert_eq!(reqwest::get(wallpaper).await.unwrap().status(), 200);
    let listed =
        async || node.anonymous().get("/themes").await.ok()["items"].as_array().unwrap().len() == 3;
    eventually("the catalogue has the three themes", listed).await;
}

#[tokio::test]
async fn the_guide_to_editions_gets_the_answers_that_it_shows() {
    let node = Node::start(&[]).await;

    let (_, answers) = run_on(&node, &shell_blocks("docs/editions.md").concat()).await;

    let gist =
        |answer: &Value| ["number", "code", "room"].iter().find_map(|it| answer.get(it)).cloned();
    let told = Vec::from_iter(answers[3..].iter().map(gist));
    assert_eq!(json!(told), json!([1, 2, "sold_out", 1, "not_claimed", "lounge"]));
}

#[tokio::test]
async fn the_client_and_its_types_are_open_to_any_origin() {
    let node = Node::start(&[]).await;
    let anyone = node.anonymous();
    for path in ["/client/themekeep.js", "/client/themekeep.d.ts"] {
        let reply = anyone.get(path).await;
        assert!(reply.text().contains("export function connect("), "{path}");
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        let again = anyone.get(path).header("if-none-match", reply.header("etag")).await;
        assert_eq!((again.status, again.header("access-control-allow-origin")), (304, "*"));
    }
    anyone.get("/client/other.js").await.problem(404, "not_found");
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
