//! Which files each source file uses. A name counts against the file that defines it, whatever
//! passes it on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};
use walkdir::WalkDir;

/// A file's module path, without `crate`.
pub type Module = Vec<String>;

pub struct Sources {
    files: BTreeMap<Module, Names>,
    uses: BTreeMap<Module, BTreeSet<Module>>,
}

#[derive(Default)]
struct Names {
    /// What each `use` calls a path. A glob is called `*`.
    imported: Vec<(String, Vec<String>)>,
    /// The paths in the code, and in each `use` that is not there to pass a name on.
    mentioned: Vec<Vec<String>>,
}

impl Sources {
    pub fn of_crate() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
        let files = paths.filter_map(|path| {
            let name = path.strip_prefix(&root).unwrap().to_str()?.strip_suffix(".rs")?;
            let is_product = !matches!(name, "lib" | "main") && !name.ends_with("tests");
            let name = name.trim_end_matches("/mod").to_owned();
            is_product.then(|| (name, std::fs::read_to_string(&path).unwrap()))
        });
        Self::of(files)
    }

    pub fn of<T: AsRef<str>>(files: impl IntoIterator<Item = (T, T)>) -> Self {
        let read = |(name, source): (T, T)| {
            let mut names = Names::default();
            names.visit_file(&syn::parse_file(source.as_ref()).unwrap());
            (name.as_ref().split('/').map(str::to_owned).collect(), names)
        };
        let mut sources =
            Self { files: files.into_iter().map(read).collect(), uses: BTreeMap::new() };
        for (file, names) in &sources.files {
            let used = names.mentioned.iter().flat_map(|path| sources.homes(file, path, 0));
            let used = used.filter(|used| used != file).collect();
            sources.uses.insert(file.clone(), used);
        }
        sources
    }

    pub fn files(&self) -> impl Iterator<Item = &Module> {
        self.files.keys()
    }

    pub fn used_by(&self, file: &Module) -> impl Iterator<Item = Module> {
        self.uses[file].iter().cloned()
    }

    pub fn names_library(&self, file: &Module, library: &str) -> bool {
        self.files[file].mentioned.iter().any(|path| path.len() > 1 && path[0] == library)
    }

    /// The files that define what `path` names, as seen from the module `at`.
    fn homes(&self, at: &Module, path: &[String], depth: usize) -> Vec<Module> {
        let Some((first, rest)) = path.split_first().filter(|_| depth < 32) else { return vec![] };
        let child = [&at[..], std::slice::from_ref(first)].concat();
        let imported = self.files.get(at).map_or(&[][..], |names| &names.imported);
        let through =
            |source: &Vec<String>| self.homes(at, &[&source[..], rest].concat(), depth + 1);
        match first.as_str() {
            "crate" => self.homes(&vec![], rest, depth + 1),
            "self" => self.homes(at, rest, depth + 1),
            "super" => self.homes(&at[..at.len() - 1].to_vec(), rest, depth + 1),
            "*" => imported
                .iter()
                .flat_map(|(_, source)| through(source))
                .chain([at.clone()])
                .collect(),
            _ if self.files.contains_key(&child) => self.homes(&child, rest, depth + 1),
            _ => match imported.iter().find(|(name, _)| name == first) {
                Some((_, source)) => through(source),
                None => Vec::from_iter(self.files.contains_key(at).then(|| at.clone())),
            },
        }
    }
}

impl Names {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree, passes_on: bool) {
        let (last, name) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, passes_on);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(path.clone(), tree, passes_on));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(rename) => (rename.ident.to_string(), Some(rename.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend((last != "self").then_some(last));
        self.mentioned.extend((!passes_on).then(|| path.clone()));
        self.imported.push((name.unwrap_or(path[path.len() - 1].clone()), path));
    }
}

impl Visit<'_> for Names {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(Vec::new(), &item.tree, !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A macro's input need not be Rust, so whatever looks like a path in it counts.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let words = text.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let paths = words.filter(|word| word.contains("::"));
        self.mentioned.extend(paths.map(|path| path.split("::").map(str::to_owned).collect()));
    }
}
