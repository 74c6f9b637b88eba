//! Names for written tokens, which stay apart in any platform's resources.

use std::collections::HashMap;

use crate::merge::Pointer;
use crate::theme::mode::DARK;

/// Tools join a path's names and drop their case and punctuation, so `a-b`, `a.b` and `AB` may all
/// become one identifier. Of such paths, the later get `-2`, `-3` and so on.
#[derive(Default)]
pub(super) struct Names {
    given: HashMap<Pointer, Pointer>,
    /// The last number that was tried for each identifier.
    taken: HashMap<String, usize>,
}

impl Names {
    /// A field gets the same path each time, so that dark mode's matches.
    pub fn of(&mut self, field: &Pointer) -> Pointer {
        if let Some(path) = self.given.get(field) {
            return path.clone();
        }
        let wanted = field.keys().fold(Pointer::root(), |path, key| path.child(&legal(&key)));
        let (plain, mut path) = (identifier(&wanted), wanted.clone());
        while in_both_modes(&path).iter().any(|name| self.taken.contains_key(name)) {
            let number = self.taken.entry(plain.clone()).or_insert(1);
            *number += 1;
            path = Pointer::from_escaped(format!(
                "{}-{number}",
                wanted.as_str().replace("/$root", "/root")
            ));
        }
        self.taken.extend(in_both_modes(&path).map(|name| (name, 1)));
        self.given.insert(field.clone(), path.clone());
        path
    }
}

/// The format keeps dots, braces and a leading `$` for itself.
fn legal(name: &str) -> String {
    match name {
        "$root" => name.to_owned(),
        "" => "_".to_owned(),
        _ => name.replace(['.', '{', '}', '$'], "_"),
    }
}

fn in_both_modes(path: &Pointer) -> [String; 2] {
    [identifier(path), format!("{DARK}{}", identifier(path))]
}

/// A group's `$root` goes by the group's name.
fn identifier(path: &Pointer) -> String {
    let names = path.as_str().replace("/$root", "").replace("~0", "").replace("~1", "");
    names.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}
