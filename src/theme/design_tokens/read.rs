//! What a set of tokens files makes of `tokens` and `dark.tokens`.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::aliases::Trail;
use super::definitions::{Definition, Definitions};
use super::error::{Fault, Flaw};
use super::files::Source;
use super::{color, extends};
use crate::merge::Pointer;
use crate::model::{AssetPath, FileError, FileRule, Warning, WarningRule};
use crate::theme::color::Color;

const MOST_FAULTS: usize = 100;

#[derive(Clone)]
pub(super) struct Token {
    pub field: Pointer,
    pub color: String,
    pub file: AssetPath,
    /// A dark file gives it the colour that it has in light mode, so `dark` must not have it.
    pub is_as_in_light: bool,
}

impl Token {
    pub fn stored(&self) -> Option<&str> {
        (!self.is_as_in_light).then_some(&self.color)
    }
}

/// With faults, it has the tokens that could be read.
#[derive(Clone, Default)]
pub struct Reading {
    pub(super) tokens: Vec<Token>,
    pub faults: Vec<FileError>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    pub fn failed(faults: Vec<FileError>) -> Self {
        Self { faults, ..Self::default() }
    }
}

/// A dark file's tokens go to `dark.tokens` where they differ, as do the aliases of those. One
/// that no other file has goes to `tokens`, so that any colour may refer to it.
pub fn read(sources: &[Source]) -> Reading {
    let mut reader = Reader { sources, reading: Reading::default() };
    let light = reader.mode(false);
    let dark = if sources.iter().any(Source::is_dark) { reader.mode(true) } else { Vec::new() };
    let in_light: HashMap<&str, &str> = light.iter().map(|it| (&*it.path, &*it.color)).collect();
    let token = |section: &str, Found { path, color, file, .. }: &Found, is_as_in_light| Token {
        field: path.split('.').fold(Pointer::from_escaped(section), |at, name| at.child(name)),
        color: color.clone(),
        file: sources[*file].path.clone(),
        is_as_in_light,
    };
    let dark = dark.iter().filter_map(|it| {
        let is_as_in_light = in_light.get(&*it.path).is_some_and(|own| same(own, &it.color));
        (it.is_from_dark || !is_as_in_light).then(|| token("/dark/tokens", it, is_as_in_light))
    });
    let both = light.iter().map(|it| token("/tokens", it, false)).chain(dark);
    Reading { tokens: both.collect(), ..reader.reading }
}

fn same(one: &str, other: &str) -> bool {
    Color::parse(one) == Color::parse(other)
}

struct Found {
    path: String,
    color: String,
    file: usize,
    /// It is in a dark file, or is an alias of one that is.
    is_from_dark: bool,
}

struct Reader<'a> {
    sources: &'a [Source],
    reading: Reading,
}

impl Reader<'_> {
    fn mode(&mut self, is_dark: bool) -> Vec<Found> {
        let expanded = Definitions::of(self.sources, is_dark)
            .and_then(|mut all| extends::expand(&mut all).map(|()| all));
        let Ok(all) = expanded.map_err(|fault| self.add(fault)) else { return Vec::new() };
        let mut tokens = Vec::from_iter(&all.tokens);
        tokens.sort_by_key(|(_, token)| token.order);

        let (mut found, mut others) = (Vec::new(), BTreeMap::<usize, Vec<&str>>::new());
        for (path, token @ &Definition { file, .. }) in tokens {
            match color::of(token, &all) {
                Ok(Some(color)) => {
                    let is_from_dark = is_dark && Self::leads_to_dark(token, &all);
                    found.push(Found { path: path.clone(), color, file, is_from_dark });
                }
                Ok(None) => others.entry(file).or_default().push(path),
                Err(flaw) => self.add(Fault { file, path: path.clone(), flaw }),
            }
        }
        self.check_names(&found);
        self.check_rivals(&all);
        for file in (0..self.sources.len()).filter(|it| self.sources[*it].is_dark() == is_dark) {
            self.warn_of(file, &all, others.get(&file));
        }
        found
    }

    fn leads_to_dark<'a>(token: &Definition<'a>, all: &Definitions<'a>) -> bool {
        let mut trail = Trail::new(all);
        trail.follow(token.value).is_ok()
            && trail.files().chain([token.file]).any(|file| all.is_dark[file])
    }

    /// A config has a colour or a group under a name, and never both.
    fn check_names(&mut self, found: &[Found]) {
        let paths: HashSet<&str> = found.iter().map(|it| it.path.as_str()).collect();
        let is_bad = |name: &str| {
            name.is_empty()
                || name.contains(['{', '}'])
                || (name.starts_with('$') && name != "$root")
        };
        for Found { path, file, .. } in found {
            let mut groups = path.match_indices('.').map(|(end, _)| &path[..end]);
            let inside =
                groups.find(|group| paths.contains(group)).map(|it| Flaw::InsideToken(it.into()));
            if let Some(flaw) = inside.or(path.split('.').any(is_bad).then_some(Flaw::BadName)) {
                self.add(Fault { file: *file, path: path.clone(), flaw });
            }
        }
    }

    fn check_rivals(&mut self, all: &Definitions<'_>) {
        for (path, rival) in &all.rivals {
            let first = &all.tokens[path];
            let is_dark = |token: &Definition<'_>| self.sources[token.file].is_dark();
            let flaw = match (color::of(rival, all), color::of(first, all)) {
                _ if is_dark(rival) != is_dark(first) => continue,
                (Err(flaw), _) => flaw,
                (Ok(own), Ok(theirs)) => {
                    let [own, theirs] = [own, theirs].map(|it| it.unwrap_or("no colour".into()));
                    if same(&own, &theirs) {
                        continue;
                    }
                    Flaw::Disagrees {
                        own,
                        theirs,
                        other: self.sources[first.file].path.to_string(),
                    }
                }
                (Ok(_), Err(_)) => continue,
            };
            self.add(Fault { file: rival.file, path: path.clone(), flaw });
        }
    }

    fn warn_of(&mut self, file: usize, all: &Definitions<'_>, others: Option<&Vec<&str>>) {
        let path = &self.sources[file].path;
        let mut warn =
            |rule, why: String| self.reading.warnings.push(Warning::new(path, rule, why));
        if let Some(others) = others {
            let (count, first) = (others.len(), others[0]);
            let why = format!(
                "only colours are read, so {count} of its tokens are skipped, such as {first}"
            );
            warn(WarningRule::OtherTokens, why);
        }
        let mut defined = all.tokens.values().chain(all.rivals.iter().map(|(_, rival)| rival));
        if !defined.any(|token| token.file == file) {
            let why = "it has no tokens; each needs a `$value`, as in the Design Tokens format";
            warn(WarningRule::UnreadTokens, why.into());
        } else if let Some(stray) = all.strays.get(&file) {
            let why = format!(
                "what is neither a token nor a group is not read, such as {stray:.300}; a colour and its alpha belong in `$value`"
            );
            warn(WarningRule::UnreadTokens, why);
        }
    }

    fn add(&mut self, Fault { file, path, flaw }: Fault) {
        let why = format!("{path:.300} {flaw}");
        let fault = FileError::new(&self.sources[file].path, FileRule::BadToken, why);
        let fault = match flaw {
            Flaw::Disagrees { other, .. } => fault.against(other),
            _ => fault,
        };
        let faults = &mut self.reading.faults;
        if faults.len() < MOST_FAULTS && !faults.contains(&fault) {
            faults.push(fault);
        }
    }
}
