//! Lists, a page at a time.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Code, Result};

const DEFAULT_LIMIT: u64 = 100;
const MAX_LIMIT: u64 = 1000;

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageRequest {
    /// The most items to return.
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<u64>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

/// A page request that has been checked, for a list whose cursor is a `C`.
#[derive(Clone, Copy)]
pub struct Window<C> {
    pub limit: u64,
    pub cursor: Option<C>,
}

impl PageRequest {
    pub fn window<C: FromStr>(&self) -> Result<Window<C>> {
        Ok(Window { limit: self.limit()?, cursor: self.cursor()? })
    }

    pub fn limit(&self) -> Result<u64> {
        match self.limit.unwrap_or(DEFAULT_LIMIT) {
            limit @ 1..=MAX_LIMIT => Ok(limit),
            _ => {
                Err(Code::InvalidRequest.because(format!("`limit` must be from 1 to {MAX_LIMIT}.")))
            }
        }
    }

    pub fn cursor<T: FromStr>(&self) -> Result<Option<T>> {
        let cursor = self.cursor.as_deref().filter(|cursor| !cursor.is_empty());
        cursor.map(str::parse).transpose().map_err(|_| {
            Code::InvalidRequest
                .because("`cursor` is not from this list. Send a `next_cursor` as it came.")
        })
    }
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Null on the last page.
    #[schema(required)]
    pub next_cursor: Option<String>,
}

impl<T> Page<T> {
    /// Makes a page from a query for `limit + 1` items; the extra one shows that more follow.
    pub fn from_overfetch<C: ToString>(
        mut items: Vec<T>,
        limit: u64,
        cursor: impl Fn(&T) -> C,
    ) -> Self {
        let more = items.len() as u64 > limit;
        items.truncate(limit as usize);
        let next_cursor = items.last().filter(|_| more).map(|last| cursor(last).to_string());
        Self { items, next_cursor }
    }

    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next_cursor: None }
    }
}
