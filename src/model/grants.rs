//! Roles in single collections, and which templates they show.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{CollectionName, GrantedRole};

/// A role for each of some collections, by name. On a template, the higher of this and `role` counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(value_type = BTreeMap<String, GrantedRole>)]
pub struct Grants(Arc<BTreeMap<CollectionName, GrantedRole>>);

/// A merge patch on [`Grants`].
pub type GrantChanges = BTreeMap<CollectionName, Option<GrantedRole>>;

impl Grants {
    /// For one user or token.
    pub const MOST: usize = 500;

    pub fn get(&self, collection: &CollectionName) -> Option<GrantedRole> {
        self.0.get(collection).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&CollectionName, GrantedRole)> {
        self.0.iter().map(|(collection, role)| (collection, *role))
    }

    pub fn collections(&self) -> Vec<CollectionName> {
        self.0.keys().cloned().collect()
    }

    pub fn highest(&self) -> Option<GrantedRole> {
        self.0.values().max().copied()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn patched(&self, changes: &GrantChanges) -> Self {
        let kept = self.iter().filter(|(collection, _)| !changes.contains_key(*collection));
        let given = changes.iter().filter_map(|(collection, role)| Some((collection, (*role)?)));
        kept.chain(given).map(|(collection, role)| (collection.clone(), role)).collect()
    }
}

/// Of two roles in one collection, the higher stays.
impl FromIterator<(CollectionName, GrantedRole)> for Grants {
    fn from_iter<I: IntoIterator<Item = (CollectionName, GrantedRole)>>(grants: I) -> Self {
        let mut all = BTreeMap::new();
        for (collection, role) in grants {
            let kept = all.entry(collection).or_insert(role);
            *kept = role.max(*kept);
        }
        Self(Arc::new(all))
    }
}

impl FromIterator<Grant> for Grants {
    fn from_iter<I: IntoIterator<Item = Grant>>(grants: I) -> Self {
        grants.into_iter().map(|Grant(collection, role)| (collection, role)).collect()
    }
}

impl fmt::Display for Grants {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let each = Vec::from_iter(self.iter().map(|(name, role)| format!("{name}={role}")));
        if each.is_empty() { f.write_str("no grants") } else { f.write_str(&each.join(", ")) }
    }
}

/// As it is typed: `COLLECTION=ROLE`.
#[derive(Clone, Debug)]
pub struct Grant(pub CollectionName, pub GrantedRole);

impl FromStr for Grant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, role) =
            text.split_once('=').ok_or("a grant is COLLECTION=ROLE, as in agency=editor")?;
        Ok(Self(name.parse().map_err(|error| format!("{error}"))?, role.parse()?))
    }
}

/// The collections whose templates an answer may show.
#[derive(Clone, Debug)]
pub enum Visible {
    All,
    Only(Grants),
}

impl Visible {
    pub fn nothing() -> Self {
        static NO_GRANTS: LazyLock<Grants> = LazyLock::new(Grants::default);
        Self::Only(NO_GRANTS.clone())
    }

    pub fn shows(&self, collection: &CollectionName) -> bool {
        match self {
            Self::All => true,
            Self::Only(grants) => grants.get(collection).is_some(),
        }
    }
}
