//! Measures the release binary beside the textbook design. `docs/performance.md` has the method.
//!
//! `cargo bench` runs everything; `cargo bench -- hot locks` runs the sections named.

#[path = "../../tests/support/mod.rs"]
mod support;

mod baseline;
mod catalog;
mod chart;
mod costs;
mod editions;
mod editors;
mod edits;
mod growth;
mod load;
mod locks;
mod nginx;
mod report;
mod rooms;
mod serving;
mod slow_store;
mod stack;
mod streams;
mod tenfold;
mod textbook;
mod timing;
mod uploads;

use report::Report;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [command, rest @ ..] = &arguments[..]
        && command == baseline::COMMAND
    {
        return baseline::serve(rest);
    }
    // One thread, so that the clients leave the servers as much of the machine as they can.
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap()
        .block_on(measure(&arguments));
}

async fn measure(named: &[String]) {
    let mut report = Report::default();
    macro_rules! sections {
        ($($name:literal => $section:path,)*) => {
            assert!(named.iter().all(|name| [$($name),*].contains(&name.as_str())), "the sections are {:?}", [$($name),*]);
            $(if named.is_empty() || named.iter().any(|name| name == $name) {
                $section(&mut report).await;
            })*
        };
    }
    sections! {
        "hot" => edits::one_template,
        "overhead" => edits::against_healthz,
        "spread" => edits::many_templates,
        "alone" => edits::one_client,
        "keys" => costs::of_a_key,
        "sizes" => costs::of_a_large_config,
        "nodes" => edits::two_nodes,
        "history" => growth::long_history,
        "large" => tenfold::large_revisions,
        "file" => tenfold::one_file,
        "catalog" => catalog::many_templates,
        "files" => uploads::many_files,
        "remote" => uploads::distant_store,
        "beside" => uploads::edits_beside_an_upload,
        "themes" => serving::one_theme,
        "shelf" => serving::many_themes,
        "public" => serving::public_files,
        "streams" => streams::measure,
        "rooms" => rooms::a_million,
        "editions" => editions::a_rush,
        "failover" => editions::through_a_failover,
        "locks" => locks::compare,
    }
    report.finish().await;
}
