//! Checks an edition's count against its claims.

use crate::model::{Edition, TemplateId};
use crate::store::{Result, Store, Tally};

const CLAIMS_PER_QUERY: i64 = 1 << 18;

/// Returns the first thing that is wrong, if anything is. It is safe beside a running sale, which
/// only adds higher numbers. The table's keys keep a number or a user from being there twice.
pub async fn verify_claims(store: &Store, id: TemplateId) -> Result<Option<String>> {
    let Some(Tally { columns, lowest, highest }) = store.tally(id).await? else { return Ok(None) };
    let Some(Edition { stock, claimed, .. }) = columns.edition() else {
        return Ok(highest.map(|_| "it has claims, and no edition".to_owned()));
    };
    if claimed > stock {
        return Ok(Some(format!("its edition has {claimed} claimed of a stock of {stock}")));
    }
    let (lowest, highest) = (lowest.unwrap_or(1), highest.unwrap_or(0));
    if (lowest, highest) != (1, claimed) {
        return Ok(Some(format!(
            "its edition has {claimed} claimed, but its claims run from {lowest} to {highest}"
        )));
    }
    for first in (1..=claimed).step_by(CLAIMS_PER_QUERY as usize) {
        let last = claimed.min(first + CLAIMS_PER_QUERY - 1);
        let missing = last - first + 1 - store.count_claims(id, first..=last).await? as i64;
        if missing > 0 {
            return Ok(Some(format!("its claims from {first} to {last} lack {missing} numbers")));
        }
    }
    Ok(None)
}
