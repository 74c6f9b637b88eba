//! A theme that only so many users may have, and their claims.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{AppUser, TemplateId, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Edition {
    /// How many users may claim it.
    pub stock: i64,
    pub claimed: i64,
    #[schema(required)]
    pub opens_at: Option<Timestamp>,
    #[schema(required)]
    pub closes_at: Option<Timestamp>,
}

impl Edition {
    pub fn is_sold_out(&self) -> bool {
        self.claimed >= self.stock
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Claim {
    pub template: TemplateId,
    pub user: AppUser,
    /// An edition's numbers run from 1 without a gap.
    pub number: i64,
    pub claimed_at: Timestamp,
}
