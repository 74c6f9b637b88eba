//! What a publisher sets of an edition, and the rules for changing it. It is pure.

use serde::Deserialize;
use utoipa::ToSchema;

use super::error::{Error, Result};
use crate::model::{Edition, Expected, Sha256, Timestamp};

const MAX_STOCK: i64 = 1_000_000_000;

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = EditionTerms)]
pub struct Terms {
    /// How many users may claim it.
    #[schema(minimum = 1, maximum = 1000000000)]
    stock: i64,
    /// Without it, the sale opens as soon as the theme is live.
    opens_at: Option<Timestamp>,
    /// Without it, the sale lasts as long as the theme does.
    closes_at: Option<Timestamp>,
}

impl Terms {
    pub(super) fn check(&self) -> Result<()> {
        match *self {
            Self { stock: ..1, .. } => Err(Error::StockTooSmall),
            Self { stock, .. } if stock > MAX_STOCK => Err(Error::StockTooLarge(MAX_STOCK)),
            Self { opens_at: Some(opens), closes_at: Some(closes), .. } if closes <= opens => {
                Err(Error::ClosesTooEarly)
            }
            _ => Ok(()),
        }
    }

    /// What the edition becomes. Terms that change nothing need no ETag, so a script can run twice.
    pub(super) fn applied_to(
        self,
        stored: Option<Edition>,
        expected: &Expected,
    ) -> Result<Edition> {
        let Self { stock, opens_at, closes_at } = self;
        let claimed = stored.map_or(0, |stored| stored.claimed);
        let edition = Edition { stock, claimed, opens_at, closes_at };
        if stored != Some(edition) {
            check_seen(stored, expected)?;
        }
        if stock < claimed { Err(Error::StockBelowClaims(claimed)) } else { Ok(edition) }
    }

    /// For the audit log.
    pub(super) fn describe(&self) -> String {
        let opens = self.opens_at.map(|time| format!(", opens at {time}")).unwrap_or_default();
        let closes = self.closes_at.map(|time| format!(", closes at {time}")).unwrap_or_default();
        format!("stock {}{opens}{closes}", self.stock)
    }
}

/// Fails if a write would replace terms that its author had not seen.
pub(super) fn check_seen(stored: Option<Edition>, expected: &Expected) -> Result<()> {
    match (stored, expected) {
        (None, Expected::Nothing) | (Some(_), Expected::Anything) => Ok(()),
        (Some(_), Expected::Nothing) => Err(Error::Unseen),
        (Some(stored), Expected::OneOf(tags)) if tags.contains(&etag(&stored)) => Ok(()),
        _ => Err(Error::Changed),
    }
}

/// Of the terms alone, so that they can be changed in the middle of a rush.
pub fn etag(edition: &Edition) -> String {
    let time = |time: Option<Timestamp>| time.map(|time| time.0.to_string()).unwrap_or_default();
    let terms = [edition.stock.to_string(), time(edition.opens_at), time(edition.closes_at)];
    format!("{:032x}", Sha256::of(terms.join(" ").as_bytes()).first_half())
}
