//! A Bloom filter of an edition's owners. It can tell for certain that a user is not one.

use std::hash::{BuildHasher, RandomState};

use crate::model::TemplateId;
use crate::store::{Result, SaleState, Store};

/// With 16 bits for each owner, one other user in 200 is taken for one.
const OWNERS_PER_WORD: usize = 4;
/// 8 MiB. More owners than fit crowd together, and more users are taken for one.
const MOST_WORDS: usize = 1 << 20;
/// Beyond this, it would take most users for owners.
const MOST_OWNERS: i64 = 1 << 25;
const OWNERS_PER_QUERY: i64 = 4096;

pub(super) struct Owners {
    words: Box<[u64]>,
    /// Random, so that nobody can choose ids that it takes for owners.
    hasher: RandomState,
}

impl Owners {
    pub fn can_hold(count: i64) -> bool {
        count <= MOST_OWNERS
    }

    /// The owners that the edition has in `state`. `None` if they changed meanwhile.
    pub async fn load(store: &Store, id: TemplateId, state: &SaleState) -> Result<Option<Self>> {
        let count = state.edition.claimed;
        let (mut owners, mut found) = (Self::with_room_for(count as usize), 0);
        for first in (1..=count).step_by(OWNERS_PER_QUERY as usize) {
            for user in store.owners(id, first..=first + OWNERS_PER_QUERY - 1).await?.lines() {
                owners.add(user);
                found += 1;
            }
        }
        let is_same = store.sale_state(id).await?.is_some_and(|now| now.stamp == state.stamp);
        Ok((is_same && found == count).then_some(owners))
    }

    pub fn may_include(&self, user: &str) -> bool {
        let (word, bits) = self.place(user);
        self.words[word] & bits == bits
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    fn with_room_for(count: usize) -> Self {
        let words = vec![0; count.div_ceil(OWNERS_PER_WORD).clamp(1, MOST_WORDS)];
        Self { words: words.into(), hasher: RandomState::new() }
    }

    fn add(&mut self, user: &str) {
        let (word, bits) = self.place(user);
        self.words[word] |= bits;
    }

    /// Four bits of one word, so that a look-up misses the processor's cache at most once.
    fn place(&self, user: &str) -> (usize, u64) {
        let hash = self.hasher.hash_one(user);
        let bits = (0..4).fold(0, |bits, nth| bits | 1 << ((hash >> (6 * nth)) % 64));
        ((hash >> 32) as usize % self.words.len(), bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_knows_every_owner_and_most_others_in_bounded_memory() {
        let mut owners = Owners::with_room_for(10_000);
        (0..10_000).for_each(|n| owners.add(&format!("owner-{n}")));
        let taken_for_owners =
            |name| (0..10_000).filter(|n| owners.may_include(&format!("{name}-{n}"))).count();
        assert_eq!(taken_for_owners("owner"), 10_000);
        assert!(taken_for_owners("other") < 200);
        assert_eq!(Owners::with_room_for(1_000_000_000).bytes(), 8 << 20);
    }
}
