//! The source has the shape that `docs/architecture.md` gives it.

mod imports;

use std::collections::BTreeSet;

use imports::{Module, Sources};

#[test]
fn imports_run_down_the_list_of_modules() {
    let page = include_str!("../../docs/architecture.md");
    let layers: Vec<&str> =
        page.lines().filter_map(|row| row.strip_prefix("| `")?.split(['/', '.']).next()).collect();
    let rank = |module: &Module| {
        layers
            .iter()
            .position(|layer| *layer == module[0])
            .unwrap_or_else(|| panic!("{module:?} is not listed"))
    };
    let sources = Sources::of_crate();
    for file in sources.files() {
        for used in sources.used_by(file) {
            assert!(rank(&used) >= rank(file), "{file:?} uses {used:?}");
        }
    }
}

#[test]
fn sql_actix_and_redis_stay_in_their_modules() {
    let sources = Sources::of_crate();
    for (library, home) in [("sea_orm", "store"), ("actix_web", "http"), ("redis", "cluster")] {
        for file in sources.files().filter(|file| file[0] != home) {
            assert!(!sources.names_library(file, library), "{file:?} uses {library}");
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let circles = circles(&Sources::of_crate());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn imports_are_seen_however_they_are_written() {
    for import in [
        "use crate::{b::{Inner as Renamed}, c::Other};",
        "use super::b::*;",
        "use crate::b; fn f(_: b::Inner) {}",
        "fn f() { crate::b::inner::Inner::new(); }",
        "fn f() { println!(\"{}\", crate::b::Inner); }",
    ] {
        let sources = Sources::of([
            ("a", import),
            ("b", "mod inner; pub use inner::Inner;"),
            ("b/inner", "pub struct Inner(crate::a::A);"),
            ("c", "pub struct Other;"),
        ]);
        assert_eq!(Vec::from_iter(circles(&sources)), ["a, b/inner"], "{import}");
    }
}

/// Each set of files that can all reach one another.
fn circles(sources: &Sources) -> BTreeSet<String> {
    let reach = |start: &Module| {
        let (mut reached, mut next) = (BTreeSet::new(), vec![start.clone()]);
        while let Some(file) = next.pop() {
            next.extend(sources.used_by(&file).filter(|used| reached.insert(used.clone())));
        }
        reached
    };
    let reaches: Vec<_> = sources.files().map(|file| (file, reach(file))).collect();
    let circle_of = |(file, reached): &(&Module, BTreeSet<Module>)| {
        let back = reaches
            .iter()
            .filter(|(other, theirs)| reached.contains(*other) && theirs.contains(*file));
        back.map(|(other, _)| other.join("/")).collect::<Vec<_>>().join(", ")
    };
    reaches.iter().map(circle_of).filter(|circle| !circle.is_empty()).collect()
}
