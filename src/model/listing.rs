//! A theme's entry in the catalogue.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Sha256, TemplateId};

/// What a release keeps for the catalogue.
pub struct Listing {
    /// Lower comes first.
    pub rank: i64,
    pub card: Card,
    /// An image's content and its type.
    pub cover: Option<(Sha256, String)>,
}

/// The part of an entry that only the revision's config decides.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Card {
    /// By locale.
    pub name: BTreeMap<String, String>,
    pub tags: Vec<String>,
    pub swatch: Swatch,
}

/// The colours from which a picker draws a tile.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Swatch {
    #[serde(flatten)]
    pub light: SwatchColors,
    /// Already laid over the light ones. Null if the theme has no dark mode.
    #[schema(required)]
    pub dark: Option<SwatchColors>,
}

/// Each is hex, or null if the theme sets neither it nor what it falls back on.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SwatchColors {
    /// What the room shows where its gradient starts. It is opaque.
    #[schema(required)]
    pub background: Option<String>,
    #[schema(required)]
    pub accent: Option<String>,
    #[schema(required)]
    pub incoming: Option<String>,
    #[schema(required)]
    pub incoming_text: Option<String>,
    #[schema(required)]
    pub outgoing: Option<String>,
    #[schema(required)]
    pub outgoing_text: Option<String>,
}

/// A place in the catalogue's order, which a new release with the same `order` keeps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CatalogueCursor {
    pub rank: i64,
    pub template: TemplateId,
}

impl fmt::Display for CatalogueCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.rank, self.template)
    }
}

impl FromStr for CatalogueCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (rank, template) = text.split_once('_').ok_or(())?;
        Ok(Self { rank: rank.parse().map_err(drop)?, template: template.parse().map_err(drop)? })
    }
}
