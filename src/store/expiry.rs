//! Removes the rows whose time is up.

use std::time::Duration;

use sea_orm::sea_query::{ExprTrait, LockBehavior, LockType};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::entities::{
    idempotency_key, listing, presence, preview, room_pass, setup_link, sign_in, sign_in_attempt,
    sign_in_link,
};
use super::{Result, Store};
use crate::model::Timestamp;

const KEYS_KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
/// Few enough that no edit waits long behind one step.
const KEYS_PER_STEP: u64 = 1000;

impl Store {
    pub async fn remove_expired(&self) -> Result<()> {
        self.remove_past::<presence::Entity>(presence::Column::ExpiresAt).await?;
        self.remove_past::<sign_in::Entity>(sign_in::Column::ExpiresAt).await?;
        self.remove_past::<sign_in_link::Entity>(sign_in_link::Column::ExpiresAt).await?;
        self.remove_past::<room_pass::Entity>(room_pass::Column::ExpiresAt).await?;
        self.remove_past::<setup_link::Entity>(setup_link::Column::ExpiresAt).await?;
        self.remove_past::<sign_in_attempt::Entity>(sign_in_attempt::Column::ExpiresAt).await?;
        self.remove_unlocked::<listing::Entity>(listing::Column::Release, listing::Column::EndsAt)
            .await?;
        self.remove_unlocked::<preview::Entity>(preview::Column::Id, preview::Column::ExpiresAt)
            .await?;

        use idempotency_key::{Column, Entity};
        let old = Entity::find().filter(Column::CreatedAt.lt(Timestamp::now() - KEYS_KEPT_FOR));
        // Unordered, PostgreSQL expects to meet enough old keys soon, and reads the whole table.
        let old = old.order_by_asc(Column::CreatedAt);
        let some = old.select_only().column(Column::Key).limit(KEYS_PER_STEP).into_query();
        let step = Entity::delete_many().filter(Column::Key.in_subquery(some));
        while step.clone().exec(&self.writer).await?.rows_affected > 0 {}
        Ok(())
    }

    /// In steps, and without waiting for a transaction that deletes the same rows in another order.
    async fn remove_unlocked<E: EntityTrait>(
        &self,
        key: E::Column,
        expiry: E::Column,
    ) -> Result<()> {
        let past = E::find().filter(expiry.into_expr().lte(self.writer.clock_read_once()));
        let some = past.order_by_asc(expiry).select_only().column(key).limit(KEYS_PER_STEP);
        let some = some.lock_with_behavior(LockType::Update, LockBehavior::SkipLocked);
        let step = E::delete_many().filter(key.in_subquery(some.into_query()));
        while step.clone().exec(&self.writer).await?.rows_affected > 0 {}
        Ok(())
    }

    async fn remove_past<E: EntityTrait>(&self, expiry: E::Column) -> Result<()> {
        let past = expiry.into_expr().lt(self.writer.clock());
        Ok(E::delete_many().filter(past).exec(&self.writer).await.map(drop)?)
    }
}
