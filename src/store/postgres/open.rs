//! Turns `database_url` into a pool.

use anyhow::Result;

use super::connections::{self, Access};
use super::{suitability, url, watch};
use crate::store::pool::Pool;

pub async fn open(database_url: &str, connections: u32, access: Access) -> Result<Pool> {
    let options = url::read(database_url)?;
    suitability::check(&options, access).await?;
    let new_pool = move || connections::pool(options.clone(), connections, access);
    let (first, silence) = new_pool();
    let pool = Pool::new(first.into());
    if access == Access::Write {
        tokio::spawn(watch::keep_usable(pool.slot(), silence, new_pool));
    }
    Ok(pool)
}
