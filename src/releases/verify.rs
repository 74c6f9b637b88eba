//! Checks the releases that were sent for review against the rest of their template.

use crate::model::TemplateId;
use crate::store::{Result, Store};

/// Returns the first thing that is wrong, if anything is. It is safe beside running servers.
pub async fn verify_submissions(store: &Store, id: TemplateId) -> Result<Option<String>> {
    Ok(store.damaged_submission(id).await?.map(|release| {
        format!("release {release} was never approved, and is published or lacks its revision")
    }))
}
